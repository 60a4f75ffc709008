package org.zesd.internal.probe.readers;

import static org.zesd.internal.probe.kernel.DrmClient.EngineClass.COMPUTE;
import static org.zesd.internal.probe.kernel.DrmClient.EngineClass.ENHANCE;
import static org.zesd.internal.probe.kernel.DrmClient.EngineClass.RENDER;
import static org.zesd.internal.probe.kernel.DrmClient.EngineClass.VIDEO;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.model.readings.Sample;
import org.zesd.internal.probe.kernel.ClientLoads;
import org.zesd.internal.probe.kernel.ClientsFolder;
import org.zesd.internal.probe.kernel.DrmClient;
import org.zesd.internal.probe.kernel.Privileges;
import org.zesd.internal.probe.kernel.ProcessOwners;
import org.zesd.l0.GpuProcess;
import org.zesd.l0.LevelZeroException;
import org.zesd.l0.Result;
import org.zesd.l0.SysmanDevice;

/** The processes that have the device open, with what each uses and whose it is. */
final class ProcessReader implements DomainReader {
  private static final int MAX_TRIES = 3;

  /** One process as its kernel driver tells of it. {@code name} is "" if that has none. */
  private record Found(OptionalLong bytes, String name, List<DrmClient> clients) {}

  private final Card card;
  private final SysmanDevice sysman;
  private final ClientLoads loads = new ClientLoads();
  private final ProcessOwners owners;
  private final long self = ProcessHandle.current().pid();

  /** On xe, Sysman would follow every descriptor of every process, twice for each card. */
  private boolean readsFdinfo;

  ProcessReader(Card card, SysmanDevice sysman) {
    this.card = card;
    this.sysman = sysman;
    this.owners = new ProcessOwners(card.sysfs().root());
    this.readsFdinfo = card.identity().kernel().isOnXe();
  }

  @Override
  public void read(SampleCollector samples) throws LevelZeroException {
    Map<Long, Found> found = find();
    found.remove(self);
    owners.forgetAllBut(found.keySet());
    Privileges privileges = card.privileges();
    boolean seesAll = !readsFdinfo || (privileges.hostPids() && privileges.ptrace());
    if (seesAll) {
      samples.add(Reading.PROCESS_COUNT, Part.CARD, found.size());
    } else {
      samples.absent(Reason.FORBIDDEN, Part.CARD, Reading.PROCESS_COUNT);
    }
    long now = System.nanoTime();
    samples.add(Reading.PROCESS_SECONDS, Part.CARD, loads.secondsUntil(now));
    List<DrmClient> all =
        found.values().stream().flatMap(process -> process.clients.stream()).toList();
    Map<String, Map<DrmClient.EngineClass, Double>> busy = loads.after(all, now);
    boolean countsWork = all.stream().anyMatch(client -> !client.engines().isEmpty());
    // Intel's own i915 gives the host's pids, which name other processes in a container.
    boolean namesFit =
        readsFdinfo || privileges.hostPids() || !card.identity().kernel().driver().equals("i915");
    found.forEach(
        (pid, process) -> {
          ProcessOwners.Owner owner = namesFit ? owners.of(pid, now) : ProcessOwners.Owner.UNKNOWN;
          Part part =
              Part.of(
                  OptionalInt.empty(),
                  pid.toString(),
                  owner.uid(),
                  owner.command().isEmpty() ? process.name : owner.command());
          samples.add(
              Reading.PROCESS_MEMORY, part, process.bytes.stream().asDoubleStream().findAny());
          Optional<Map<DrmClient.EngineClass, Double>> load = sum(process.clients, busy);
          Reason why = countsWork ? Reason.WARMING_UP : Reason.UNSUPPORTED;
          samples.add(
              busiest(
                  Reading.PROCESS_UTILIZATION,
                  part,
                  load.filter(any -> countsWork),
                  why,
                  DrmClient.EngineClass.values()));
          samples.add(
              busiest(
                  Reading.PROCESS_COMPUTE,
                  part,
                  load.filter(any -> countsWork),
                  why,
                  RENDER,
                  COMPUTE));
          samples.add(
              busiest(
                  Reading.PROCESS_MEDIA,
                  part,
                  load.filter(any -> countsWork),
                  why,
                  VIDEO,
                  ENHANCE));
          samples.add(Reading.PROCESS_JOB, part, owner.job());
          samples.add(Reading.PROCESS_CONTAINER, part, owner.container());
          samples.add(Reading.PROCESS_ARGUMENTS, part, owner.arguments());
        });
    // The clients folder can show nothing for a process that never pauses, so it cannot stand in.
    if (readsFdinfo && seesAll && countsWork) {
      samples.add(
          busiest(
              Reading.PROCESSES_UTILIZATION,
              Part.CARD,
              sum(all, busy),
              Reason.WARMING_UP,
              DrmClient.EngineClass.values()));
    }
  }

  /** Empty if the load of one of them cannot be told yet. */
  private static Optional<Map<DrmClient.EngineClass, Double>> sum(
      List<DrmClient> clients, Map<String, Map<DrmClient.EngineClass, Double>> busy) {
    Map<DrmClient.EngineClass, Double> sum = new EnumMap<>(DrmClient.EngineClass.class);
    for (DrmClient client : clients) {
      Map<DrmClient.EngineClass, Double> own = busy.get(client.id());
      if (own == null) {
        return Optional.empty();
      }
      own.forEach((kind, load) -> sum.merge(kind, load, Double::sum));
    }
    return Optional.of(sum);
  }

  private static Sample busiest(
      Reading reading,
      Part part,
      Optional<Map<DrmClient.EngineClass, Double>> load,
      Reason otherwise,
      DrmClient.EngineClass... kinds) {
    if (load.isEmpty()) {
      return Sample.absent(reading, part, otherwise);
    }
    double most = 0;
    for (DrmClient.EngineClass kind : kinds) {
      most = Math.max(most, load.get().getOrDefault(kind, 0.0));
    }
    return Sample.of(reading, part, Math.min(1, Math.rint(most * 1e4) / 1e4));
  }

  private Map<Long, Found> find() throws LevelZeroException {
    try {
      return readsFdinfo ? inFdinfo() : withTheirClients(askSysman());
    } catch (LevelZeroException e) {
      // Sysman knows only Intel's own i915, and not the one in Linux.
      if (SampleCollector.reasonFor(e) != Reason.UNSUPPORTED
          || !card.identity().kernel().driver().equals("i915")) {
        throw e;
      }
      readsFdinfo = true;
      return inFdinfo();
    }
  }

  private Map<Long, Found> inFdinfo() {
    Map<Long, List<DrmClient>> byPid =
        card.clients().of(card.identity().kernel().drmNodes(), card.identity().integrated());
    boolean tellsMemory =
        card.identity().kernel().isOnXe()
            || byPid.values().stream()
                .flatMap(List::stream)
                .anyMatch(client -> client.bytes().isPresent());
    Map<Long, Found> found = new TreeMap<>();
    byPid.forEach(
        (pid, clients) -> {
          long bytes = clients.stream().mapToLong(client -> client.bytes().orElse(0)).sum();
          found.put(
              pid,
              new Found(tellsMemory ? OptionalLong.of(bytes) : OptionalLong.empty(), "", clients));
        });
    return found;
  }

  private Map<Long, Found> withTheirClients(List<GpuProcess> processes) {
    Map<Long, Found> found = new TreeMap<>();
    processes.forEach(
        process ->
            found.put(
                Integer.toUnsignedLong(process.pid()),
                new Found(OptionalLong.of(process.memoryBytes()), "", new ArrayList<>())));
    Optional<Path> folder =
        card.folder()
            .filter(any -> !found.isEmpty())
            .flatMap(
                own -> card.drmNode("card").map(node -> own.resolve("drm/" + node + "/clients")));
    for (ClientsFolder.Entry entry :
        folder
            .map(path -> new ClientsFolder(path, card.identity().tiles().size()).read())
            .orElse(List.of())) {
      Found process = found.get(entry.pid());
      if (process != null) {
        process.clients.add(entry.client());
        found.put(entry.pid(), new Found(process.bytes, entry.name(), process.clients));
      }
    }
    return found;
  }

  private List<GpuProcess> askSysman() throws LevelZeroException {
    for (int tries = 1; ; tries++) {
      try {
        return sysman.processes();
      } catch (LevelZeroException e) {
        if (e.result() != Result.INVALID_SIZE || tries == MAX_TRIES) {
          throw e;
        }
      }
    }
  }
}
