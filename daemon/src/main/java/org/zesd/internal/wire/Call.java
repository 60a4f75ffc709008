package org.zesd.internal.wire;

import java.net.ProtocolException;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.readings.Domain;

/**
 * The driver calls that a device's thread is in.
 *
 * @param position the device's place in the probe's list
 * @param domain null while the device is being identified
 */
public record Call(int position, @Nullable Domain domain) {
  static void write(Encoder out, Call call) {
    out.int32(call.position).optional(call.domain, Encoder::choice);
  }

  static Call read(Decoder in) throws ProtocolException {
    return new Call(in.int32(), in.optional(item -> item.choice(Domain.ALL)));
  }
}
