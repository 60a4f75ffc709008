package org.zesd.internal.probe.readers;

import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import org.zesd.internal.model.KernelFacts;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.os.ProcessStatus;
import org.zesd.internal.probe.kernel.Privileges;
import org.zesd.l0.GpuProcess;
import org.zesd.l0.LevelZeroException;
import org.zesd.l0.Result;

/** The processes that have the device open. */
final class ProcessReader implements DomainReader {
  private static final int MAX_TRIES = 3;

  private final Card card;
  private final long self = ProcessHandle.current().pid();

  ProcessReader(Card card) {
    this.card = card;
  }

  @Override
  public void read(SampleCollector samples) throws LevelZeroException {
    KernelFacts kernel = card.identity().kernel();
    Privileges privileges = card.privileges();
    // On xe, Sysman would follow every descriptor of every process, twice for each card.
    Map<Long, Long> bytesByPid =
        kernel.isOnXe() ? card.clients().of(kernel.drmNodes()) : askSysman();
    bytesByPid.remove(self);
    if (kernel.isOnXe() && !(privileges.hostPids() && privileges.ptrace())) {
      samples.absent(Reason.FORBIDDEN, Part.CARD, Reading.PROCESS_COUNT);
    } else {
      samples.add(Reading.PROCESS_COUNT, Part.CARD, bytesByPid.size());
    }
    // i915 gives the host's pids, which name other processes in a container.
    boolean namesFit = privileges.hostPids() || !kernel.driver().equals("i915");
    bytesByPid.forEach(
        (pid, bytes) -> {
          Map<String, List<String>> status = namesFit ? ProcessStatus.of(pid.toString()) : Map.of();
          List<String> unknown = List.of("");
          Part part =
              Part.of(
                  OptionalInt.empty(),
                  pid.toString(),
                  status.getOrDefault("Uid", unknown).get(0),
                  status.getOrDefault("Name", unknown).get(0));
          samples.add(Reading.PROCESS_MEMORY, part, bytes.doubleValue());
        });
  }

  private Map<Long, Long> askSysman() throws LevelZeroException {
    for (int tries = 1; ; tries++) {
      try {
        Map<Long, Long> bytesByPid = new TreeMap<>();
        for (GpuProcess process : card.sysman().processes()) {
          bytesByPid.put(Integer.toUnsignedLong(process.pid()), process.memoryBytes());
        }
        return bytesByPid;
      } catch (LevelZeroException e) {
        if (e.result() != Result.INVALID_SIZE || tries == MAX_TRIES) {
          throw e;
        }
      }
    }
  }
}
