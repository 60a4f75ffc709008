package org.zesd.internal.probe.kernel;

import com.sun.jna.Memory;
import com.sun.jna.Native;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.zesd.internal.model.readings.Reason;

/**
 * The two questions that go to the kernel driver past Sysman. The node is open only for the moment
 * of each, as in Intel's driver, so that the card can suspend and be reset.
 */
public final class RenderNode {
  private static final int O_RDWR_CLOEXEC = 0x80002;
  private static final int EAGAIN = 11;
  private static final int ENODEV = 19;
  private static final int EINVAL = 22;
  private static final int ECANCELED = 125;

  // From the kernel's drm.h, xe_drm.h and i915_drm.h.
  private static final long VERSION = 0xc0406400L;
  private static final long XE_QUERY = 0xc0286440L;
  private static final long I915_QUERY = 0xc0106479L;
  private static final int XE_MEMORY_REGIONS = 1;
  private static final int I915_MEMORY_REGIONS = 4;
  private static final int REGION_BYTES = 88;
  private static final int DEVICE_MEMORY = 1;

  /** Where the buffer has i915's query item, and the answer of either driver. */
  private static final int ITEM = 16;

  private static final int ANSWER = 64;
  private static final int MAX_REGIONS = 16;
  private static final int MAX_ANSWER_BYTES = 16 + MAX_REGIONS * REGION_BYTES;

  /** The memory of one tile. */
  public record Region(long sizeBytes, long freeBytes) {}

  /** The kernel refused. */
  public static final class RefusedException extends Exception {
    private final int errno;

    RefusedException(int errno) {
      super(null, null, false, false);
      this.errno = errno;
    }

    /** Whether this kernel lacks the query. */
    public boolean isUnknownQuery() {
      return errno == EINVAL;
    }

    public Reason reason() {
      return errno == ENODEV ? Reason.LOST : Reason.FAILED;
    }
  }

  private final String path;
  private final String driver;
  private final Memory buffer = new Memory(ANSWER + MAX_ANSWER_BYTES);

  public RenderNode(Path path, String driver) {
    this.path = path.toString();
    this.driver = driver;
  }

  /** xe cancels every call on a card that it has given up. Sysman hears of that only by event. */
  public boolean isWedged() {
    if (!driver.equals("xe")) {
      return false;
    }
    try {
      int node = open();
      try {
        ask(node, VERSION);
        return false;
      } finally {
        Libc.close(node);
      }
    } catch (RefusedException e) {
      return e.errno == ECANCELED;
    }
  }

  public boolean knowsMemory() {
    return driver.equals("xe") || driver.equals("i915");
  }

  /** The figures that Sysman passes on, in the order of the tiles. */
  public List<Region> memory() throws RefusedException {
    boolean xe = driver.equals("xe");
    int node = open();
    try {
      if (xe) {
        askXeForMemory(node);
      } else {
        askI915ForMemory(node);
      }
    } finally {
      Libc.close(node);
    }
    List<Region> regions = new ArrayList<>();
    for (long i = 0; i < Math.min(buffer.getInt(ANSWER), MAX_REGIONS); i++) {
      long region = ANSWER + (xe ? 8 : 16) + i * REGION_BYTES;
      long size = buffer.getLong(region + 8);
      long usedOrFree = buffer.getLong(region + 16);
      if (buffer.getShort(region) == DEVICE_MEMORY) {
        regions.add(new Region(size, xe ? size - usedOrFree : usedOrFree));
      }
    }
    return regions;
  }

  /** xe wants the exact size of the answer, which a first call without one gives. */
  private void askXeForMemory(int node) throws RefusedException {
    buffer.setInt(8, XE_MEMORY_REGIONS);
    ask(node, XE_QUERY);
    if (buffer.getInt(12) > MAX_ANSWER_BYTES) {
      throw new RefusedException(EINVAL);
    }
    buffer.setPointer(16, buffer.share(ANSWER));
    ask(node, XE_QUERY);
  }

  private void askI915ForMemory(int node) throws RefusedException {
    buffer.setInt(0, 1);
    buffer.setPointer(8, buffer.share(ITEM));
    buffer.setLong(ITEM, I915_MEMORY_REGIONS);
    buffer.setInt(ITEM + 8, MAX_ANSWER_BYTES);
    buffer.setPointer(ITEM + 16, buffer.share(ANSWER));
    ask(node, I915_QUERY);
    // An item reports its own failure, as a negative length.
    if (buffer.getInt(ITEM + 8) < 0) {
      throw new RefusedException(-buffer.getInt(ITEM + 8));
    }
  }

  private int open() throws RefusedException {
    buffer.clear();
    int node = Libc.open(path, O_RDWR_CLOEXEC);
    if (node < 0) {
      throw new RefusedException(Native.getLastError());
    }
    return node;
  }

  private void ask(int node, long request) throws RefusedException {
    while (Libc.ioctl(node, request, buffer) != 0) {
      int errno = Native.getLastError();
      if (errno != Libc.EINTR && errno != EAGAIN) {
        throw new RefusedException(errno);
      }
    }
  }
}
