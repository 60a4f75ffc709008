package org.zesd.internal.probe.readers;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.zesd.internal.os.SysfsFile;

/** Tells how long the GTs of an xe card have been out of C6, without keeping them out of it. */
final class IdleResidency {
  private final List<SysfsFile> idleMillis;
  private final long[] last;
  private long lastNanos;

  private IdleResidency(List<Path> files) {
    idleMillis = files.stream().map(SysfsFile::new).toList();
    last = new long[files.size()];
  }

  static Optional<IdleResidency> of(Card card) {
    List<Path> files =
        IntStream.range(0, Math.max(1, card.identity().tiles().size()))
            .mapToObj(card::gts)
            .flatMap(List::stream)
            .map(gt -> gt.resolve("gtidle/idle_residency_ms"))
            .toList();
    return !files.isEmpty() && files.stream().allMatch(Files::isReadable)
        ? Optional.of(new IdleResidency(files))
        : Optional.empty();
  }

  /** The largest share of the time since the last call that any GT was awake. */
  double awakeShare() {
    long now = System.nanoTime();
    double elapsedMillis = (double) (now - lastNanos) / 1e6;
    lastNanos = now;
    double leastIdleMillis = elapsedMillis;
    for (int gt = 0; gt < last.length; gt++) {
      long idle = idleMillis.get(gt).number().orElse(last[gt]);
      // The file counts whole milliseconds.
      leastIdleMillis = Math.min(leastIdleMillis, (double) (idle - last[gt] + 1));
      last[gt] = idle;
    }
    return 1 - leastIdleMillis / elapsedMillis;
  }
}
