package org.zesd.internal.model;

import java.util.List;
import org.zesd.topology.PciAddress;

/**
 * The Intel GPUs on the bus that are not among the driver's devices.
 *
 * @param missing the discrete cards that should be
 * @param givenAway those that are bound to another driver, such as vfio-pci
 * @param mayAppear whether any could be listed by a later probe, with no change in sysfs
 */
public record Unlisted(List<Card> missing, List<PciAddress> givenAway, boolean mayAppear) {
  public static final Unlisted NONE = new Unlisted(List.of(), List.of(), false);

  /** A card that is missing, and why. */
  public record Card(Identity identity, Problem problem) {}
}
