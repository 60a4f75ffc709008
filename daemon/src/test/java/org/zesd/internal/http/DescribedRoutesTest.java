package org.zesd.internal.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.javalin.Javalin;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.zesd.internal.readings.Declaration;
import org.zesd.internal.render.Presentation;

/** The OpenAPI file and the router have the same paths. */
class DescribedRoutesTest {
  @Test
  void noRouteIsMissingFromTheFile() throws IOException {
    assertThat(registered()).isNotEmpty().isSubsetOf(described());
  }

  @Test
  void theFileHasNoRouteThatIsNotServed() throws IOException {
    assertThat(described()).isNotEmpty().isSubsetOf(registered());
  }

  private static List<String> registered() {
    Routes routes =
        new Routes(
            new Presentation(Declaration.Exposure.BASIC, false, Duration.ofSeconds(1), null));
    Javalin server = Javalin.create(config -> routes.register(config.routes));
    return server.unsafe.internalRouter.allHttpHandlers().stream()
        .map(handler -> handler.endpoint.path)
        .toList();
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
