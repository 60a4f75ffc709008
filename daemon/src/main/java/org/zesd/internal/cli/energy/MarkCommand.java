package org.zesd.internal.cli.energy;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.cli.NativeCommand;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = "Note the energy totals now, for zesd since.",
    footer = {"", "Example: zesd mark --output start.%%h.json"})
public final class MarkCommand extends NativeCommand {
  @Mixin DeviceOption devices;

  @Option(
      names = "--output",
      paramLabel = "FILE",
      description =
          "Write the mark to this file, not to stdout. %%h is the host name, %%r the rank.")
  @Nullable Path file;

  @Option(names = "--json", description = "Changes nothing: a mark is always JSON.")
  boolean json;
}
