package org.zesd.internal.cli;

import org.zesd.internal.client.Processes;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = "List the processes that use the GPUs: your own, or all for root.",
    footer = {"", "Example: sudo zesd ps"})
final class PsCommand implements Runnable {
  @Mixin private ClientOptions client;

  @Option(names = "--json", description = "Print the daemon's JSON.")
  private boolean json;

  @Override
  public void run() {
    if (json) {
      client.print("/v1/processes");
      return;
    }
    Processes reply = client.get().processes();
    new ProcessTable().lines(reply).forEach(System.out::println);
    ClientOptions.noteIfSimulated(reply.simulated());
  }
}
