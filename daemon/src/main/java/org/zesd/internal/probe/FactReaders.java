package org.zesd.internal.probe;

import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.zesd.internal.readings.Part;
import org.zesd.internal.readings.Reading;
import org.zesd.l0.DeviceState;
import org.zesd.l0.EccState;
import org.zesd.l0.Firmware;
import org.zesd.l0.GpuProcess;
import org.zesd.l0.LevelZeroException;
import org.zesd.l0.Result;
import org.zesd.l0.SysmanDevice;

/** The domains that are one call each, with nothing to remember in between. */
final class FactReaders {
  private static final int MAX_PROCESS_TRIES = 3;

  private FactReaders() {}

  static void ecc(SysmanDevice device, Samples samples) throws LevelZeroException {
    EccState ecc = device.ecc();
    Map.of(Reading.ECC_ENABLED, ecc.current(), Reading.ECC_PENDING, ecc.pending())
        .forEach(
            (reading, state) -> {
              if (!state.equals("unknown")) {
                samples.add(reading, Part.CARD, state.equals("enabled"));
              }
            });
  }

  static void firmware(SysmanDevice device, Samples samples) throws LevelZeroException {
    for (Firmware firmware : device.firmware()) {
      if (firmware.name().isPresent() && firmware.version().isPresent()) {
        samples.add(
            Reading.FIRMWARE_VERSION,
            Part.of(firmware.tile(), firmware.name().get().replaceAll("[^ -~]", "?")),
            firmware.version().get());
      }
    }
  }

  static void state(SysmanDevice device, Samples samples) throws LevelZeroException {
    DeviceState state = device.state();
    samples.add(Reading.RESET_REQUIRED, Part.CARD, state.resetRequired());
    samples.add(Reading.SURVIVABILITY, Part.CARD, state.inSurvivabilityMode());
  }

  static void processes(SysmanDevice device, Samples samples) throws LevelZeroException {
    long self = ProcessHandle.current().pid();
    List<GpuProcess> processes =
        listProcesses(device).stream().filter(process -> process.pid() != self).toList();
    samples.add(Reading.PROCESS_COUNT, Part.CARD, processes.size());
    for (GpuProcess process : processes) {
      String pid = Integer.toUnsignedString(process.pid());
      Map<String, List<String>> status = ProcessStatus.of(pid);
      List<String> unknown = List.of("");
      Part part =
          Part.of(
              OptionalInt.empty(),
              pid,
              status.getOrDefault("Uid", unknown).get(0),
              status.getOrDefault("Name", unknown).get(0));
      samples.add(Reading.PROCESS_MEMORY, part, (double) process.memoryBytes());
    }
  }

  private static List<GpuProcess> listProcesses(SysmanDevice device) throws LevelZeroException {
    for (int tries = 1; ; tries++) {
      try {
        return device.processes();
      } catch (LevelZeroException e) {
        if (e.result() != Result.INVALID_SIZE || tries == MAX_PROCESS_TRIES) {
          throw e;
        }
      }
    }
  }
}
