package org.zesd.internal.cli.energy;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where a report goes, and in which form. */
final class ReportOptions {
  @Option(
      names = "--output",
      paramLabel = "FILE",
      description = "Write the report to this file, as JSON. %%h is the host name, %%r the rank.")
  @Nullable Path file;

  @Option(names = "--json", description = "Print the report as JSON.")
  boolean json;
}
