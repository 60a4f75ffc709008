package org.zesd.internal.cli;

import java.util.Optional;
import java.util.concurrent.Callable;
import org.zesd.internal.server.Daemon;
import org.zesd.internal.server.ServeOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    description = "Run the daemon.",
    footer = {
      "",
      "Every flag is also a variable: --host-xml is ZESD_HOST_XML.",
      "Example: zesd serve --simulate aurora"
    })
final class ServeCommand implements Callable<Integer> {
  @Mixin private ServeOptions options;
  @Spec private CommandSpec spec;

  @Override
  public Integer call() throws InterruptedException {
    Optional<String> conflict = options.sampling.conflict();
    if (conflict.isPresent()) {
      throw new ParameterException(spec.commandLine(), conflict.get());
    }
    Daemon.start(options);
    Thread.currentThread().join();
    return 0;
  }
}
