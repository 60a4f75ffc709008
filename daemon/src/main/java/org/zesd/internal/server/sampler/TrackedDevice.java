package org.zesd.internal.server.sampler;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.DeviceFacts;
import org.zesd.internal.model.DeviceSnapshot;
import org.zesd.internal.model.Identity;
import org.zesd.internal.model.Problem;
import org.zesd.internal.model.ProblemCode;
import org.zesd.internal.model.readings.DeviceReadings;
import org.zesd.internal.model.readings.Domain;
import org.zesd.internal.model.readings.DomainSamples;
import org.zesd.internal.model.readings.Part;
import org.zesd.internal.model.readings.Reading;
import org.zesd.internal.model.readings.Reason;
import org.zesd.internal.model.readings.Sample;
import org.zesd.internal.os.Backoff;
import org.zesd.internal.os.Clock;
import org.zesd.internal.server.energy.EnergyAccount;

/** What the server remembers of one device, across probes. */
final class TrackedDevice {
  private static final long FORGIVEN_NANOS = Duration.ofHours(2).toNanos();

  private final String id;
  private final Schedule schedule;
  private final Clock clock;
  private final TrackedDomains domains;
  private final Map<Integer, DeviceFacts.Fitted> memory = new HashMap<>();
  private final RisingCounters counters = new RisingCounters();
  private final Backoff replacements = new Backoff(Duration.ofSeconds(15), Duration.ofHours(1));
  private long nextReplacementNanos;
  private Identity identity;
  private final Idleness idleness = new Idleness();
  private final Interest interest;
  private final Pace pace;

  private ErrorCounts errors = new ErrorCounts();
  private StandingFaults faults = new StandingFaults();
  private RecentErrors recentErrors = new RecentErrors();
  private LinkMemory links = new LinkMemory();

  /** Null until the driver has listed the device. */
  private @Nullable EnergyAccount energy;

  private boolean listed;
  private boolean awaitsRegions;
  private boolean givenAway;
  private @Nullable Problem whyMissing;
  private @Nullable Instant sampledAt;

  /** Kept while nothing in it changes, so that comparing it with the last costs nothing. */
  private @Nullable DeviceFacts facts;

  TrackedDevice(String id, Identity identity, Schedule schedule, Interest interest, Clock clock) {
    this.interest = interest;
    this.pace = new Pace(id, schedule, interest, idleness);
    this.clock = clock;
    this.nextReplacementNanos = clock.nanos();
    this.id = id;
    this.identity = identity;
    this.schedule = schedule;
    this.domains = new TrackedDomains(schedule, clock);
  }

  void found(Identity now, EnergyAccount account) {
    listed = true;
    whyMissing = null;
    if (!now.fingerprint().equals(identity.fingerprint())) {
      memory.clear();
      forgive();
      errors = new ErrorCounts();
      recentErrors = new RecentErrors();
      links = new LinkMemory();
      faults = new StandingFaults();
    } else if (!now.kernel().binding().equals(identity.kernel().binding())) {
      errors.rebound();
      faults = new StandingFaults();
    }
    givenAway = false;
    awaitsRegions = false;
    idleness.newProbe(clock.nanos());
    pace.newProbe();
    identity = now;
    facts = null;
    energy = account;
    domains.askAtOnce(Domain.bits(any -> true));
  }

  void notFound() {
    listed = false;
  }

  /** The card is on the bus, and the driver does not list it. */
  void missing(Problem why) {
    givenAway = false;
    whyMissing = why;
  }

  /** The card is bound to another driver. It keeps its name for when it returns. */
  void giveAway() {
    givenAway = true;
  }

  String key() {
    return identity.key();
  }

  boolean isGivenAway() {
    return givenAway;
  }

  boolean keepsEnginesClosed() {
    return idleness.keepsEnginesClosed();
  }

  boolean needsRest() {
    return isUp() && idleness.needsRest(clock.nanos());
  }

  /** Whether the kernel has its Xe Link device, and the driver has listed no port of it. */
  boolean lacksPorts() {
    TrackedDomain fabric = domains.get(Domain.FABRIC);
    return identity.kernel().fabric()
        && fabric != null
        && isUp()
        && fabric.newest().samples().isEmpty()
        && fabric.newest().otherwise() == Reason.UNSUPPORTED;
  }

  /** Returns whether the domain is now set aside. */
  boolean crashedIn(Domain domain) {
    // The two make the same call.
    TrackedDomain tracked = domains.get(domain == Domain.REGIONS ? Domain.POWER : domain);
    return tracked != null && tracked.quarantine().crashed();
  }

  /**
   * Returns whether to replace the probe, which a device that hangs in every call gets less and
   * less often.
   */
  boolean isStuckIn(Domain domain) {
    TrackedDomain tracked = domains.get(domain);
    boolean news = tracked != null && tracked.quarantine().hung();
    if (domain.lane() == Domain.Lane.FABRIC) {
      return news; // It holds up every card's ports.
    }
    long overdue = clock.nanos() - nextReplacementNanos;
    // The probe reads on past any other call, and a new one would only hang in the same.
    if (overdue < 0 || domain.lane() != Domain.Lane.DEVICE) {
      return false;
    }
    if (overdue > FORGIVEN_NANOS) {
      replacements.reset();
    }
    nextReplacementNanos = clock.nanos() + replacements.next().toNanos();
    return true;
  }

  void askAtOnce(int bits) {
    domains.askAtOnce(bits);
  }

  void forgive() {
    domains.forgive();
  }

  boolean isUp() {
    return listed && !domains.sayTheDeviceIsLost();
  }

  boolean isCard() {
    return identity.isGpu() && !identity.isVirtual();
  }

  List<Problem> problems() {
    if (!isUp()) {
      return List.of(
          whyMissing != null && (energy == null || whyMissing.code() == ProblemCode.OLD_LOADER)
              ? new Problem(whyMissing.code(), id, whyMissing.detail())
              : new Problem(
                  ProblemCode.DEVICE_LOST,
                  id,
                  "the driver no longer answers for " + identity.key()));
    }
    List<Problem> problems = new ArrayList<>();
    if (lacksPorts()) {
      problems.add(
          new Problem(
              ProblemCode.NO_FABRIC_PORTS,
              id,
              "the card at " + identity.key() + " has Xe Link, but the driver lists no ports"));
    }
    List<String> offences = domains.offences();
    if (!offences.isEmpty()) {
      problems.add(
          new Problem(
              ProblemCode.CALL_SET_ASIDE,
              id,
              String.join("; ", offences) + "; that is tried again later, or on SIGHUP"));
    }
    return problems;
  }

  /** The bits of the domains to read at this tick. */
  int due(long tick) {
    if (pace.dozes() && energy != null) {
      // Work that comes with a job has come no sooner than it.
      interest.heldSince(id).ifPresent(energy::noteIdleUntil);
    }
    boolean details = interest.wantsDetails();
    int allowed = pace.allowedAt(tick, details && lacksDetails(tick));
    return (allowed & Domain.SLEEP.bit())
        | domains.ask(tick, allowed, details, pace.period().toNanos());
  }

  private boolean lacksDetails(long now) {
    return domains.lackDetails(now) && isUp();
  }

  boolean isRoused() {
    return pace.isRoused();
  }

  /** The bits of a read outside the schedule: none unless the last has been answered. */
  int dueForARegion(Set<String> ids) {
    TrackedDomain power = domains.get(Domain.POWER);
    boolean isDue =
        ids.contains(id)
            && !awaitsRegions
            && schedule.domains().contains(Domain.REGIONS)
            && power != null
            && power.isPulse()
            && power.newest().get(Reading.ENERGY, Part.CARD).isPresent();
    awaitsRegions |= isDue;
    return isDue ? Domain.REGIONS.bit() : 0;
  }

  boolean hasPort(String fabricId) {
    TrackedDomain fabric = domains.get(Domain.FABRIC);
    return fabric != null
        && Sample.allOf(Reading.PORT_ID, fabric.newest().samples()).stream()
            .anyMatch(port -> fabricId.equals(port.text()));
  }

  void accept(List<DomainSamples> answers, Predicate<String> portMayBeGivenAway) {
    // Only between a dozing card's rounds is it asked whether it sleeps.
    boolean isOfARound = true;
    for (DomainSamples answer : answers) {
      isOfARound &= answer.domain() != Domain.SLEEP;
    }
    for (DomainSamples raw : answers) {
      TrackedDomain tracked = domains.get(raw.domain());
      if (raw.domain().cadence() == 1) {
        pace.noteAnswer(raw.nanos(), isOfARound && tracked != null);
      }
      if (raw.domain() == Domain.REGIONS && energy != null) {
        awaitsRegions = false;
        energy.noteBetween(raw);
      } else if (raw.domain() == Domain.SLEEP && raw.otherwise() == Reason.ASLEEP) {
        accept(asleep(raw.nanos()), portMayBeGivenAway);
      } else if (tracked != null && energy != null) {
        if (isOfARound) {
          sampledAt = Instant.now();

        } else if (Idleness.showsNoWork(raw)) {
          staysIdleUntil(raw.nanos(), energy);
        }
        int tiles = identity.tiles().size();
        double fresh = pace.longestSeconds(tracked);
        DomainSamples samples =
            switch (raw.domain()) {
              case POWER -> energy.account(raw, tiles, identity.ratedWatts(), fresh);
              case ENGINES -> withTheProcessesLoad(raw);
              case RAS -> errors.total(raw, tiles);
              case FABRIC -> links.judge(raw, portMayBeGivenAway);
              default -> counters.rebase(raw);
            };
        tracked.accept(
            samples,
            Math.max(
                pace.period().toNanos(), raw.domain().periodNanos(schedule.interval().toNanos())));
        if (raw.domain() == Domain.POWER && raw.otherwise() == Reason.ASLEEP) {
          energy.totals().sleep(raw.nanos(), !identity.needsNoEnergyCounter(), fresh);
        }
        energy.totals().learn(samples, tiles, fresh);
        learnFrom(samples, energy);
      }
    }
  }

  /**
   * A dozing card has gone on as before, so that what its next round finds is of the time since.
   */
  private void staysIdleUntil(long nanos, EnergyAccount account) {
    account.noteIdleUntil(nanos);
    TrackedDomain clocks = domains.get(Domain.FREQUENCY);
    if (clocks != null) {
      DomainSamples last = clocks.newest();
      account
          .totals()
          .learn(
              new DomainSamples(last.domain(), nanos, last.samples(), last.otherwise()),
              identity.tiles().size(),
              pace.longestSeconds(clocks));
    }
  }

  /** What the readings of each period would answer, so that the sleep counts from now. */
  private static List<DomainSamples> asleep(long nanos) {
    return Domain.SCHEDULED.stream()
        .filter(domain -> domain.cadence() == 1)
        .map(domain -> new DomainSamples(domain, nanos, List.of(), Reason.ASLEEP))
        .toList();
  }

  /** Where the engines' own counters are forbidden. */
  private DomainSamples withTheProcessesLoad(DomainSamples engines) {
    TrackedDomain processes = domains.get(Domain.PROCESSES);
    if (engines.otherwise() != Reason.FORBIDDEN
        || !engines.samples().isEmpty()
        || processes == null
        || processes.overdueNanos(engines.nanos()) > 0) {
      return engines;
    }
    Sample load = processes.newest().get(Reading.PROCESSES_UTILIZATION, Part.CARD);
    Sample own =
        load.isPresent()
            ? load.as(Reading.UTILIZATION, Part.CARD)
            : Sample.absent(Reading.UTILIZATION, Part.CARD, Reason.FORBIDDEN);
    return new DomainSamples(Domain.ENGINES, engines.nanos(), List.of(own), Reason.FORBIDDEN);
  }

  private void learnFrom(DomainSamples samples, EnergyAccount account) {
    switch (samples.domain()) {
      case MEMORY -> rememberMemory(samples);
      case LIMITS -> account.noteLimit(samples.get(Reading.POWER_LIMIT, Part.CARD).number());
      // A suspended card keeps the normal period: it is not read anyway, and its waking must show.
      case ENGINES -> {
        idleness.learn(samples);

        account.noteUtilization(samples.get(Reading.UTILIZATION, Part.CARD).number());
      }
      case RAS -> recentErrors.learn(samples, account.totals());
      case STATE, MEMORY_HEALTH -> faults.learn(samples);
      default -> {}
    }
  }

  private void rememberMemory(DomainSamples samples) {
    for (Sample fitted : Sample.allOf(Reading.MEMORY_PHYSICAL, samples.samples())) {
      String type = samples.get(Reading.MEMORY_TYPE, fitted.part()).text();
      DeviceFacts.Fitted known = memory.get(fitted.part().tile());
      long bytes = (long) fitted.number();
      if (fitted.isPresent()
          && type != null
          && (known == null || known.bytes() != bytes || !known.type().equals(type))) {
        memory.put(fitted.part().tile(), new DeviceFacts.Fitted(type, bytes));
        facts = null;
      }
    }
  }

  DeviceSnapshot snapshot(long now) {
    boolean up = isUp();
    long overdue = Math.max(domains.overdueNanos(now), pace.overdueNanos(now));
    List<DomainSamples> all = domains.shown(now, up, overdue > 0);
    if (up) {
      all.replaceAll(faults::apply);
    } else if (whyMissing != null && whyMissing.code() == ProblemCode.OLD_LOADER) {
      Sample cause = Sample.of(Reading.NEEDS_NEWER_LOADER, Part.CARD, 1);
      all.set(
          Domain.ALL.indexOf(Domain.STATE),
          new DomainSamples(Domain.STATE, now, List.of(cause), Reason.LOST));
    }
    if (energy != null) {
      int ras = Domain.ALL.indexOf(Domain.RAS);
      all.set(ras, recentErrors.addTo(all.get(ras), energy.totals(), now));
    }
    if (facts == null || facts.up() != up) {
      facts = new DeviceFacts(id, identity, up, Map.copyOf(memory));
    }
    return new DeviceSnapshot(
        facts,
        sampledAt,
        pace.period(),
        pace.rest(lacksDetails(now)),
        new DeviceReadings(all),
        overdue,
        energy == null ? Map.of() : energy.totals().byTile());
  }
}
