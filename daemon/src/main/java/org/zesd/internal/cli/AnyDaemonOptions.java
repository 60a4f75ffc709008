package org.zesd.internal.cli;

import org.jspecify.annotations.Nullable;
import org.zesd.internal.client.Client;
import org.zesd.internal.client.PrivateDaemon;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The flags of a command that starts a private daemon where there is no other. */
public final class AnyDaemonOptions extends ClientOptions {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec spec;

  @Option(
      names = "--simulate",
      paramLabel = "NODE",
      description =
          "Use a private daemon on a simulated node: aurora, arc, laptop, or a node file.")
  private @Nullable String simulate;

  void requireOneDaemon() {
    if (simulate != null && namesADaemon()) {
      throw new ParameterException(spec.commandLine(), "--simulate excludes --socket and --url");
    }
  }

  @Override
  Client choose(Client usual) {
    requireOneDaemon();
    return simulate == null && isThere(usual) ? usual : PrivateDaemon.join(simulate).orElse(usual);
  }
}
