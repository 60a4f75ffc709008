package org.zesd.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.Failure;
import org.zesd.internal.RunFolder;
import org.zesd.internal.SecretFile;
import org.zesd.internal.Text;
import org.zesd.internal.json.Json;
import picocli.CommandLine.Option;

/** Finds the daemon and asks it. */
final class Client {
  private static final Duration LIMIT = Duration.ofSeconds(10);

  @Option(
      names = "--socket",
      paramLabel = "PATH",
      description = "The daemon's socket (ZESD_SOCKET). Default: look in the usual run folders.")
  private @Nullable Path socket;

  @Option(
      names = "--url",
      paramLabel = "URL",
      description = "The daemon's TCP address, such as http://127.0.0.1:19836 (ZESD_URL).")
  private @Nullable String url;

  @Option(
      names = "--token-file",
      paramLabel = "FILE",
      description = "The token for --url (ZESD_TOKEN_FILE).")
  private @Nullable Path tokenFile;

  private @Nullable String token;

  static Client of(Path socket) {
    Client client = new Client();
    client.socket = socket;
    return client;
  }

  static void noteIfSimulated(Json reply) {
    if (reply.get("simulated").isTrue()) {
      System.out.println("These devices are simulated.");
    }
  }

  void print(String path) {
    System.out.writeBytes(get(path));
    System.out.flush();
  }

  Json json(String path) {
    try {
      return Json.parse(get(path));
    } catch (IOException e) {
      throw new Failure("cannot read the reply to " + path, e);
    }
  }

  private byte[] get(String path) {
    HttpReply reply = ask(path, LIMIT);
    if (reply.status() != 200) {
      throw new Failure(reply.problem());
    }
    return reply.body().getBytes(UTF_8);
  }

  /** The daemon's answer, whatever its status. It is a failure if there is none. */
  HttpReply ask(String path, Duration limit) {
    String base = base();
    return base != null ? overTcp(base, path, limit) : overSocket(path, limit);
  }

  boolean usesTcp() {
    return base() != null;
  }

  private @Nullable String base() {
    return url != null || socket != null ? url : variable("ZESD_URL");
  }

  private HttpReply overTcp(String base, String path, Duration limit) {
    try {
      return HttpReply.fromUrl(base.replaceFirst("/+$", "") + path, token(), limit);
    } catch (IOException e) {
      throw new Failure(
          "no daemon answers at "
              + base
              + " ("
              + Text.cause(e)
              + "); check the URL, and the daemon's --listen");
    }
  }

  /** Read once, since the file may be a pipe. */
  private @Nullable String token() {
    String file = tokenFile != null ? tokenFile.toString() : variable("ZESD_TOKEN_FILE");
    if (token == null && file != null) {
      token = SecretFile.token(Path.of(file));
    }
    return token;
  }

  private HttpReply overSocket(String path, Duration limit) {
    List<String> failures = new ArrayList<>();
    for (Path candidate : sockets()) {
      try {
        return HttpReply.fromSocket(candidate, path, limit);
      } catch (IOException e) {
        failures.add(candidate + " (" + Text.cause(e) + ")");
      }
    }
    throw new Failure(
        "no daemon answers at "
            + String.join(" or ", failures)
            + (failures.toString().contains("ermission denied")
                ? "; join the group that the daemon's --socket-group names"
                : "; start one with systemctl start zesd or zesd serve, or pass --socket"));
  }

  private List<Path> sockets() {
    if (socket != null) {
      return List.of(socket);
    }
    String named = variable("ZESD_SOCKET");
    String runFolder = variable("ZESD_RUN_DIR");
    if (named != null) {
      return List.of(Path.of(named));
    } else if (runFolder != null) {
      return List.of(Path.of(runFolder, RunFolder.SOCKET));
    }
    return Stream.of(RunFolder.ofThisUser(), RunFolder.SYSTEM)
        .distinct()
        .filter(Client::isTrusted)
        .map(folder -> folder.resolve(RunFolder.SOCKET))
        .toList();
  }

  /** Anyone can make a folder with our name in /tmp. */
  private static boolean isTrusted(Path folder) {
    try {
      return folder.equals(RunFolder.SYSTEM) || RunFolder.isOurs(folder);
    } catch (IOException e) {
      return false;
    }
  }

  static @Nullable String variable(String name) {
    String value = System.getenv(name);
    return value == null || value.isEmpty() ? null : value;
  }
}
