package org.zesd.internal.server.metrics;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import org.junit.jupiter.api.Test;
import org.zesd.internal.os.Text;

/** The reference page is the declarations. {@code -Dzesd.rewrite} brings it up to date. */
class MetricsPageTest {
  private static final Path PAGE = Path.of(System.getProperty("zesd.checkout"), "docs/metrics.md");

  @Test
  void listsEveryDeviceFamilyAsItIsDeclared() throws IOException {
    String rows = Family.all().stream().map(MetricsPageTest::row).collect(joining());
    String page = Files.readString(PAGE);
    String expected = page.replaceFirst("(?m)(?:^\\| `ze_.*\n)++", Matcher.quoteReplacement(rows));
    if (Boolean.getBoolean("zesd.rewrite")) {
      Files.writeString(PAGE, expected);
    }

    assertThat(PAGE).content().contains(rows).isEqualTo(expected);
  }

  private static String row(Family family) {
    String labels = family.labels().stream().map(label -> "`" + label + "`").collect(joining(", "));
    return "| `%s` | %s | %s | %s |\n"
        .formatted(family.seriesName(), Text.lower(family.level()), labels, family.help());
  }
}
