package org.zesd.internal.server.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.zesd.internal.json.JsonWriter;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.SnapshotSink;
import org.zesd.internal.os.RunFolder;
import org.zesd.internal.os.Text;

/** The newest events, and their file. */
public final class EventLog implements SnapshotSink {
  private static final Logger LOG = LoggerFactory.getLogger(EventLog.class);
  private static final String FILE = "events";
  private static final int CAPACITY = 1000;

  private final RunFolder folder;
  private final Changes changes = new Changes();
  private final FloodGuard guard = new FloodGuard();
  private final Deque<Event> events = new ArrayDeque<>();
  private long lastId;

  private boolean isSaved = true;

  public EventLog(RunFolder folder) {
    this.folder = folder;
    try {
      for (String line : folder.storedText(FILE).lines().toList()) {
        keep(Event.parse(line.getBytes(UTF_8)));
      }
    } catch (IOException e) {
      LOG.warn("some earlier events are lost: {}", Text.printable(Text.cause(e)));
    }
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

  /** A fault that shows in one snapshot only is an event too. */
  @Override
  public int backlog() {
    return 16;
  }

  @Override
  public void accept(Snapshot snapshot) {
    for (Event found : guard.pass(changes.in(snapshot), snapshot.nanos())) {
      // Ids follow the clock, so that they also rise across a boot, which empties the run folder.
      Event event = found.logged(Math.max(lastId + 1, System.currentTimeMillis()), found.omitted());
      keep(event);
      isSaved = false;
      if (event.severity().equals("info")) {
        LOG.info("{}", event.line());
      } else {
        LOG.warn("{}", event.line());
      }
    }
    if (!isSaved || !folder.resolve(FILE).toFile().exists()) {
      save();
    }
  }

  private void save() {
    ByteArrayOutputStream lines = new ByteArrayOutputStream();
    all().forEach(event -> JsonWriter.document(lines, event::write));
    try {
      folder.store(FILE, lines.toByteArray());
      isSaved = true;
    } catch (IOException e) {
      // It is tried again at each sample, and the ledger beside it reports the problem.
    }
  }
}
