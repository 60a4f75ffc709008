package org.zesd.internal.wire;

import java.net.ProtocolException;
import java.util.List;
import org.zesd.internal.readings.Domain;
import org.zesd.internal.readings.DomainSamples;
import org.zesd.internal.readings.Part;
import org.zesd.internal.readings.Reading;
import org.zesd.internal.readings.Reason;
import org.zesd.internal.readings.Sample;

/** Samples on the wire. Neighbours are mostly of one part, which is then sent once. */
final class SampleCodec {
  private static final List<Domain> DOMAINS = List.of(Domain.values());
  private static final List<Reason> REASONS = List.of(Reason.values());

  private Part part = Part.CARD;

  private SampleCodec() {}

  static void write(Encoder out, DomainSamples domain) {
    out.choice(domain.domain()).int64(domain.nanos());
    out.list(domain.samples(), new SampleCodec()::writeSample).choice(domain.otherwise());
  }

  static DomainSamples read(Decoder in) throws ProtocolException {
    return new DomainSamples(
        in.choice(DOMAINS), in.int64(), in.list(new SampleCodec()::readSample), in.choice(REASONS));
  }

  private void writeSample(Encoder out, Sample sample) {
    boolean otherPart = !sample.part().equals(part);
    part = sample.part();
    out.choice(sample.reading()).flag(otherPart);
    if (otherPart) {
      out.int32(part.tile()).list(part.labels(), Encoder::text);
    }
    if (sample.reason() != null) {
      out.int8('R').choice(sample.reason());
    } else if (sample.text() != null) {
      out.int8('T').text(sample.text());
    } else {
      out.int8('N').float64(sample.number());
    }
  }

  private Sample readSample(Decoder in) throws ProtocolException {
    Reading reading = in.choice(Reading.ALL);
    if (in.flag()) {
      part = new Part(in.int32(), in.list(Decoder::text));
    }
    if (!reading.declaration().group().fits(part.labels())) {
      throw new ProtocolException("the wrong labels for " + reading);
    }
    return switch (in.int8()) {
      case 'R' -> Sample.absent(reading, part, in.choice(REASONS));
      case 'T' -> Sample.of(reading, part, in.text());
      case 'N' -> Sample.of(reading, part, in.float64());
      default -> throw new ProtocolException("an unknown kind of value");
    };
  }
}
