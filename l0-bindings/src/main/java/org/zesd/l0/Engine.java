package org.zesd.l0;

import com.sun.jna.Pointer;
import java.util.OptionalInt;

/** One engine, or an aggregate of several. */
public final class Engine {
  private static final Struct PROPERTIES =
      Struct.typed("zes_engine_properties_t", 32, "ZES_STRUCTURE_TYPE_ENGINE_PROPERTIES", 0x5);
  private static final Struct.Member TYPE = PROPERTIES.member("type", 16, 4);
  private static final Struct.Member ON_TILE = PROPERTIES.member("onSubdevice", 20, 1);
  private static final Struct.Member TILE = PROPERTIES.member("subdeviceId", 24, 4);

  private static final Struct STATS = Struct.plain("zes_engine_stats_t", 16);
  private static final Struct.Member ACTIVE = STATS.member("activeTime", 0, 8);
  private static final Struct.Member TIMESTAMP = STATS.member("timestamp", 8, 8);

  private static final Enumeration TYPES =
      new Enumeration("ZES_ENGINE_GROUP_")
          .with(0, "ALL", "COMPUTE_ALL", "MEDIA_ALL", "COPY_ALL", "COMPUTE_SINGLE", "RENDER_SINGLE")
          .with(
              6,
              "MEDIA_DECODE_SINGLE",
              "MEDIA_ENCODE_SINGLE",
              "COPY_SINGLE",
              "MEDIA_ENHANCEMENT_SINGLE")
          .with(12, "RENDER_ALL")
          .with(14, "MEDIA_CODEC_SINGLE");

  private final Caller caller;
  private final Pointer handle;
  private final StructCopy properties;

  Engine(Caller caller, Pointer handle) throws LevelZeroException {
    this.caller = caller;
    this.handle = handle;
    this.properties = caller.read("zesEngineGetProperties", handle, PROPERTIES);
  }

  public OptionalInt tile() {
    return properties.tile(ON_TILE, TILE);
  }

  /** Level Zero's name in lower case, such as {@code compute_all} or {@code copy_single}. */
  public String type() {
    return TYPES.nameOf(properties.integer(TYPE));
  }

  public Activity activity() throws LevelZeroException {
    return new Activity(caller.read("zesEngineGetActivity", handle, STATS));
  }

  /** Two counters in one unit, which depends on the kernel driver: use only their ratio. */
  public static final class Activity {
    private final StructCopy data;

    private Activity(StructCopy data) {
      this.data = data;
    }

    public long active() {
      return data.number(ACTIVE);
    }

    public long total() {
      return data.number(TIMESTAMP);
    }
  }
}
