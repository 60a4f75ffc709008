package org.zesd.internal.server.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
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

/** The newest events, and their file. */
public final class EventLog implements SnapshotSink {
  private static final Logger LOG = LoggerFactory.getLogger(EventLog.class);
  private static final String FILE = "events";
  private static final int VERSION = 2;
  private static final int CAPACITY = 1000;

  private final DataFolder folder;
  private final Changes changes = new Changes();
  private final FloodGuard guard = new FloodGuard();
  private final Deque<Event> events = new ArrayDeque<>();
  private final Queue<String> losses = new ConcurrentLinkedQueue<>();
  private long lastId;

  public EventLog(DataFolder folder) {
    this.folder = folder;
    try {
      for (String line : folder.read(FILE, VERSION).lines()) {
        keep(Event.parse(line.getBytes(UTF_8)));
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
    long before = lastId;
    List<Changes.Change> all = changes.in(snapshot);
    for (String loss = losses.poll(); loss != null; loss = losses.poll()) {
      all.add(Changes.lossOfHistory(loss, snapshot));
    }
    for (Event found : guard.pass(all, snapshot.nanos())) {
      // Ids follow the clock, so that they also rise if the file is lost.
      Event event = found.logged(Math.max(lastId + 1, System.currentTimeMillis()), found.omitted());
      keep(event);

      if (event.severity().equals("info")) {
        LOG.info("{}", event.line());
      } else {
        LOG.warn("{}", event.line());
      }
    }
    if (lastId != before || folder.lacks(FILE)) {
      folder.store(
          FILE, VERSION, all().stream().map(event -> JsonWriter.document(event::write)).toList());
    }
  }
}
