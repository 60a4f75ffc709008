package org.zesd.internal.cli;

import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/**
 * A command that lib/zesd-client carries out, so that it starts no JVM. Java has only its help, its
 * completion, and the words for wrong usage.
 */
public abstract class NativeCommand implements Runnable {
  @Spec private CommandSpec spec;
  @Mixin private AnyDaemonOptions client;

  protected String whatIsWrong() {
    return "cannot understand these arguments";
  }

  @Override
  public void run() {
    client.requireOneDaemon();
    throw new ParameterException(spec.commandLine(), whatIsWrong());
  }
}
