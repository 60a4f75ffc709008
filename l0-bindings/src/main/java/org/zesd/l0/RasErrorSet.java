package org.zesd.l0;

import com.sun.jna.Pointer;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** The hardware errors of one severity. */
public final class RasErrorSet {
  private static final Struct PROPERTIES =
      Struct.typed("zes_ras_properties_t", 32, "ZES_STRUCTURE_TYPE_RAS_PROPERTIES", 0xf);
  private static final Struct.Member TYPE = PROPERTIES.member("type", 16, 4);
  private static final Struct.Member ON_TILE = PROPERTIES.member("onSubdevice", 20, 1);
  private static final Struct.Member TILE = PROPERTIES.member("subdeviceId", 24, 4);

  private static final Struct STATE =
      Struct.typed("zes_ras_state_t", 72, "ZES_STRUCTURE_TYPE_RAS_STATE", 0x22);
  private static final List<Struct.Member> COUNTS =
      IntStream.range(0, 7)
          .mapToObj(category -> STATE.member("category[" + category + "]", 16 + 8 * category, 8))
          .toList();

  private static final Enumeration TYPES =
      new Enumeration("ZES_RAS_ERROR_TYPE_").with(0, "CORRECTABLE", "UNCORRECTABLE");
  private static final Enumeration CATEGORIES =
      new Enumeration("ZES_RAS_ERROR_CAT_")
          .with(0, "RESET", "PROGRAMMING_ERRORS", "DRIVER_ERRORS", "COMPUTE_ERRORS")
          .with(4, "NON_COMPUTE_ERRORS", "CACHE_ERRORS", "DISPLAY_ERRORS");
  private static final int DO_NOT_CLEAR = 0;

  private static final Struct COUNTER = Struct.marked("zes_ras_state_exp_t", 16);
  private static final Struct.Member CATEGORY = COUNTER.member("category", 0, 4);
  private static final Struct.Member COUNT = COUNTER.member("errorCounter", 8, 8);
  private static final Enumeration ALL_CATEGORIES =
      new Enumeration("ZES_RAS_ERROR_CATEGORY_EXP_")
          .with(0, "RESET", "PROGRAMMING_ERRORS", "DRIVER_ERRORS", "COMPUTE_ERRORS")
          .with(4, "NON_COMPUTE_ERRORS", "CACHE_ERRORS", "DISPLAY_ERRORS", "MEMORY_ERRORS")
          .with(8, "SCALE_ERRORS", "L3FABRIC_ERRORS", "PCIE_ERRORS", "FABRIC_ERRORS")
          .with(12, "SOC_INTERNAL_ERRORS");

  private final Caller caller;
  private final Pointer handle;
  private final StructCopy properties;

  RasErrorSet(Caller caller, Pointer handle) throws LevelZeroException {
    this.caller = caller;
    this.handle = handle;
    this.properties = caller.read("zesRasGetProperties", handle, PROPERTIES);
  }

  public OptionalInt tile() {
    return properties.tile(ON_TILE, TILE);
  }

  /** {@code correctable}, {@code uncorrectable} or {@code unknown}. */
  public String severity() {
    return TYPES.nameOf(properties.integer(TYPE));
  }

  /**
   * By Level Zero's category name in lower case, such as {@code cache_errors}. It lacks the errors
   * between tiles, and in silence those of a source that fails: prefer {@link #detailedCounts}.
   */
  public Map<String, Long> counts() throws LevelZeroException {
    StructCopy state = caller.read("zesRasGetState", handle, DO_NOT_CLEAR, STATE);
    Map<String, Long> counts = new LinkedHashMap<>();
    for (int category = 0; category < COUNTS.size(); category++) {
      counts.put(CATEGORIES.nameOf(category), state.number(COUNTS.get(category)));
    }
    return counts;
  }

  /** Every category that the driver has. Older drivers and loaders lack this call. */
  public DetailedCounts detailedCounts() throws LevelZeroException {
    return new DetailedCounts(caller.readAll("zesRasGetStateExp", handle, COUNTER));
  }

  /**
   * The driver takes them from the kernel and from the firmware, and succeeds if either answers.
   */
  public static final class DetailedCounts {
    private final Map<String, Long> counts = new LinkedHashMap<>();
    private boolean whole = true;

    private DetailedCounts(List<StructCopy> counters) {
      for (StructCopy counter : counters) {
        int category = counter.integer(CATEGORY);
        if (category < 0) {
          whole = false;
        } else {
          counts.merge(ALL_CATEGORIES.nameOf(category), counter.number(COUNT), Long::sum);
        }
      }
    }

    /** Named as in {@link RasErrorSet#counts}, for the categories that answered. */
    public Map<String, Long> byCategory() {
      return Collections.unmodifiableMap(counts);
    }

    /** Whether every category answered. */
    public boolean isWhole() {
      return whole;
    }
  }
}
