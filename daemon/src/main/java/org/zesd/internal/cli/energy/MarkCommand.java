package org.zesd.internal.cli.energy;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.cli.ClientOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = "Note the energy totals now, for zesd since.",
    footer = {"", "Example: zesd mark --output start.%%h.json"})
public final class MarkCommand implements Runnable {
  @Mixin private Selection selection;

  @Option(
      names = "--output",
      paramLabel = "FILE",
      description = "Write the mark to this file, not to stdout. %%h is the host name.")
  private @Nullable Path file;

  @Option(names = "--json", description = "Changes nothing: a mark is always JSON.")
  boolean json;

  @Mixin private ClientOptions client;

  @Override
  public void run() {
    if (file != null) {
      // If this fails, an earlier mark there must not pass for it.
      HostPath.write(file, new byte[0]);
    }
    byte[] mark = EnergyQueries.start(client.get(), () -> "now", selection).toJson();
    if (file != null) {
      HostPath.write(file, mark);
    } else {
      System.out.writeBytes(mark);
    }
  }
}
