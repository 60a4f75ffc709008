package org.zesd.internal.server.history;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.model.DeviceSnapshot;
import org.zesd.internal.model.Problem;
import org.zesd.internal.model.ProblemCode;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.Target;
import org.zesd.internal.os.DataFolder;
import org.zesd.internal.os.Sysfs;
import org.zesd.internal.os.Text;
import org.zesd.internal.server.sampler.ReadingHistory;

/** Keeps the cards' files up to date, on a thread of its own. A fault in it costs only history. */
public final class Archive implements AutoCloseable {
  public static final Duration KEPT = Duration.ofMinutes(CardFile.MINUTES);

  /** A smaller difference between the two clocks is no step. */
  private static final long STEP_MILLIS = 5000;

  private static final Duration LONGEST_CLOSE = Duration.ofMillis(700);
  private static final Duration LONGEST_SAVE = Duration.ofSeconds(30);

  /** So that a daemon that keeps crashing leaves something. */
  private static final Duration FIRST_SAVE = Duration.ofSeconds(15);

  /** An address or a UUID, and so no copy that somebody has made. */
  private static final String KEY = "[0-9a-f]{4,8}:[0-9a-f]{2}:[0-9a-f]{2}[.][0-7]|[0-9a-f-]{36}";

  /** All below but the troubles belongs to its thread. */
  final Disk disk = new Disk();

  private final DataFolder folder;
  private final ReadingHistory heap;
  private final Supplier<Snapshot> newest;
  private final Consumer<String> report;
  private final Map<String, CardWriter> writers = new HashMap<>();
  private final Map<Path, CardFile> files = new HashMap<>();
  private final Set<Path> reportedAsDamaged = new HashSet<>();
  private long checkedPoints = 1;
  private boolean hasReportedAStepBetweenRuns;
  private volatile @Nullable Problem writeTrouble;
  private volatile @Nullable Problem saveTrouble;

  /** {@code report} is told in words of each loss of history. */
  public Archive(
      DataFolder folder, ReadingHistory heap, Supplier<Snapshot> newest, Consumer<String> report) {
    this.folder = folder;
    this.heap = heap;
    this.newest = newest;
    this.report = report;
  }

  public void start() {
    disk.repeat(FIRST_SAVE, Past.MINUTE, this::save);
  }

  /** Once it returns true, a power cut loses nothing from before. */
  boolean save() {
    try {
      catchUp();
      for (CardWriter writer : writers.values()) {
        writer.sync();
      }
      if (writeTrouble == null && newest.get().ready()) {
        removeOutdatedFiles(newest.get());
      }
      saveTrouble = null;
    } catch (IOException e) {
      saveTrouble = problem(Text.cause(e));
    } catch (RuntimeException e) {
      saveTrouble = problem("a fault in zesd, " + e);
    }
    return problems().isEmpty();
  }

  private void catchUp() {
    Snapshot node = newest.get();
    ReadingHistory.Span span = heap.span();
    reportClockSteps(span);
    Problem found = null;
    for (DeviceSnapshot device :
        span.from() < span.to() ? node.devices() : List.<DeviceSnapshot>of()) {
      try {
        catchUp(device, prefix(node) + device.identity().key(), span);
      } catch (IOException e) {
        found = problem(Text.cause(e));
      }
    }
    writeTrouble = found;
    for (CardFile file : files.values()) {
      if (file.hasDamagedRows() && reportedAsDamaged.add(file.path)) {
        report.accept(file.path + " has damaged rows, which are left as gaps");
      }
    }
  }

  private void catchUp(DeviceSnapshot device, String name, ReadingHistory.Span span)
      throws IOException {
    Path path = folder.claimed().resolve(name);
    List<String> ids = Target.all(List.of(device)).stream().map(Target::id).toList();
    CardFile file = open(path).orElse(null);
    if (file != null && file.parts < ids.size()) {
      setAside(path, "the card now has more tiles");
      file = null;
    }
    // A card that has never answered has no known number of tiles.
    if (file == null && device.sampledAt() != null) {
      file = CardFile.create(folder.draft(name), path, ids.size());
      files.put(path, file);
    }
    CardWriter writer = writers.get(name);
    if (file != null) {
      if (writer == null || !writer.file.equals(file)) {
        writer = new CardWriter(file, span.from(), heap.millis(span.from()));
        writers.put(name, writer);
        reportAStepBetweenRuns(writer.storedUntilMillis - heap.millis(span.to() - 1));
      }
      writer.catchUp(heap, ids, span);
    }
  }

  private Optional<CardFile> open(Path path) throws IOException {
    files.computeIfPresent(path, (same, file) -> file.isWhole() ? file : null);
    if (!files.containsKey(path) && Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS)) {
      try {
        files.put(path, CardFile.open(path));
      } catch (CardFile.Unreadable e) {
        setAside(path, Text.cause(e));
      }
    }
    return Optional.ofNullable(files.get(path));
  }

  private void setAside(Path path, String why) throws IOException {
    Path aside =
        Files.move(path, Path.of(path + ".unreadable"), StandardCopyOption.REPLACE_EXISTING);
    files.remove(path);
    report.accept("a card's history begins anew, since " + why + "; the old file is " + aside);
  }

  private void reportClockSteps(ReadingHistory.Span span) {
    for (long point = Math.max(checkedPoints, span.from() + 1); point < span.to(); point++) {
      long step =
          heap.millis(point)
              - heap.millis(point - 1)
              - (heap.nanos(point) - heap.nanos(point - 1)) / 1_000_000;
      if (step < -STEP_MILLIS) {
        reportAStepBack("by " + -step / 1000 + " s");
      } else if (step > STEP_MILLIS) {
        report.accept(
            "the node slept, or its clock was set on, for "
                + step / 1000
                + " s, which is a gap in the history");
      }
    }
    checkedPoints = span.to();
  }

  /** Each card's file shows the same step. One forward cannot be told from time spent off. */
  private void reportAStepBetweenRuns(long storedAheadMillis) {
    if (storedAheadMillis > STEP_MILLIS && !hasReportedAStepBetweenRuns) {
      hasReportedAStepBetweenRuns = true;
      reportAStepBack("by " + storedAheadMillis / 1000 + " s or more before zesd started");
    }
  }

  private void reportAStepBack(String how) {
    report.accept(
        "the clock was set back " + how + ", so the history of that time is written over");
  }

  private Problem problem(String cause) {
    return Problem.of(
        ProblemCode.HISTORY_NOT_SAVED,
        Text.printable("cannot write the history in " + folder.path() + ": " + cause));
  }

  /** Simulated cards must not take the place of real ones at their addresses. */
  private static String prefix(Snapshot node) {
    return node.probe().simulated() ? "simulated-history." : "history.";
  }

  /** The files by the address of their card, up to this second. Some cards may have gone. */
  Map<String, CardFile> files(Snapshot node) throws IOException {
    catchUp();
    Map<String, CardFile> byKey = new TreeMap<>();
    for (String key : storedKeys(node)) {
      open(folder.path().resolve(prefix(node) + key)).ifPresent(file -> byKey.put(key, file));
    }
    return byKey;
  }

  private List<String> storedKeys(Snapshot node) throws IOException {
    return Sysfs.list(folder.claimed()).stream()
        .filter(name -> name.startsWith(prefix(node)))
        .map(name -> name.substring(prefix(node).length()))
        .filter(key -> key.matches(KEY))
        .toList();
  }

  /** Those of cards that left over a week ago. */
  private void removeOutdatedFiles(Snapshot node) throws IOException {
    for (String key : storedKeys(node)) {
      Path file = folder.path().resolve(prefix(node) + key);
      if (node.devices().stream().noneMatch(device -> device.identity().key().equals(key))
          && node.sampledAt().toEpochMilli() - file.toFile().lastModified() > KEPT.toMillis()) {
        Files.deleteIfExists(file);
        writers.remove(prefix(node) + key);
      }
    }
  }

  public List<Problem> problems() {
    Problem known = writeTrouble != null ? writeTrouble : saveTrouble;
    return Stream.ofNullable(
            disk.hasHungFor(LONGEST_SAVE) ? problem("the disk does not answer") : known)
        .toList();
  }

  @Override
  public void close() throws IOException {
    disk.call(this::save, LONGEST_CLOSE);
  }
}
