package org.zesd.internal.cli.top;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.zesd.internal.client.Client;
import org.zesd.internal.os.Subprocess;
import org.zesd.internal.os.Text;

/** The lines that the daemon makes for {@code zesd top} and for {@code zesd} alike. */
final class DaemonText {
  private final Client daemon;
  private final Map<String, String> users = new HashMap<>();

  DaemonText(Client daemon) {
    this.daemon = daemon;
  }

  List<String> notes() {
    return view("notes");
  }

  List<String> processes() {
    String names =
        view("users").stream()
            .map(uid -> uid + ":" + users.computeIfAbsent(uid, DaemonText::user))
            .collect(joining(","));
    return view("processes" + (names.isEmpty() ? "" : "&users=" + Client.pathPart(names)));
  }

  private List<String> view(String query) {
    return daemon.get("/v1/table?view=" + query).body().lines().map(Text::printable).toList();
  }

  /** Java cannot look a number up in the system's user database. */
  private static String user(String uid) {
    try {
      ProcessBuilder getent = new ProcessBuilder("getent", "passwd", "--", uid);
      String entry = Subprocess.run(getent, Duration.ofSeconds(2), 4096).output().toString(UTF_8);
      return entry.contains(":") ? entry.substring(0, entry.indexOf(':')) : uid;
    } catch (IOException e) {
      return uid;
    }
  }
}
