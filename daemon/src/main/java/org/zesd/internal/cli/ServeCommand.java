package org.zesd.internal.cli;

import java.util.concurrent.Callable;
import org.zesd.internal.server.Daemon;
import org.zesd.internal.server.ServeOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    description = "Run the daemon.",
    footer = {
      "",
      "Every flag is also a variable: --host-xml is ZESD_HOST_XML.",
      "Example: zesd serve --simulate aurora"
    })
final class ServeCommand implements Callable<Integer> {
  @Mixin private ServeOptions options;

  @Override
  public Integer call() throws InterruptedException {
    Daemon.start(options);
    Thread.currentThread().join();
    return 0;
  }
}
