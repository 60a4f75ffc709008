package org.zesd.internal.cli.energy;

import java.io.PrintStream;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.os.Failure;
import picocli.CommandLine.Option;

/** Where a report goes, and in which form. */
final class ReportOutput {
  @Option(
      names = "--output",
      paramLabel = "FILE",
      description = "Write the report to this file, as JSON. %%h is the host name.")
  private @Nullable Path file;

  @Option(names = "--json", description = "Print the report as JSON.")
  private boolean json;

  /** A report that cannot be stored is printed, since it cannot be measured again. */
  void deliver(PrintStream stream, byte[] document, Supplier<String> text) {
    if (file != null) {
      try {
        HostPath.write(file, document);
      } catch (Failure unwritable) {
        stream.writeBytes(document);
        stream.flush();
        throw unwritable;
      }
    }
    if (json) {
      stream.writeBytes(document);
    } else if (file == null) {
      stream.print(text.get());
    }
    stream.flush();
  }

  void store(byte[] document) {
    if (file != null) {
      HostPath.write(file, document);
    }
  }
}
