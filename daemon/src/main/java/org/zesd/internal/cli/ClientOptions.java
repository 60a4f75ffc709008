package org.zesd.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.client.Client;
import org.zesd.internal.client.PrivateDaemon;
import org.zesd.internal.os.RunFolder;
import picocli.CommandLine.Option;

/** The flags that say where the daemon is. */
public class ClientOptions {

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

  private @Nullable Client client;

  /** Always the same one, since the token's file may be a pipe. */
  public Client get() {
    if (client == null) {
      client = choose(new Client(socket, url, tokenFile));
    }
    return client;
  }

  Client choose(Client usual) {
    return isThere(usual) ? usual : PrivateDaemon.running().orElse(usual);
  }

  /** Whether it is plain without the helper that no private daemon is wanted. */
  static boolean isThere(Client usual) {
    return usual.isNamed() || Files.exists(RunFolder.SYSTEM.resolve(RunFolder.SOCKET));
  }

  boolean namesADaemon() {
    return socket != null || url != null;
  }

  public static void noteIfSimulated(boolean simulated) {
    if (simulated) {
      System.out.println("These devices are simulated.");
    }
  }

  /** Prints a reply as it is. */
  public void print(String path) {
    System.out.writeBytes(get().get(path).body().getBytes(UTF_8));
    System.out.flush();
  }
}
