package org.zesd.internal.server.rest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.readings.Declaration;
import org.zesd.internal.os.DataFolder;
import org.zesd.internal.os.RunFolder;
import org.zesd.internal.server.books.JobAccounts;
import org.zesd.internal.server.energy.TotalsHistory;
import org.zesd.internal.server.events.EventLog;
import org.zesd.internal.server.http.Body;
import org.zesd.internal.server.http.Endpoint;
import org.zesd.internal.server.jobs.JobFolder;
import org.zesd.internal.server.metrics.OwnWork;
import org.zesd.internal.server.sampler.Published;

/** The OpenAPI file and the router have the same paths. */
class DescribedRoutesTest {
  @TempDir Path folder;

  @Test
  void noRouteIsMissingFromTheFile() throws IOException {
    assertThat(registered()).isNotEmpty().isSubsetOf(described());
  }

  @Test
  void theFileHasNoRouteThatIsNotServed() throws IOException {
    assertThat(described()).isNotEmpty().isSubsetOf(registered());
  }

  @Test
  void aRouteSharesNothingUnlessItSaysSoAndThenCannotAskWhoCalls() {
    assertThat(Route.of("/new", query -> Body.text("")).sharing()).isEqualTo(Route.Sharing.NONE);
    assertThatThrownBy(new Query(null, Snapshot.starting(), false)::uid)
        .hasMessageContaining("shared");
  }

  private List<String> registered() throws IOException {
    Duration second = Duration.ofSeconds(1);
    Presentation presentation =
        new Presentation(
            Declaration.Exposure.BASIC, false, false, false, second, null, folder, folder, folder);
    try (RunFolder run = RunFolder.claim(folder.resolve("run"), null)) {
      DataFolder data = new DataFolder(run.path(), run);
      JobFolder jobs = new JobFolder(folder, folder);
      JobAccounts accounts =
          new JobAccounts(
              run, data, jobs, folder, new TotalsHistory(Duration.ofSeconds(1)), domain -> {});
      return new Routes(
              new Published(Duration.ofSeconds(1)),
              new OwnWork(),
              presentation,
              accounts,
              jobs,
              new EventLog(data),
              null,
              null)
          .endpoints().stream().map(Endpoint::path).toList();
    }
  }

  private static List<String> described() throws IOException {
    try (InputStream file = Routes.class.getResourceAsStream("/org/zesd/web/openapi.yaml")) {
      return new YAMLMapper()
          .readTree(file)
          .get("paths")
          .propertyStream()
          .map(Map.Entry::getKey)
          .toList();
    }
  }
}
