package org.zesd.internal.wire;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ProtocolException;
import java.util.List;
import org.zesd.internal.model.InitMode;

/** What the server asks of the probe. None names a path, a library or an environment. */
public sealed interface Request {
  int MAX_BYTES = 4096;

  /** Start Sysman and identify the devices, but for those at the skipped positions. */
  record Open(InitMode mode, List<Integer> skipped) implements Request {}

  /** List the devices through the core API, instead of opening Sysman. */
  record ListCore() implements Request {}

  /**
   * Take readings.
   *
   * @param domains for each device, by its position, the bits of the domains to read
   * @param closed the positions of idle cards, whose engines are not to be opened until they wake
   * @param details whether to read the counters, clocks and sensors that no total or verdict needs
   * @param serial whether devices are to take turns, and announce each
   */
  record Read(List<Integer> domains, List<Integer> closed, boolean details, boolean serial)
      implements Request {}

  /** Show that you live, and say which calls are stuck. */
  record Ping() implements Request {}

  default void writeTo(OutputStream stream) throws IOException {
    Encoder out = new Encoder();
    if (this instanceof Open open) {
      out.int8('O').choice(open.mode()).list(open.skipped(), Encoder::int32);
    } else if (this instanceof ListCore) {
      out.int8('C');
    } else if (this instanceof Read read) {
      out.int8('R')
          .list(read.domains(), Encoder::int32)
          .list(read.closed(), Encoder::int32)
          .flag(read.details())
          .flag(read.serial());
    } else {
      out.int8('P');
    }
    out.writeTo(stream);
  }

  static Request readFrom(InputStream stream) throws IOException {
    return Decoder.readFrame(
        stream,
        MAX_BYTES,
        in ->
            switch (in.int8()) {
              case 'O' -> new Open(in.choice(List.of(InitMode.values())), in.list(Decoder::int32));
              case 'C' -> new ListCore();
              case 'R' ->
                  new Read(in.list(Decoder::int32), in.list(Decoder::int32), in.flag(), in.flag());
              case 'P' -> new Ping();
              default -> throw new ProtocolException("an unknown request");
            });
  }
}
