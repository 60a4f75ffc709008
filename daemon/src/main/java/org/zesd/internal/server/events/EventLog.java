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
import org.zesd.internal.os.RunFolder;
import org.zesd.internal.os.Text;
import org.zesd.internal.server.sampler.SnapshotSink;

/** The newest events. They are found on the sampler's thread, so that none is missed. */
public final class EventLog implements SnapshotSink {
  private static final Logger LOG = LoggerFactory.getLogger(EventLog.class);
  private static final String FILE = "events";
  private static final int CAPACITY = 1000;

  private final RunFolder folder;
  private final Changes changes = new Changes();
  private final FloodGuard guard = new FloodGuard();
  private final Deque<Event> events = new ArrayDeque<>();
  private long lastId;
  private long lastWritten;
  private volatile boolean isSaved = true;

  public EventLog(RunFolder folder) {
    this.folder = folder;
    try {
      for (String line : folder.storedText(FILE).lines().toList()) {
        keep(Event.parse(line.getBytes(UTF_8)));
      }
    } catch (IOException e) {
      LOG.warn("some earlier events are lost: {}", Text.printable(Text.cause(e)));
    }
    lastWritten = lastId;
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

  @Override
  public boolean wants(Snapshot snapshot) {
    List<Event> passed = guard.pass(changes.in(snapshot), snapshot.nanos());
    // Ids follow the clock, so that they also rise across a boot, which empties the run folder.
    passed.forEach(
        event ->
            keep(event.logged(Math.max(lastId + 1, System.currentTimeMillis()), event.omitted())));
    return !passed.isEmpty() || !isSaved || !folder.resolve(FILE).toFile().exists();
  }

  @Override
  public void accept(Snapshot snapshot) {
    ByteArrayOutputStream lines = new ByteArrayOutputStream();
    for (Event event : all()) {
      JsonWriter.document(lines, event::write);
      if (event.id() > lastWritten) {
        lastWritten = event.id();
        if (event.severity().equals("info")) {
          LOG.info("{}", event.line());
        } else {
          LOG.warn("{}", event.line());
        }
      }
    }
    try {
      folder.store(FILE, lines.toByteArray());
      isSaved = true;
    } catch (IOException e) {
      // It is tried again at each sample, and the ledger beside it reports the problem.
      isSaved = false;
    }
  }
}
