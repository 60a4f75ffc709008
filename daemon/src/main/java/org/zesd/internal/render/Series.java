package org.zesd.internal.render;

import io.prometheus.metrics.model.snapshots.Labels;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.zesd.internal.Text;
import org.zesd.internal.readings.Part;
import org.zesd.internal.snapshot.DeviceFacts;

/**
 * One series, without its value.
 *
 * @param last the values of the labels that follow those of the part
 */
record Series(Family family, DeviceFacts device, Part part, List<String> last) {
  /** As {@code equals}, but fast where both were made from the same objects, as they mostly are. */
  boolean isSameAs(Series other) {
    return Objects.equals(family, other.family)
        && Objects.equals(device, other.device)
        && part.equals(other.part)
        && last.equals(other.last);
  }

  Labels labels() {
    List<String> names = new ArrayList<>(List.of("device", "bdf"));
    names.addAll(family.labels());
    List<String> values =
        new ArrayList<>(List.of(device.id(), Objects.toString(device.identity().address(), "")));
    if (family.labels().contains("tile")) {
      values.add(part.onTile() ? Integer.toString(part.tile()) : "");
    }
    values.addAll(part.labels());
    last.forEach(text -> values.add(Text.printable(text)));
    return Labels.of(names, values);
  }
}
