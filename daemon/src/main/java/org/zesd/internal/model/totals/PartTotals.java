package org.zesd.internal.model.totals;

import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that has added up for one card or tile.
 *
 * @param epoch names one unbroken count
 * @param gauges never changed
 */
public record PartTotals(
    String epoch,
    @Nullable EnergyTotal energy,
    Map<Gauge, GaugeTotal> gauges,
    @Nullable ErrorTotal errors) {
  public static PartTotals none(String epoch) {
    return new PartTotals(epoch, null, Map.of(), null);
  }

  public PartTotals with(EnergyTotal total) {
    return new PartTotals(epoch, total, gauges, errors);
  }

  public PartTotals with(Gauge gauge, GaugeTotal total) {
    Map<Gauge, GaugeTotal> all = new EnumMap<>(Gauge.class);
    all.putAll(gauges);
    all.put(gauge, total);
    return new PartTotals(epoch, energy, all, errors);
  }

  public PartTotals with(ErrorTotal total) {
    return new PartTotals(epoch, energy, gauges, total);
  }
}
