package org.zesd.internal.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.os.Failure;
import org.zesd.internal.os.Installation;
import org.zesd.internal.os.RunFolder;
import org.zesd.internal.os.Subprocess;

/** A daemon of the user's own, which lib/zesd-client starts for the commands in Java too. */
public final class PrivateDaemon {
  private static final int NOT_WANTED = 3;
  private static final Duration LIMIT = Duration.ofSeconds(90);

  private PrivateDaemon() {}

  /** Whether no other daemon is named, installed or running. */
  public static boolean isWanted() {
    return ask(List.of()).exitCode() == 0;
  }

  /** The one that this caller would join, if it is wanted and running. */
  public static Optional<Client> running() {
    Subprocess said = ask(List.of());
    return Optional.of(socketIn(said))
        .filter(socket -> said.exitCode() == 0 && socket.isAbsolute() && Files.exists(socket))
        .map(socket -> new Client(socket, null, null));
  }

  private static Path socketIn(Subprocess said) {
    return Path.of(said.output().toString(UTF_8), RunFolder.SOCKET);
  }

  /** Empty if it is not wanted. It lasts as long as this process. */
  public static Optional<Client> join(@Nullable String simulatedNode) {
    String pid = Long.toString(ProcessHandle.current().pid());
    List<String> arguments = simulatedNode == null ? List.of(pid) : List.of(pid, simulatedNode);
    Subprocess said = ask(arguments);
    if (said.exitCode() == NOT_WANTED) {
      return Optional.empty();
    } else if (said.exitCode() != 0) {
      throw new Failure(said.firstErrorLine().replaceFirst("^zesd: ", ""));
    } else if (!said.firstErrorLine().isEmpty()) {
      System.err.println(said.firstErrorLine());
    }
    return Optional.of(new Client(socketIn(said), null, null).revivingWith(() -> ask(arguments)));
  }

  private static Subprocess ask(List<String> arguments) {
    Path program = Installation.file("lib/zesd-client");
    ProcessBuilder command = new ProcessBuilder(program.toString(), "-", "private");
    command.command().addAll(arguments);
    try {
      return Subprocess.run(command, LIMIT, 4096);
    } catch (IOException e) {
      throw new Failure("cannot run " + program, e);
    }
  }
}
