package org.zesd.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each link in the manual, and each page that the product names, leads somewhere. */
class ManualTest {
  private static final Path CHECKOUT = Path.of(System.getProperty("zesd.checkout"));
  private static final Pattern LINK = Pattern.compile("\\]\\((?!https?:)([^)#]*)(?:#([^)]+))?\\)");
  private static final Pattern NAMED_PAGE = Pattern.compile("docs/[a-z/-]+\\.md");

  private static List<Path> files(String suffixes, String... places) throws IOException {
    List<Path> all = new ArrayList<>();
    for (String place : places) {
      try (Stream<Path> files = Files.walk(CHECKOUT.resolve(place))) {
        files
            .filter(Files::isRegularFile)
            .filter(file -> file.toString().matches(suffixes))
            .forEach(all::add);
      }
    }
    return all;
  }

  private static List<String> anchors(Path page) throws IOException {
    return Files.readAllLines(page).stream()
        .filter(line -> line.matches("#+ .*"))
        .map(
            line ->
                line.replaceFirst("#+ ", "")
                    .toLowerCase(Locale.ROOT)
                    .replaceAll("[^a-z0-9 _-]", "")
                    .replace(' ', '-'))
        .toList();
  }

  @Test
  void everyLinkLeadsToAFileAndAHeadingAndEveryPageHasALink() throws IOException {
    List<Path> pages = files(".*\\.md", "README.md", "CHANGELOG.md", "docs", "daemon/src/test/rig");
    List<String> broken = new ArrayList<>();
    Set<Path> linked = new HashSet<>(Set.of(CHECKOUT.resolve("README.md").normalize()));
    for (Path page : pages) {
      for (MatchResult link : LINK.matcher(Files.readString(page)).results().toList()) {
        Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
        linked.add(target.normalize());
        if (!Files.exists(target)
            || (link.group(2) != null && !anchors(target).contains(link.group(2)))) {
          broken.add(page.getFileName() + " " + link.group());
        }
      }
    }
    assertThat(broken).isEmpty();
    assertThat(pages).isNotEmpty().map(Path::normalize).isSubsetOf(linked);
  }

  @Test
  void everyPageThatTheProductNamesExists() throws IOException {
    Set<String> named = new TreeSet<>();
    for (Path file :
        files(
            ".*",
            "daemon/src/main",
            "l0-bindings/src/main",
            "clients",
            "deploy/systemd",
            "deploy/helm",
            "deploy/prometheus")) {
      NAMED_PAGE
          .matcher(Files.readString(file, ISO_8859_1))
          .results()
          .forEach(page -> named.add(page.group()));
    }
    assertThat(named).isNotEmpty().allSatisfy(page -> assertThat(CHECKOUT.resolve(page)).exists());
  }
}
