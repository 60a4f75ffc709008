package org.zesd.internal.server.pods;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.zesd.internal.model.DeviceSnapshot;
import org.zesd.internal.model.Ids;
import org.zesd.internal.model.Job;
import org.zesd.internal.model.Problem;
import org.zesd.internal.model.ProblemCode;
import org.zesd.internal.model.Target;
import org.zesd.internal.os.DataFolder;
import org.zesd.internal.os.Text;
import org.zesd.internal.os.Threads;
import org.zesd.internal.server.jobs.JobSource;
import org.zesd.topology.PciAddress;

/** Pods as jobs. The kubelet is asked on a thread of its own, so that its silence ends no job. */
public final class PodSource implements JobSource {
  private static final Logger LOG = LoggerFactory.getLogger(PodSource.class);
  private static final String FILE = "pods";
  private static final int VERSION = 2;
  private static final Duration PERIOD = Duration.ofSeconds(2);
  private static final Job.Owner NOBODY = new Job.Owner(null, null, null, null, null, null);

  private record Listing(List<KnownPods.Entry> pods, long nanos) {}

  private final Path socket;
  private final List<String> ignored;
  private final DataFolder folder;
  private final Supplier<List<PciAddress>> givenAway;
  private final KnownPods known = new KnownPods();
  private volatile Listing listing;
  private volatile @Nullable Problem failure;

  private boolean isPolling;

  /** The jobs are made anew only when these change. */
  private List<Object> madeFrom = List.of();

  private Holdings made = new Holdings(List.of(), 0, List.of());

  /** Each of {@code ignored} is NAMESPACE/NAME, or the start of that with a star after it. */
  public PodSource(
      Path socket, List<String> ignored, DataFolder folder, Supplier<List<PciAddress>> givenAway) {
    this.givenAway = givenAway;
    this.socket = socket;
    this.ignored = ignored;
    this.folder = folder;
    try {
      known.restore(folder.read(FILE, VERSION).lines());
    } catch (IOException e) {
      LOG.warn("the starts of running pods are lost: {}", folder.setAside(FILE, e));
    }
    listing = new Listing(known.pods(), 0);
  }

  private void poll() {
    Kubelet kubelet = new Kubelet(socket);
    boolean hasReconnected = true;
    while (true) {
      LockSupport.parkNanos(PERIOD.toNanos());
      hasReconnected |= !kubelet.isConnected();
      try {
        PodList list = PodList.parse(kubelet.list());
        list.allocations().removeIf(allocation -> isIgnored(allocation.pod()));
        known.update(list, hasReconnected, System.nanoTime());
        hasReconnected = false;
        failure = null;
      } catch (IOException | RuntimeException e) {
        String cause = e instanceof IOException io ? Text.cause(io) : e.toString();
        failure = Problem.of(ProblemCode.KUBELET_FAILED, Text.printable(socket + ": " + cause));
      }
      if (!known.pods().equals(listing.pods) || folder.lacks(FILE)) {
        folder.store(
            FILE,
            VERSION,
            known.toLines().stream().map(line -> (line + "\n").getBytes(UTF_8)).toList());
      }
      listing = new Listing(known.pods(), known.vouchedNanos());
    }
  }

  private boolean isIgnored(String pod) {
    return ignored.stream()
        .anyMatch(
            name ->
                name.endsWith("*")
                    ? pod.startsWith(name.substring(0, name.length() - 1))
                    : pod.equals(name));
  }

  @Override
  public Job.Origin origin() {
    return Job.Origin.KUBELET;
  }

  @Override
  public Problem silence() {
    return Problem.of(ProblemCode.KUBELET_FAILED, "the kubelet's pods cannot be listed");
  }

  @Override
  public Holdings read(List<DeviceSnapshot> devices) {
    // A pod that is seen before the cards' first samples could never have a complete report.
    if (!isPolling
        && (devices.isEmpty() || devices.stream().anyMatch(card -> card.sampledAt() != null))) {
      isPolling = true;
      Threads.start("kubelet", this::poll);
    }
    Listing current = listing;
    Optional<Problem> failed = Optional.ofNullable(failure);
    List<PciAddress> notOurs = givenAway.get();
    List<Object> from = List.of(notOurs, current.pods, failed, DeviceSnapshot.factsOf(devices));
    if (!from.equals(madeFrom)) {
      List<Problem> problems = new ArrayList<>(failed.stream().toList());
      List<Job> jobs = new ArrayList<>();
      for (KnownPods.Entry pod : current.pods) {
        KnownPods.Entry entry = pod.without(notOurs);
        if (!entry.allocations().isEmpty()) {
          jobs.add(job(entry, devices, entry.hasEnded() ? new ArrayList<>() : problems));
        }
      }
      madeFrom = from;
      made = new Holdings(jobs, 0, problems);
    }
    return new Holdings(made.jobs(), current.nanos, made.problems());
  }

  private static Job job(
      KnownPods.Entry entry, List<DeviceSnapshot> devices, List<Problem> problems) {
    String id = entry.pod();
    Map<String, List<Job.Holding>> containers = new TreeMap<>();
    List<String> faults = new ArrayList<>();
    for (PodList.Allocation allocation : entry.allocations()) {
      List<Target> found = Ids.find(allocation.device(), devices);
      if (found.size() == 1) {
        containers
            .computeIfAbsent(allocation.container(), same -> new ArrayList<>())
            .add(Job.Holding.of(found.get(0)));
      } else {
        faults.add("the daemon cannot read " + allocation.device());
        problems.add(
            Problem.of(
                ProblemCode.UNKNOWN_POD_DEVICE,
                id + " holds " + allocation.device() + ", and no device has that id"));
      }
    }
    boolean namesUnknownDevices = !faults.isEmpty();
    if (entry.beganUnseen()) {
      faults.add("it began while zesd or the kubelet was away, so its start is unknown");
    }
    int slash = id.indexOf('/');
    return new Job(
        id,
        Long.toString(entry.startNanos()),
        Job.Kind.POD,
        NOBODY,
        entry.startNanos(),
        entry.hasEnded() ? requireNonNull(entry.absence()).nanos() : null,
        containers.values().stream().flatMap(List::stream).distinct().toList(),
        new Job.Pod(id.substring(0, slash), id.substring(slash + 1), containers),
        faults,
        namesUnknownDevices);
  }
}
