package org.zesd.internal.model;

import java.util.Arrays;
import java.util.Optional;

/** A PCI Express link that could exist. */
public record PcieLink(int generation, int lanes) {
  /** For each generation: billions of transfers a second, and the share of them that is data. */
  private static final double[] TRANSFERS = {2.5, 5, 8, 16, 32, 64, 128};

  private static final double[] PAYLOAD = {
    0.8, 0.8, 128 / 130.0, 128 / 130.0, 128 / 130.0, 242 / 256.0, 242 / 256.0
  };
  private static final int MAX_LANES = 32;

  /** A GPU's own function shows this link behind the bridge on its card, whatever the true one. */
  public boolean isInsideACard() {
    return generation == 1 && lanes == 1;
  }

  /** Gives nothing for the -1 and other nonsense that drivers report. */
  public static Optional<PcieLink> of(long generation, long lanes) {
    return generation >= 1 && generation <= TRANSFERS.length && lanes >= 1 && lanes <= MAX_LANES
        ? Optional.of(new PcieLink((int) generation, (int) lanes))
        : Optional.empty();
  }

  /** Reads sysfs's spelling, such as {@code 32.0 GT/s PCIe} and {@code 16}. */
  public static Optional<PcieLink> parse(String speed, String width) {
    if (!speed.matches("[0-9]+(\\.[0-9]+)? GT/s.*") || !width.matches("[0-9]{1,3}")) {
      return Optional.empty();
    }
    double transfers = Double.parseDouble(speed.substring(0, speed.indexOf(' ')));
    return of(Arrays.binarySearch(TRANSFERS, transfers) + 1L, Integer.parseInt(width));
  }

  /** In each direction. */
  public long bytesPerSecond() {
    return Math.round(
        TRANSFERS[generation - 1] * 1e9 * PAYLOAD[generation - 1] * lanes / Byte.SIZE);
  }
}
