package org.zesd.internal.server.books;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.BiConsumer;
import org.zesd.internal.model.DeviceProcess;
import org.zesd.internal.model.DeviceSnapshot;
import org.zesd.internal.model.Job;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.Target;
import org.zesd.internal.model.readings.Domain;
import org.zesd.internal.model.readings.Reading;

/** What each job's own processes have lately done on each device that is held. */
final class Workloads {
  /** More than the books lag behind, at any sampling period. */
  private static final int MOST_SCANS = 512;

  /** If more of a device's work than this is nobody's, some of it may be a holder's. */
  private static final double MOST_UNCLAIMED = 0.1;

  /** If the processes explain less of the card's load, some work is hidden, or too brief to see. */
  private static final double LEAST_OF_THE_CARDS = 0.6;

  /** A load from fdinfo is a mean over up to four engines, of which a process may use just one. */
  private static final double LEAST_OF_THE_CARDS_BY_FDINFO = 0.2;

  /** For how many of its own lengths the newest scan stands. */
  private static final int REACH_OF_THE_NEWEST = 6;

  /** A time's work is known if scans cover this much of it. */
  private static final double LEAST_COVERED = 0.5;

  /** Level Zero opens every card of the node, so it takes this much to mean use. */
  private static final double USED_RATIO = 0.01;

  private static final double USED_BYTES = 256 << 20;

  /** Of one job on one device. Each is empty if it cannot be told. */
  record Work(OptionalDouble busyRatio, OptionalDouble peakBytes) {
    static final Work UNKNOWN = new Work(OptionalDouble.empty(), OptionalDouble.empty());
  }

  private record Load(double busyRatio, double bytes) {
    static final Load NONE = new Load(0, 0);

    Load plus(Load other) {
      return new Load(busyRatio + other.busyRatio, bytes + other.bytes);
    }
  }

  private record Scan(
      long from, long until, Map<String, Load> byJob, boolean knowsBusy, boolean knowsMemory) {}

  private final Map<String, Deque<Scan>> byDevice = new HashMap<>();
  private final Map<String, Long> readNanos = new HashMap<>();

  /** Takes in the new lists of processes. {@code strays} is told of a job on another's device. */
  void add(Snapshot snapshot, BiConsumer<Job, String> strays) {
    List<Job> running = snapshot.runningJobs();
    for (DeviceSnapshot device :
        running.isEmpty() ? List.<DeviceSnapshot>of() : snapshot.devices()) {
      long nanos = device.readings().readNanos(Domain.PROCESSES);
      if (!Objects.equals(readNanos.put(device.identity().key(), nanos), nanos)) {
        Deque<Scan> scans =
            byDevice.computeIfAbsent(device.identity().key(), any -> new ArrayDeque<>());
        scans.add(scan(device, nanos, running, strays));
        if (scans.size() > MOST_SCANS) {
          scans.remove();
        }
      }
    }
  }

  /** For when no job is open. */
  void clear() {
    byDevice.clear();
  }

  private static Scan scan(
      DeviceSnapshot device, long nanos, List<Job> running, BiConsumer<Job, String> strays) {
    Target card = Target.of(device);
    List<DeviceProcess> processes = DeviceProcess.of(device);
    List<Job> holders =
        processes.isEmpty()
            ? List.of()
            : running.stream().filter(job -> job.holdsAnyOf(card)).toList();
    Map<String, Load> byJob = new HashMap<>();
    Load all = Load.NONE;
    Load unclaimed = Load.NONE;
    for (DeviceProcess process : processes) {
      Load load = new Load(process.utilization().number(), process.memory().number());
      Optional<Job> job = process.job(running, holders);
      all = all.plus(load);
      if (job.filter(own -> own.holdsAnyOf(card)).isPresent()) {
        byJob.merge(job.get().key(), load, Load::plus);
      } else {
        unclaimed = unclaimed.plus(load);
        // A job on several slurmds of one host has a record for each.
        job.filter(own -> holders.stream().noneMatch(other -> other.id().equals(own.id())))
            .filter(own -> !own.namesUnknownDevices() && !own.holdings().isEmpty())
            .filter(any -> load.busyRatio >= USED_RATIO || load.bytes >= USED_BYTES)
            .ifPresent(own -> strays.accept(own, device.id()));
      }
    }
    boolean seesAll = card.get(Reading.PROCESS_COUNT).isPresent();
    double seconds = card.get(Reading.PROCESS_SECONDS).number();
    return new Scan(
        nanos - (long) (seconds * 1e9),
        nanos,
        byJob,
        seesAll
            && processes.stream().allMatch(process -> process.utilization().isPresent())
            && unclaimed.busyRatio <= Math.max(USED_RATIO, MOST_UNCLAIMED * all.busyRatio)
            && all.busyRatio + USED_RATIO
                >= (card.get(Reading.PROCESSES_UTILIZATION).isPresent()
                        ? LEAST_OF_THE_CARDS_BY_FDINFO
                        : LEAST_OF_THE_CARDS)
                    * card.get(Reading.UTILIZATION).number(),
        seesAll
            && processes.stream().allMatch(process -> process.memory().isPresent())
            && unclaimed.bytes <= Math.max(USED_BYTES, MOST_UNCLAIMED * all.bytes));
  }

  /** The newest scan stands for the time after it, since the books do not wait for the next. */
  Work of(Holder holder, long from, long until) {
    double covered = 0;
    double busy = 0;
    OptionalDouble peak = OptionalDouble.empty();
    Deque<Scan> scans = byDevice.getOrDefault(holder.source.card(), new ArrayDeque<>());
    boolean isNewest = true;
    for (Iterator<Scan> older = scans.descendingIterator(); older.hasNext(); isNewest = false) {
      Scan scan = older.next();
      long end =
          isNewest ? scan.until + REACH_OF_THE_NEWEST * (scan.until - scan.from) : scan.until;
      if (end <= from) {
        break;
      }
      double overlap = (double) Math.max(0, Math.min(until, end) - Math.max(from, scan.from));
      Load load = scan.byJob.getOrDefault(holder.job.key(), Load.NONE);
      covered += scan.knowsBusy ? overlap : 0;
      busy += scan.knowsBusy ? overlap * Math.min(1, load.busyRatio) : 0;
      peak =
          scan.knowsMemory && overlap > 0
              ? OptionalDouble.of(Math.max(peak.orElse(0), load.bytes))
              : peak;
    }
    return new Work(
        covered >= LEAST_COVERED * (double) (until - from) && covered > 0
            ? OptionalDouble.of(busy / covered)
            : OptionalDouble.empty(),
        peak);
  }
}
