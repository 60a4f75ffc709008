package org.zesd.internal.probe.readers;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.model.readings.Sample;
import org.zesd.internal.os.Sysfs;
import org.zesd.internal.os.SysfsFile;

/** A card's hwmon files, for the energy and the temperatures that Sysman does not pass on. */
final class Hwmon {
  private static final Pattern OF_A_TILE = Pattern.compile("i915_gt([0-9])");

  private final Map<Part, SysfsFile> microjoules = new LinkedHashMap<>();
  private final Map<Part, SysfsFile> millidegrees = new LinkedHashMap<>();

  private final Map<Part, SysfsFile> criticalMillidegrees = new LinkedHashMap<>();

  Hwmon(Card card) {
    card.folder()
        .map(folder -> folder.resolve("hwmon"))
        .ifPresent(parent -> Sysfs.list(parent).forEach(name -> find(parent.resolve(name))));
  }

  private void find(Path folder) {
    String name = Sysfs.read(folder.resolve("name"));
    Matcher ofATile = OF_A_TILE.matcher(name);
    if (name.equals("xe")) {
      add(microjoules, Part.NO_TILE, "card", folder.resolve("energy1_input"));
      add(microjoules, Part.NO_TILE, "package", folder.resolve("energy2_input"));
      add(millidegrees, Part.NO_TILE, "gpu", folder.resolve("temp2_input"));
      add(millidegrees, Part.NO_TILE, "memory", folder.resolve("temp3_input"));
      add(criticalMillidegrees, Part.NO_TILE, "gpu", folder.resolve("temp2_crit"));
      add(criticalMillidegrees, Part.NO_TILE, "memory", folder.resolve("temp3_crit"));
    } else if (name.equals("i915")) {
      add(microjoules, Part.NO_TILE, "package", folder.resolve("energy1_input"));
      add(millidegrees, Part.NO_TILE, "gpu", folder.resolve("temp1_input"));
    } else if (ofATile.matches()) {
      add(
          microjoules,
          Integer.parseInt(ofATile.group(1)),
          "package",
          folder.resolve("energy1_input"));
    }
  }

  private static void add(Map<Part, SysfsFile> files, int tile, String label, Path file) {
    if (Files.isReadable(file)) {
      files.put(new Part(tile, List.of(label)), new SysfsFile(file));
    }
  }

  /** The energy counters of a tile, or of the card itself. */
  List<Sample> energy(int tile) {
    return read(microjoules, tile, Reading.RAW_ENERGY, 1e6);
  }

  List<Sample> temperatures() {
    return read(millidegrees, Part.NO_TILE, Reading.SENSOR_TEMPERATURE, 1e3);
  }

  /** They never change, so their files are closed again. */
  List<Sample> criticalTemperatures() {
    List<Sample> limits = read(criticalMillidegrees, Part.NO_TILE, Reading.SENSOR_CRITICAL, 1e3);
    criticalMillidegrees.values().forEach(SysfsFile::close);
    return limits;
  }

  private static List<Sample> read(
      Map<Part, SysfsFile> files, int tile, Reading reading, double perUnit) {
    List<Sample> samples = new ArrayList<>();
    files.forEach(
        (part, file) -> {
          if (part.tile() == tile) {
            OptionalLong value = file.number();
            samples.add(
                value.isPresent()
                    ? Sample.of(reading, part, (double) value.getAsLong() / perUnit)
                    : Sample.absent(reading, part, Reason.FAILED));
          }
        });
    return samples;
  }
}
