package org.zesd.internal.server.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.SnapshotSink;
import org.zesd.internal.os.DataFolder;
import org.zesd.internal.os.Threads;

/** The newest events, and their file. */
public final class EventLog implements SnapshotSink, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(EventLog.class);
  private static final String FILE = "events";
  private static final int VERSION = 2;
  private static final int CAPACITY = 1000;
  private static final Duration LONGEST_CLOSE = Duration.ofMillis(700);

  private final DataFolder folder;
  private final Changes changes = new Changes();
  private final FloodGuard guard = new FloodGuard();
  private final Deque<Event> events = new ArrayDeque<>();
  private final Queue<String> losses = new ConcurrentLinkedQueue<>();

  /** Held while events are found and stored, which readers do not wait for. */
  private final Object writing = new Object();

  private long lastId;
  private boolean isOpen;
  private boolean isClosed;

  public EventLog(DataFolder folder) {
    this.folder = folder;
    try {
      DataFolder.Stored stored = folder.read(FILE, VERSION);
      for (String line : stored.lines()) {
        keep(Event.parse(line.getBytes(UTF_8)));
      }
      // Version 1 has no event for a stop.
      if (stored.version() > 1 && !events.isEmpty()) {
        changes.recallTheEnd(events.getLast());
      }
    } catch (IOException e) {
      LOG.warn("some earlier events are lost: {}", folder.setAside(FILE, e));
    }
    events.forEach(changes::recall);
  }

  /** The oldest first. */
  public synchronized List<Event> all() {
    return List.copyOf(events);
  }

  private synchronized void keep(Event event) {
    lastId = event.id();
    events.add(event);
    if (events.size() > CAPACITY) {
      events.remove();
    }
  }

  /** Any thread may call it. */
  public void noteLossOfHistory(String detail) {
    losses.add(detail);
  }

  /** A fault that shows in one snapshot only is an event too. */
  @Override
  public int backlog() {
    return 16;
  }

  @Override
  public void accept(Snapshot snapshot) {
    synchronized (writing) {
      if (!isClosed) {
        isOpen = true;
        List<Changes.Change> all = changes.in(snapshot);
        for (String loss = losses.poll(); loss != null; loss = losses.poll()) {
          all.add(Changes.lossOfHistory(loss, snapshot));
        }
        log(guard.pass(all, snapshot.nanos()));
      }
    }
  }

  /** A disk or a log that hangs must not hold up the stop. */
  @Override
  public void close() {
    try {
      Threads.start("last-event", this::noteTheStop).join(LONGEST_CLOSE.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** By its absence, the next daemon knows of a crash. */
  private void noteTheStop() {
    synchronized (writing) {
      if (isOpen) {
        log(List.of(Changes.stop()));
      }
      isClosed = true;
    }
  }

  private void log(List<Event> news) {
    for (Event found : news) {
      // Ids follow the clock, so that they also rise if the file is lost.
      keep(found.logged(Math.max(lastId + 1, System.currentTimeMillis()), found.omitted()));
    }
    if (!news.isEmpty() || folder.lacks(FILE)) {
      folder.store(
          FILE, VERSION, all().stream().map(event -> JsonWriter.document(event::write)).toList());
    }
    for (Event event : news) {
      if (event.severity().equals("info")) {
        LOG.info("{}", event.line());
      } else {
        LOG.warn("{}", event.line());
      }
    }
  }
}
