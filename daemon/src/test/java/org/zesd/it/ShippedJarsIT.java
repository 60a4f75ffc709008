package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What is in {@code lib}, and what the root process can load of it. */
class ShippedJarsIT extends Scenario {
  private static final Path LIB = Path.of(LAUNCHER).getParent().resolveSibling("lib");

  @Test
  void everyJarWithClassesHasOneThatTheBuildsShortRunLoads() throws IOException {
    Set<String> loaded = new HashSet<>(Files.readAllLines(LIB.resolve("classes.zesd.list")));
    loaded.addAll(Files.readAllLines(LIB.resolve("classes.zesd-server.list")));
    loaded.addAll(Files.readAllLines(LIB.resolve("classes.zesd-probe.list")));
    try (Stream<Path> files = Files.list(LIB)) {
      List<Path> jars = files.filter(file -> file.toString().endsWith(".jar")).toList();
      assertThat(jars)
          .filteredOn(jar -> !classesIn(jar).isEmpty())
          // Only pods and OTLP need these, and the archive is for what every daemon runs.
          .filteredOn(jar -> !jar.getFileName().toString().matches(".*(http2|alpn|protobuf).*"))
          .isNotEmpty()
          .filteredOn(jar -> Collections.disjoint(classesIn(jar), loaded))
          .isEmpty();
    }
  }

  @Test
  void theProbeRunsOnItsOwnClassesAndJna() throws IOException {
    Path jar = LIB.resolve("zesd-probe.jar");
    assertThat(classesIn(jar))
        .isNotEmpty()
        .allMatch(name -> name.matches("org/zesd/internal/(probe|wire|model|os)/.*"));
    try (JarFile file = new JarFile(jar.toFile())) {
      assertThat(file.getManifest().getMainAttributes().getValue("Class-Path").split(" "))
          .extracting(name -> name.replaceFirst("-[\\d.]+jar", ""))
          .containsExactly("l0-bindings", "topology-model", "jna");
    }

    assertThat(LIB.resolve("classes.zesd-probe.list")).content().contains("com/sun/jna/Native");

    long probe = shared("arc").json("/v1/status").get("probe_pid").asLong();
    assertThat(Files.readString(Path.of("/proc/" + probe + "/cmdline")))
        .containsPattern("\0-cp\0[^:\0]*/lib/zesd-probe.jar\0");
  }

  private static List<String> classesIn(Path jar) {
    try (JarFile file = new JarFile(jar.toFile())) {
      return file.stream()
          .map(JarEntry::getName)
          .filter(name -> name.endsWith(".class"))
          .map(name -> name.replace(".class", ""))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
