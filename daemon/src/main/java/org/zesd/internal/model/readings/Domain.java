package org.zesd.internal.model.readings;

import java.util.List;
import java.util.function.Predicate;

/** Readings that are taken together, and that fail together when they cannot be listed. */
public enum Domain {
  POWER("power", 1, Lane.DEVICE),
  MEMORY("memory", 1, Lane.DEVICE),
  ENGINES("engines", 1, Lane.DEVICE),
  FREQUENCY("frequency", 1, Lane.DEVICE),
  CLOCK_LIMITS("frequency", 5, Lane.DEVICE),
  TEMPERATURE("temperature", 5, Lane.DEVICE),
  FANS("fans", 5, Lane.DEVICE),
  PCIE("pcie", 5, Lane.DEVICE),
  FABRIC("fabric", 5, Lane.FABRIC),
  MEMORY_TRAFFIC("memory", 5, Lane.DEVICE),
  FABRIC_TRAFFIC("fabric", 5, Lane.FABRIC),
  PROCESSES("processes", 5, Lane.PROCESSES),
  LIMITS("power", 10, Lane.DEVICE),
  STATE("state", 10, Lane.FIRMWARE),
  MEMORY_HEALTH("memory", 10, Lane.FIRMWARE),
  FABRIC_ERRORS("fabric", 30, Lane.FABRIC),
  RAS("ras", 30, Lane.FIRMWARE),
  ECC("ecc", 60, Lane.FIRMWARE),
  FIRMWARE("firmware", 300, Lane.FIRMWARE),
  /**
   * The counters behind the totals. It has no turn, and is read when a measurement begins or ends.
   */
  REGIONS("regions", 1, Lane.DEVICE),
  /** No reading, but a look at whether a dozing card has been suspended. It has no turn either. */
  SLEEP("power", 1, Lane.DEVICE);

  public static final List<Domain> ALL = List.of(values());

  public static final List<Domain> SCHEDULED =
      ALL.stream().filter(domain -> domain != REGIONS && domain != SLEEP).toList();

  private static final long LONGEST_VITAL_PERIOD_NANOS = 5_000_000_000L;

  /** The domains of one lane are read in turn. A lane that hangs holds up no other. */
  public enum Lane {
    /** One for each device. They share a thread for as long as none is held up. */
    DEVICE,
    /** One for each device, for the calls that can end up waiting for its firmware. */
    FIRMWARE,
    /** One for each device, on a shared thread. A process or its card can block these reads. */
    PROCESSES,
    /** One for the node, since the driver can make only one Xe Link request at a time. */
    FABRIC
  }

  private final String flag;
  private final int cadence;
  private final Lane lane;

  Domain(String flag, int cadence, Lane lane) {
    this.flag = flag;
    this.cadence = cadence;
    this.lane = lane;
  }

  /** The bits of the domains that pass a test. */
  public static int bits(Predicate<Domain> test) {
    int bits = 0;
    for (Domain domain : ALL) {
      bits |= test.test(domain) ? domain.bit() : 0;
    }
    return bits;
  }

  public Lane lane() {
    return lane;
  }

  /** Its name in {@code --disable}. */
  public String flag() {
    return flag;
  }

  /** It is read once in this many sampling periods. Slow calls and slow facts are read rarely. */
  public int cadence() {
    return cadence;
  }

  /** Whether it moves slowly, and yet is among the first to show that a card is in trouble. */
  public boolean isVital() {
    return switch (this) {
      case CLOCK_LIMITS, TEMPERATURE, FANS, PCIE, FABRIC -> true;
      default -> false;
    };
  }

  /** Whether no total, verdict or history needs it, so that it rests until somebody asks. */
  public boolean isDetail() {
    return this == MEMORY_TRAFFIC || this == FABRIC_TRAFFIC;
  }

  public boolean isFrequent() {
    return cadence == 1 || isVital();
  }

  /** The time from one read to the next. A long interval does not make a vital one wait longer. */
  public long periodNanos(long intervalNanos) {
    long period = cadence * intervalNanos;
    return isVital()
        ? Math.max(1, Math.min(period, LONGEST_VITAL_PERIOD_NANOS) / intervalNanos) * intervalNanos
        : period;
  }

  @SuppressWarnings("EnumOrdinal") // The bits never leave one build.
  public int bit() {
    return 1 << ordinal();
  }
}
