package org.zesd.internal.cli.energy;

import org.zesd.internal.cli.ClientOptions;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/**
 * A command that lib/zesd-client carries out, so that no rank starts a JVM. Java has only its help,
 * its completion, and the words for wrong usage.
 */
abstract class NativeCommand implements Runnable {
  @Spec private CommandSpec spec;
  @Mixin ClientOptions client;

  String whatIsWrong() {
    return "cannot understand these arguments";
  }

  @Override
  public void run() {
    throw new ParameterException(spec.commandLine(), whatIsWrong());
  }
}
