package org.zesd.internal.server.sampler;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.zesd.internal.model.Identity;
import org.zesd.internal.model.InitAttempt;
import org.zesd.internal.model.InitMode;
import org.zesd.internal.model.KernelFacts;
import org.zesd.internal.model.Unlisted;
import org.zesd.internal.model.readings.Domain;
import org.zesd.internal.model.readings.DomainSamples;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.model.readings.Sample;
import org.zesd.internal.os.Clock;
import org.zesd.internal.server.supervisor.ProbeEndedException;
import org.zesd.internal.server.supervisor.ProbeSession;
import org.zesd.internal.wire.Call;
import org.zesd.internal.wire.Frames;
import org.zesd.internal.wire.Reply;
import org.zesd.internal.wire.Request;
import org.zesd.topology.PciAddress;

/** Probes of three cards that answer at once, and fail as a test tells them to. */
final class FakeProbes implements ProbeSession.Opener {
  private static final int CARDS = 3;
  private static final Duration STUCK = Duration.ofSeconds(10);

  enum Fault {
    HANG,
    CRASH,
    LOST
  }

  final Map<Call, Fault> faults = new HashMap<>();
  final Map<InitMode, Fault> initFaults = new EnumMap<>(InitMode.class);
  final Set<Integer> slowToStart = new HashSet<>();
  final Set<Integer> unkillable = new HashSet<>();
  final List<Probe> started = new ArrayList<>();
  final List<Call> calls = new ArrayList<>();
  final Map<Call, List<Sample>> values = new HashMap<>();
  final Set<Integer> suspended = new HashSet<>();
  private final Clock clock;

  FakeProbes(Clock clock) {
    this.clock = clock;
  }

  @Override
  public ProbeSession open() {
    Probe probe = new Probe(started.size() + 1L);
    probe.frozen = slowToStart.contains(started.size());
    started.add(probe);
    return probe;
  }

  List<Probe> alive() {
    return started.stream().filter(probe -> !probe.isGone()).toList();
  }

  final class Probe implements ProbeSession {
    private final long pid;
    private final Deque<Reply> replies = new ArrayDeque<>();
    private final Map<Call, Long> hungSince = new HashMap<>();
    private Consumer<Reply.Samples> consumer;
    private Call announced;
    private boolean gone;
    boolean frozen;

    Probe(long pid) {
      this.pid = pid;
    }

    @Override
    public void send(Request request) {
      if (gone || frozen) {
        return;
      }
      if (request instanceof Request.Open open) {
        open(open);
      } else if (request instanceof Request.Read read) {
        for (int position = 0; position < read.domains().size(); position++) {
          for (Domain.Lane lane : Domain.Lane.values()) {
            read(position, lane, read);
          }
        }
      } else {
        replies.add(new Reply.Pong(hungFor(STUCK)));
      }
    }

    private void open(Request.Open open) {
      replies.add(new Reply.Hello(Frames.VERSION, pid, true));
      if (initFaults.containsKey(open.mode())) {
        gone = initFaults.get(open.mode()) == Fault.CRASH;
        return;
      }
      List<Identity> cards = new ArrayList<>();
      for (int position = 0; position < CARDS; position++) {
        if (!open.skipped().contains(position)) {
          if (!survives(new Call(position, null), true)) {
            return;
          }
          PciAddress address = PciAddress.parse("0000:0" + position + ":00.0").orElseThrow();
          cards.add(Identity.unidentified(position, address, KernelFacts.NONE));
        }
      }
      replies.add(
          new Reply.Opened(InitAttempt.of("ok"), cards, List.of(), Unlisted.NONE, List.of()));
    }

    private void read(int position, Domain.Lane lane, Request.Read read) {
      if (hungSince.keySet().stream().anyMatch(call -> holdsUp(call, position, lane))) {
        return;
      }
      List<DomainSamples> answers = new ArrayList<>();
      for (Domain domain : Domain.ALL) {
        Call call = new Call(position, domain);
        if (domain.lane() == lane && (read.domains().get(position) & domain.bit()) != 0) {
          if (gone || !survives(call, read.serial())) {
            return;
          }
          answers.add(answer(call));
        }
      }
      if (!answers.isEmpty()) {
        consumer.accept(
            new Reply.Samples(position, answers, Collections.nCopies(answers.size(), 0L)));
      }
    }

    private static boolean holdsUp(Call hung, int position, Domain.Lane lane) {
      return hung.domain().lane() == lane
          && (hung.position() == position || lane == Domain.Lane.FABRIC);
    }

    private boolean survives(Call call, boolean announce) {
      calls.add(call);
      Fault fault = faults.get(call);
      if (fault == null || fault == Fault.LOST) {
        return true;
      }
      announced = announce ? call : null;
      gone = fault == Fault.CRASH;
      hungSince.put(call, clock.nanos());
      return false;
    }

    /** With no samples, every reading of a domain that has answered is {@code unsupported}. */
    private DomainSamples answer(Call call) {
      if (suspended.contains(call.position())) {
        return new DomainSamples(call.domain(), clock.nanos(), List.of(), Reason.ASLEEP);
      }
      Reason reason = faults.get(call) == Fault.LOST ? Reason.LOST : Reason.UNSUPPORTED;
      return new DomainSamples(
          call.domain(), clock.nanos(), values.getOrDefault(call, List.of()), reason);
    }

    private List<Call> hungFor(Duration time) {
      return hungSince.keySet().stream()
          .filter(call -> clock.hasReached(hungSince.get(call) + time.toNanos()))
          .toList();
    }

    @Override
    public <T extends Reply> Optional<T> receive(Class<T> kind, Duration limit)
        throws ProbeEndedException, InterruptedException {
      long deadline = clock.after(limit);
      while (replies.isEmpty() && !clock.hasReached(deadline)) {
        if (gone) {
          throw new ProbeEndedException("the probe died");
        }
        clock.sleep(Duration.ofMillis(500));
      }
      return Optional.ofNullable(kind.cast(replies.poll()));
    }

    @Override
    public void onSamples(Consumer<Reply.Samples> consumer) {
      this.consumer = consumer;
    }

    @Override
    public Optional<Call> announced() {
      return Optional.ofNullable(announced);
    }

    @Override
    public boolean hasBeenInACallFor(Duration time) {
      return !hungFor(time).isEmpty();
    }

    @Override
    public boolean isGone() {
      return gone;
    }

    @Override
    public long pid() {
      return pid;
    }

    @Override
    public void close() {
      gone = !unkillable.contains(started.indexOf(this));
    }
  }
}
