package org.zesd.internal.wire;

import java.net.ProtocolException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.readings.Domain;
import org.zesd.internal.model.readings.DomainSamples;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.model.readings.Sample;

/**
 * Samples on one stream. Each is sent as its difference from the one in the same place of that
 * device's and domain's last list, which for most is none, or only the number.
 */
public final class SampleCodec {
  private static final List<Reason> REASONS = List.of(Reason.values());
  private static final int SAME = 'S';
  private static final int OTHER_SERIES = 'O';

  /** A list as it was sent, and whether it names a series twice, as a faulty driver can. */
  private record Sent(List<Sample> samples, boolean repeats) {}

  private static final Sent NOTHING = new Sent(List.of(), false);

  private final Map<Integer, Map<Domain, Sent>> last = new HashMap<>();

  void write(Encoder out, Reply.Samples reply) {
    Map<Domain, Sent> ofDevice = lastOf(reply.position());
    out.int32(reply.position()).int32(reply.domains().size());
    for (DomainSamples domain : reply.domains()) {
      List<Sample> before = ofDevice.getOrDefault(domain.domain(), NOTHING).samples();
      List<Sample> samples = domain.samples();
      out.choice(domain.domain()).int64(domain.nanos()).int32(samples.size());
      for (int i = 0; i < samples.size(); i++) {
        write(out, samples.get(i), i < before.size() ? before.get(i) : null);
      }
      out.choice(domain.otherwise());
      ofDevice.put(domain.domain(), new Sent(samples, false));
    }
    reply.tookNanos().forEach(out::int64);
  }

  private static void write(Encoder out, Sample sample, @Nullable Sample before) {
    if (before == null || !sample.isOf(before.reading(), before.part())) {
      out.int8(OTHER_SERIES).choice(sample.reading());
      out.int32(sample.part().tile()).list(sample.part().labels(), Encoder::text);
    } else if (sample.hasTheValueOf(before)) {
      out.int8(SAME);
      return;
    }
    if (sample.reason() != null) {
      out.int8('R').choice(sample.reason());
    } else if (sample.text() != null) {
      out.int8('T').text(sample.text());
    } else {
      out.int8('N').float64(sample.number());
    }
  }

  Reply.Samples read(Decoder in) throws ProtocolException {
    int position = FactsCodec.readPosition(in);
    Map<Domain, Sent> ofDevice = lastOf(position);
    List<DomainSamples> domains = in.list(item -> readDomain(item, ofDevice));
    List<Long> tookNanos = new ArrayList<>();
    while (tookNanos.size() < domains.size()) {
      tookNanos.add(in.int64());
    }
    return new Reply.Samples(position, domains, tookNanos);
  }

  private static DomainSamples readDomain(Decoder in, Map<Domain, Sent> ofDevice)
      throws ProtocolException {
    Domain domain = in.choice(Domain.ALL);
    long nanos = in.int64();
    Sent before = ofDevice.getOrDefault(domain, NOTHING);
    int count = in.count();
    List<Sample> samples = new ArrayList<>(count);
    boolean mayRepeat = before.repeats();
    for (int i = 0; i < count; i++) {
      int kind = in.int8();
      if (kind == OTHER_SERIES) {
        samples.add(readWhole(in));
        mayRepeat = true;
      } else if (i < before.samples().size()) {
        Sample old = before.samples().get(i);
        samples.add(kind == SAME ? old : readValue(in, kind, old.reading(), old.part()));
      } else {
        throw new ProtocolException("a change to a sample that was never sent");
      }
    }
    List<Sample> distinct = mayRepeat ? distinct(samples) : samples;
    ofDevice.put(domain, new Sent(samples, distinct.size() < count));
    return new DomainSamples(domain, nanos, distinct, in.choice(REASONS));
  }

  private static Sample readWhole(Decoder in) throws ProtocolException {
    Reading reading = in.choice(Reading.ALL);
    Part part = new Part(in.int32(), in.list(Decoder::text));
    if (!reading.declaration().group().fits(part.labels())) {
      throw new ProtocolException("the wrong labels for " + reading);
    }
    return readValue(in, in.int8(), reading, part);
  }

  private static Sample readValue(Decoder in, int kind, Reading reading, Part part)
      throws ProtocolException {
    return switch (kind) {
      case 'R' -> Sample.absent(reading, part, in.choice(REASONS));
      case 'T' -> Sample.of(reading, part, in.text());
      case 'N' -> Sample.of(reading, part, in.float64());
      default -> throw new ProtocolException("an unknown kind of value");
    };
  }

  private static List<Sample> distinct(List<Sample> samples) {
    Map<Map.Entry<Reading, Part>, Sample> bySeries = new LinkedHashMap<>();
    samples.forEach(sample -> bySeries.put(Map.entry(sample.reading(), sample.part()), sample));
    return new ArrayList<>(bySeries.values());
  }

  private Map<Domain, Sent> lastOf(int position) {
    return last.computeIfAbsent(position, key -> new EnumMap<>(Domain.class));
  }
}
