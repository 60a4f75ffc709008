package org.zesd.internal.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
    description = "Print the completion script for bash and zsh.",
    footer = {"", "The packages install it.", "Example: source <(zesd completion)"})
final class CompletionCommand implements Runnable {
  @Override
  public void run() {
    System.out.print(AutoComplete.bash("zesd", Main.withEveryCommand()));
  }
}
