package org.zesd.internal;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The directions in which the packages may use one another. */
class PackageRulesTest {
  private static final String ROOT = "org.zesd.internal.";
  private static final JavaClasses DAEMON =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("org.zesd.internal");

  /** What each package may use beside {@code os}, as a pattern. A new package needs a line here. */
  private static final Map<String, String> MAY_USE =
      Map.ofEntries(
          entry("os", ""),
          entry("json", ""),
          entry("model.readings", ""),
          entry("model.totals", "model.readings"),
          entry("model", "model.*"),
          entry("text", ""),
          entry("report", "model.*|json|text"),
          entry("wire", "model.*"),
          entry("probe.kernel", "model.*"),
          entry("probe.readers", "model.*|probe.kernel"),
          entry("probe", "model.*|wire|probe.*"),
          entry("server.http", "json"),
          entry("server.energy", "model.*|json|report"),
          entry("server.hwloc", "model.*"),
          entry("server.jobs", "model.*"),
          entry("server.books", "model.*|json|report|server.(energy|jobs)"),
          entry("server.otlp", "model.*|server.http"),
          entry("server.pods", "model.*|server.jobs"),
          entry("server.launch", "model.*|json|text"),
          entry("server.events", "model.*|json"),
          entry("server.history", "model.*|server.sampler"),
          entry("server.metrics", "model.*"),
          entry("server.supervisor", "model.*|wire"),
          entry("server.sampler", "model.*|wire|server.(supervisor|energy|hwloc|jobs)"),
          entry(
              "server.rest",
              "model.*|json|text|report|server.(http|metrics|energy|events|jobs|books|history|launch|sampler)"),
          entry("server", "model.*|server.*"),
          entry("client", "model.*|json"),
          entry("cli.top", "model.*|text|client|cli"),
          entry("cli.check", "model.*|json|text|client|cli"),
          entry("cli.doctor", "model.*|json|text|client|cli"),
          entry("cli.energy", "model.*|json|text|report|client|cli|cli.jobs"),
          entry("cli.jobs", "model.*|json|text|report|client|cli"),
          entry("cli", "model.*|json|text|report|client|cli.*"));

  @Test
  void eachPackageUsesOnlyWhatItMay() {
    assertThat(DAEMON).allMatch(type -> MAY_USE.containsKey(packageOf(type)));
    assertThat(DAEMON.stream().flatMap(type -> type.getDirectDependenciesFromSelf().stream()))
        .filteredOn(use -> use.getTargetClass().getPackageName().startsWith(ROOT))
        .isNotEmpty()
        .filteredOn(use -> !mayUse(use.getOriginClass(), packageOf(use.getTargetClass())))
        .extracting(
            use -> use.getOriginClass().getName() + " uses " + use.getTargetClass().getName())
        .isEmpty();
  }

  private static boolean mayUse(JavaClass user, String used) {
    return used.equals("os")
        || used.equals(packageOf(user))
        || used.matches(MAY_USE.get(packageOf(user)))
        || (user.getSimpleName().equals("ServeCommand") && used.equals("server"));
  }

  private static String packageOf(JavaClass type) {
    return type.getPackageName().substring(ROOT.length());
  }

  @Test
  void onlyTheProbeTouchesNativeCode() {
    noClasses()
        .that()
        .resideOutsideOfPackage(ROOT + "probe..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.zesd.l0..", "com.sun.jna..")
        .check(DAEMON);
  }

  @Test
  void whatTheProbeRunsOnUsesNoLibraryThatItsClassPathLacks() {
    noClasses()
        .that()
        .resideInAnyPackage(ROOT + "probe..", ROOT + "wire", ROOT + "model..", ROOT + "os")
        .should()
        .dependOnClassesThat()
        .resideOutsideOfPackages("java..", "com.sun..", "org.zesd..", "org.jspecify..")
        .check(DAEMON);
  }

  @Test
  void nothingUsesJettysInternals() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.eclipse.jetty..internal..")
        .check(DAEMON);
  }

  @Test
  void theDigestOfTheFramesCoversEveryTypeThatTheyCarry() {
    noClasses()
        .that()
        .resideInAPackage(ROOT + "wire")
        .and()
        .doNotHaveSimpleName("Frames")
        .should()
        .dependOnClassesThat()
        .resideOutsideOfPackages(
            "java..", "org.jspecify..", ROOT + "wire", ROOT + "model..", "org.zesd.topology")
        .check(DAEMON);
  }
}
