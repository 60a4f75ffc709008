package org.zesd.internal.wire;

import java.net.ProtocolException;
import java.util.List;
import org.zesd.internal.Problem;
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

  static void write(Encoder out, Unlisted unlisted) {
    out.list(
        unlisted.missing,
        (item, card) -> {
          Identity.write(item, card.identity());
          item.text(card.problem().code()).text(card.problem().detail());
        });
    out.list(unlisted.givenAway, Identity::writeAddress).flag(unlisted.mayAppear);
  }

  static Unlisted read(Decoder in) throws ProtocolException {
    return new Unlisted(
        in.list(item -> new Card(Identity.read(item), Problem.of(item.text(), item.text()))),
        in.list(Identity::readAddress),
        in.flag());
  }
}
