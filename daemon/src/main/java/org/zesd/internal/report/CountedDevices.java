package org.zesd.internal.report;

import java.util.HashMap;
import java.util.Map;

/** The cards and tiles of one node that have been counted, so that none is counted twice. */
public record CountedDevices(Map<String, Long> tilesByCard) {
  public CountedDevices() {
    this(new HashMap<>());
  }

  public boolean overlaps(Source source) {
    return (tilesByCard.getOrDefault(source.card(), 0L) & source.tileBits()) != 0;
  }

  public boolean covers(Source source) {
    return (tilesByCard.getOrDefault(source.card(), 0L) & source.tileBits()) == source.tileBits();
  }

  /** Returns false if any of it was counted before. */
  public boolean add(Source source) {
    boolean isNew = !overlaps(source);
    tilesByCard.merge(source.card(), source.tileBits(), (one, other) -> one | other);
    return isNew;
  }
}
