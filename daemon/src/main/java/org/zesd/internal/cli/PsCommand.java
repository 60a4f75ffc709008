package org.zesd.internal.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    description = "List the processes that use the GPUs: your own, or all for root.",
    footer = {"", "Example: sudo zesd ps"})
final class PsCommand extends NativeCommand {
  @Option(names = "--json", description = "Print the daemon's JSON.")
  boolean json;
}
