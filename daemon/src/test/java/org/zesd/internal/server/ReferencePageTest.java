package org.zesd.internal.server;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.zesd.Generated;
import org.zesd.internal.model.HealthReason;
import org.zesd.internal.model.ProblemCode;
import org.zesd.internal.os.Text;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The tables of the reference page come from their declarations. */
class ReferencePageTest {
  @Test
  void flags() throws IOException {
    assertTable(
        "Flag",
        CommandSpec.forAnnotatedObject(new ServeOptions()).options().stream()
            .filter(flag -> !flag.hidden())
            .sorted(Comparator.comparing(OptionSpec::longestName))
            .map(
                flag ->
                    List.of(
                        code(
                            flag.longestName()
                                + (flag.arity().max() == 0 ? "" : " " + flag.paramLabel())),
                        String.join(" ", flag.description()))));
  }

  @Test
  void problems() throws IOException {
    assertTable(
        "Code",
        Stream.of(ProblemCode.values())
            .map(
                problem ->
                    List.of(
                        code(Text.lower(problem)), problem.meaning(), sentence(problem.fix()))));
  }

  @Test
  void healthReasons() throws IOException {
    assertTable(
        "Reason",
        Stream.of(HealthReason.values())
            .map(
                reason ->
                    List.of(
                        code(Text.lower(reason)), Text.lower(reason.state()), reason.meaning())));
  }

  private static void assertTable(String firstColumn, Stream<List<String>> rows)
      throws IOException {
    Generated.assertPart(
        "docs/reference.md",
        "(?<=\\| " + firstColumn + " \\|.{1,80}\n\\|[-|]{1,40}\n)(?:\\|.*\n)*+",
        rows.map(ReferencePageTest::row).collect(joining()));
  }

  private static String row(List<String> cells) {
    return cells.stream()
        .map(cell -> cell.replace("|", "\\|"))
        .collect(joining(" | ", "| ", " |\n"));
  }

  private static String code(String text) {
    return "`" + text + "`";
  }

  private static String sentence(String advice) {
    return Character.toUpperCase(advice.charAt(0)) + advice.substring(1) + ".";
  }
}
