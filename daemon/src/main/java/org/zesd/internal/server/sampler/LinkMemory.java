package org.zesd.internal.server.sampler;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.zesd.internal.model.readings.DomainSamples;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Sample;

/**
 * Remembers where one card's ports led. The driver names no peer for a port that is down, and calls
 * one that was switched off the same as one that was never wired.
 */
final class LinkMemory {
  private final Map<Part, String> peers = new HashMap<>();
  private double mostLanes;

  /**
   * Adds the lost peers, the verdicts and the counts of bad ports.
   *
   * @param mayBeGivenAway whether the port with that id, which is "" if unknown, may be on a card
   *     that is bound to another driver. A link to such a card is down by design.
   */
  DomainSamples judge(DomainSamples read, Predicate<String> mayBeGivenAway) {
    Map<Part, Sample> statuses = new HashMap<>();
    Map<Part, Double> lanes = new HashMap<>();
    Set<Part> withPeer = new HashSet<>();
    for (Sample sample : read.samples()) {
      if (sample.reading() == Reading.PORT_STATUS) {
        statuses.put(sample.part(), sample);
      } else if (sample.reading() == Reading.PORT_LANES && sample.isPresent()) {
        lanes.put(sample.part(), sample.number());
        mostLanes = Math.max(mostLanes, sample.number());
      } else if (sample.reading() == Reading.PORT_PEER_ID && sample.text() != null) {
        peers.put(sample.part(), sample.text());
        withPeer.add(sample.part());
      }
    }
    List<Sample> samples = new ArrayList<>(read.samples());
    List<Sample> verdicts = new ArrayList<>();
    for (Sample id : Sample.allOf(Reading.PORT_ID, read.samples())) {
      Part port = id.part();
      Sample status = statuses.get(port);
      String peer = peers.getOrDefault(port, "");
      String told = status == null ? "unknown" : status.text();
      if (told == null) {
        verdicts.add(requireNonNull(status));
        continue;
      }
      String verdict = verdict(told, !peer.isEmpty(), lanes.getOrDefault(port, mostLanes));
      if (verdict.equals("failed") && mayBeGivenAway.test(peer)) {
        verdict = "disabled";
      } else if (!peer.isEmpty() && !withPeer.contains(port)) {
        samples.add(Sample.of(Reading.PORT_PEER_ID, port, peer));
      }
      Sample judged = Sample.of(Reading.PORT_VERDICT, port, verdict);
      if (!verdict.equals(told)) {
        samples.add(judged);
      }
      if (!verdict.equals("unknown")) {
        verdicts.add(judged);
      }
    }
    if (!verdicts.isEmpty()) {
      samples.add(count(Reading.PORTS_FAILED, "failed", verdicts));
      samples.add(count(Reading.PORTS_DEGRADED, "degraded", verdicts));
    }
    return new DomainSamples(read.domain(), read.nanos(), samples, read.otherwise());
  }

  private String verdict(String status, boolean wasUp, double lanes) {
    return switch (status) {
      case "healthy" -> lanes < mostLanes ? "degraded" : status;
      case "disabled" -> wasUp ? "failed" : status;
      case "unknown" -> wasUp ? "degraded" : status;
      default -> status;
    };
  }

  private static Sample count(Reading reading, String verdict, List<Sample> ports) {
    int count = 0;
    for (Sample port : ports) {
      if (!port.isPresent()) {
        return port.as(reading, Part.CARD);
      }
      count += verdict.equals(port.text()) ? 1 : 0;
    }
    return Sample.of(reading, Part.CARD, count);
  }
}
