package org.zesd.internal.server.otlp;

import com.google.protobuf.CodedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** One protobuf message, written field by field. */
final class Proto {
  private interface Field {
    void writeTo(CodedOutputStream out) throws IOException;
  }

  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final CodedOutputStream out = CodedOutputStream.newInstance(bytes, 64);

  private Proto with(Field field) {
    try {
      field.writeTo(out);
      out.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return this;
  }

  Proto text(int field, String value) {
    return with(to -> to.writeString(field, value));
  }

  Proto whole(int field, int value) {
    return with(to -> to.writeInt32(field, value));
  }

  Proto real(int field, double value) {
    return with(to -> to.writeDouble(field, value));
  }

  Proto time(int field, Instant value) {
    return with(to -> to.writeFixed64(field, ChronoUnit.NANOS.between(Instant.EPOCH, value)));
  }

  Proto message(int field, Proto value) {
    return with(to -> to.writeByteArray(field, value.toBytes()));
  }

  byte[] toBytes() {
    return bytes.toByteArray();
  }
}
