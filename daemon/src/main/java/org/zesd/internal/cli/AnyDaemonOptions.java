package org.zesd.internal.cli;

import java.nio.file.Files;
import org.jspecify.annotations.Nullable;
import org.zesd.internal.client.Client;
import org.zesd.internal.client.PrivateDaemon;
import org.zesd.internal.os.RunFolder;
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
    // The service's socket saves starting the helper.
    boolean hasOne = usual.isNamed() || Files.exists(RunFolder.SYSTEM.resolve(RunFolder.SOCKET));
    return simulate == null && hasOne ? usual : PrivateDaemon.join(simulate).orElse(usual);
  }
}
