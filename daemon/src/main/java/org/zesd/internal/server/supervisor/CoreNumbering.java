package org.zesd.internal.server.supervisor;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.DeviceFacts;
import org.zesd.internal.model.Numbering;
import org.zesd.internal.model.Problem;
import org.zesd.internal.model.ProblemCode;
import org.zesd.internal.os.Backoff;
import org.zesd.internal.os.Threads;
import org.zesd.internal.wire.Reply;
import org.zesd.internal.wire.Request;

/**
 * Learns the applications' numbering from a probe that asks the core API and exits. It asks again
 * only at a rediscovery, when the set of devices changes, or twice after a failure, because {@code
 * zeInit} holds and wakes every GPU.
 */
public final class CoreNumbering {
  /** How long the first snapshot waits. After that, the numbering is derived until it is known. */
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(10);

  private static final int MAX_TRIES = 3;

  /** What the core API listed while these devices were up. */
  private record Answer(Set<String> askedFor, long discovery, Reply.CoreListed reply, int tries) {
    boolean isOf(Set<String> ids, long current) {
      return askedFor.equals(ids) && discovery == current;
    }

    boolean settles(Set<String> ids, long current) {
      return isOf(ids, current) && (!reply.devices().isEmpty() || tries >= MAX_TRIES);
    }
  }

  /** A numbering that holds until the devices change or are rediscovered. */
  private record Settled(
      List<DeviceFacts> devices, long discovery, Numbering numbering, List<Problem> problems) {}

  private final ProbeSession.Opener probes;
  private final boolean enabled;
  private final Backoff spacing = new Backoff(Duration.ofMillis(250), Duration.ofMinutes(1));
  private @Nullable Thread asking;
  private boolean waited;
  private @Nullable Settled settled;
  private long notBefore = System.nanoTime();
  private volatile @Nullable Answer answer;

  public CoreNumbering(ProbeSession.Opener probes, boolean enabled) {
    this.probes = probes;
    this.enabled = enabled;
  }

  /** Asks without waiting, so that the answer comes while the first round is read. */
  public void begin(List<DeviceFacts> devices, long discovery) {
    Set<String> ids = idsOfThoseUp(devices);
    if (enabled && !ids.isEmpty()) {
      askIfChanged(ids, discovery);
    }
  }

  /** Returns the best numbering that is known now, and adds a problem if the core API failed. */
  public Numbering numbering(List<DeviceFacts> devices, long discovery, List<Problem> problems)
      throws InterruptedException {
    if (settled != null && settled.discovery() == discovery && settled.devices().equals(devices)) {
      problems.addAll(settled.problems());
      return settled.numbering();
    }
    Answer known = answer;
    List<Problem> own = new ArrayList<>();
    Numbering numbering = workOut(devices, discovery, own);
    boolean lasts =
        !enabled
            || (known != null
                && known.settles(idsOfThoseUp(devices), discovery)
                && !isAsking()
                && known.equals(answer));
    settled = lasts ? new Settled(devices, discovery, numbering, own) : null;
    problems.addAll(own);
    return numbering;
  }

  private static Set<String> idsOfThoseUp(List<DeviceFacts> devices) {
    return devices.stream()
        .filter(DeviceFacts::up)
        .map(DeviceFacts::id)
        .collect(Collectors.toSet());
  }

  private boolean isAsking() {
    return asking != null && asking.isAlive();
  }

  private Numbering workOut(List<DeviceFacts> devices, long discovery, List<Problem> problems)
      throws InterruptedException {
    List<DeviceFacts> up = devices.stream().filter(DeviceFacts::up).toList();
    if (!enabled || up.isEmpty()) {
      return Numbering.derived(up);
    }
    Set<String> ids = idsOfThoseUp(devices);
    askIfChanged(ids, discovery);
    if (!waited && asking != null) {
      waited = true;
      asking.join(LONGEST_WAIT.toMillis());
    }
    Answer known = answer;
    if (known == null || !known.askedFor().containsAll(ids)) {
      return Numbering.derived(up);
    }
    Numbering numbering = Numbering.ofCore(known.reply().devices(), devices);
    if (up.stream()
        .noneMatch(
            device -> device.identity().isGpu() && numbering.slot(device.id()).isPresent())) {
      String why = Objects.requireNonNullElse(known.reply().failure(), "it lists none of the GPUs");
      problems.add(
          Problem.of(
              ProblemCode.CORE_PROBE_FAILED,
              "ordinals and masks are derived, since the core API failed: " + why));
      return Numbering.derived(up);
    }
    // Until the new answer is in, a lost card has most likely just left the old order.
    return known.askedFor().equals(ids)
        ? numbering
        : new Numbering(
            false,
            numbering.slots().stream()
                .filter(slot -> slot.id() == null || ids.contains(slot.id()))
                .toList());
  }

  private void askIfChanged(Set<String> ids, long discovery) {
    Answer known = answer;
    long overdue = System.nanoTime() - notBefore;
    if ((known != null && known.settles(ids, discovery)) || isAsking() || overdue < 0) {
      return;
    }
    if (overdue > Duration.ofMinutes(2).toNanos()) {
      spacing.reset();
    }
    notBefore = System.nanoTime() + spacing.next().toNanos();

    int tries = known != null && known.isOf(ids, discovery) ? known.tries() + 1 : 1;
    asking = Threads.start("core-probe", () -> answer = new Answer(ids, discovery, ask(), tries));
  }

  private Reply.CoreListed ask() {
    try (ProbeSession session = probes.open()) {
      session.greet(new Request.ListCore());
      return session.expect(Reply.CoreListed.class, ProbeSession.INIT_LIMIT);
    } catch (IOException | ProbeEndedException | InterruptedException e) {
      return new Reply.CoreListed(String.valueOf(e.getMessage()), List.of());
    }
  }
}
