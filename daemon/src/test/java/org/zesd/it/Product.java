package org.zesd.it;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.zesd.internal.os.Text;

/** Private copies of the built folder: the launcher refuses a checkout that others can write to. */
enum Product {
  /** With a zesd-client that stops at any bad access or undefined behaviour. Most tests use it. */
  SANITIZED,
  /** As it is built, but without the class archives, so that its Java is slow to start. */
  SHIPPED;

  private static final String INSTALL =
      """
      umask 022
      cd "$0"
      cp -r "$1/daemon/target/zesd" sanitized
      chmod -R a+rX .
      cp -al sanitized shipped
      mkdir -m 1777 reports
      rm sanitized/lib/zesd-client
      sanitized/bin/zesd prepare &
      # The sanitizers of older compilers cannot live with a newer kernel's address randomisation.
      CC=gcc "$1/clients/command/build" sanitized/lib/zesd-client -O1 -g -no-pie \\
        -fsanitize=address,undefined -fno-sanitize-recover=all -static-libasan -static-libubsan \\
        -DREPORTS="\\"$0/reports\\"" "$1/clients/test/sanitizer_options.c"
      wait $!
      """;

  static final Path HOME = install();

  private static Path install() {
    Path home = Path.of(Run.of("mktemp", "-d").output().strip());
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  SharedDaemons.stop();
                  Run.of("rm", "-r", home.toString()).output();
                }));
    Run.of("sh", "-ec", INSTALL, home.toString(), System.getProperty("zesd.checkout")).output();
    return home;
  }

  Path folder() {
    return HOME.resolve(Text.lower(this));
  }

  String program(String name) {
    return folder().resolve("bin/" + name).toString();
  }

  /** Tests run side by side, so a report may be of another than the one that it fails. */
  static synchronized void assertTheSanitizersSawNothing() throws IOException {
    try (Stream<Path> reports = Files.list(HOME.resolve("reports"))) {
      for (Path report : reports.toList()) {
        String text = Files.readString(report, ISO_8859_1);
        Files.delete(report);
        throw new AssertionError("zesd-client has a fault:\n" + text);
      }
    }
  }
}
