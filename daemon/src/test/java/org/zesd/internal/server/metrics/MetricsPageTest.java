package org.zesd.internal.server.metrics;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.zesd.Generated;
import org.zesd.internal.os.Text;

/** The table of device metrics comes from their declarations. */
class MetricsPageTest {
  @Test
  void listsEveryDeviceFamilyAsItIsDeclared() throws IOException {
    Generated.assertPart(
        "docs/metrics.md",
        "(?m)(?:^\\| `ze_.*\n)++",
        Family.all().stream().map(MetricsPageTest::row).collect(joining()));
  }

  private static String row(Family family) {
    String labels = family.labels().stream().map(label -> "`" + label + "`").collect(joining(", "));
    return "| `%s` | %s | %s | %s |\n"
        .formatted(family.seriesName(), Text.lower(family.level()), labels, family.help());
  }
}
