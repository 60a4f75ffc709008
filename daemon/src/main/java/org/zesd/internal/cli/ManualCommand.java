package org.zesd.internal.cli;

import org.zesd.internal.os.Installation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Writes roff from the same declarations as {@code --help}, so that the two cannot differ. */
@Command(
    description = "Print the man page.",
    footer = {"", "The packages install it.", "Example: zesd manual | man -l -"})
final class ManualCommand implements Runnable {
  private static final String EXAMPLE = "Example: ";

  private final StringBuilder page = new StringBuilder();

  @Override
  public void run() {
    CommandSpec zesd = Main.withEveryCommand().getCommandSpec();
    request(".TH ZESD 1 \"\" \"zesd " + Installation.version() + "\"\n.nh\n.ad l\n.SH NAME");
    request("zesd \\- topology and live readings of a node's Intel GPUs\n.SH SYNOPSIS");
    request("\\fBzesd\\fR [\\fICOMMAND\\fR] [\\fIOPTION\\fR]...\n.SH DESCRIPTION");
    describe(zesd);
    request(".SH COMMANDS");
    zesd.subcommands().values().forEach(command -> command(command.getCommandSpec()));
    request(".SH EXIT STATUS");
    text("0 for success, 1 for failure and 2 for wrong usage.");
    request(".SH FILES");
    item("/run/zesd/zesd.sock", "The HTTP API, which /openapi.yaml describes.");
    item("/run/zesd/topology.xml", "The node, for HWLOC_XMLFILE.");
    System.out.print(page);
  }

  private void command(CommandSpec command) {
    request(".SS " + command.qualifiedName());
    describe(command);
    for (ArgSpec argument : command.args()) {
      if (!argument.hidden()
          && !argument.inherited()
          && !(argument instanceof OptionSpec option
              && (option.usageHelp() || option.versionHelp()))) {
        String name = argument instanceof OptionSpec option ? option.longestName() + " " : "";
        item(
            name + (argument.arity().max() > 0 ? argument.paramLabel() : ""),
            String.join(" ", argument.description()));
      }
    }
  }

  private void describe(CommandSpec command) {
    text(String.join(" ", command.usageMessage().description()));
    for (String line : command.usageMessage().footer()) {
      if (line.startsWith(EXAMPLE)) {
        request(".PP\nExample:\n.B " + escape(line.substring(EXAMPLE.length())));
      } else if (!line.isEmpty()) {
        text(line);
      }
    }
  }

  private void item(String name, String meaning) {
    request(".TP\n.B " + escape(name.strip()));
    text(meaning);
  }

  private void text(String text) {
    request("\\&" + escape(text));
  }

  private void request(String roff) {
    page.append(roff).append('\n');
  }

  private static String escape(String text) {
    return text.replace("%%", "%").replace("\\", "\\e").replace("-", "\\-").replace("\"", "\\(dq");
  }
}
