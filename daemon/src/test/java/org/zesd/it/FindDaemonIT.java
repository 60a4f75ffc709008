package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** One table of cases, against the commands in Java and in C, libzesd and the Python module. */
class FindDaemonIT extends Scenario {
  private static final Path TESTS = CHECKOUT.resolve("clients/test");
  private static final Map<String, String> PLACES =
      Map.of(
          "system", "/run/zesd/zesd.sock",
          "tmp", "/tmp/zesd-4711/zesd.sock",
          "named", "/run/named/zesd.sock");

  /** Each prints one line: what the daemon has said, or why none has. */
  private static final String CLIENTS =
      """
      exec 2>&1
      "$0/bin/zesd" topology --xml
      "$0/bin/zesd" mark
      "$1/read_text"
      PYTHONPATH=$0/share/python /usr/bin/python3 -Bc '
      import zesd
      try: print(zesd.read_text("ze0", "any"))
      except zesd.Error as error: print(error)'
      """;

  @TempDir static Path programs;

  @BeforeAll
  static void build() {
    Run.of("cc", TESTS + "/read_text.c", "-o", programs + "/read_text", "-I" + BUILT + "/include")
        .args("-L" + BUILT + "/lib", "-Wl,-rpath," + BUILT + "/lib", "-lzesd")
        .output();
    Run.of("chmod", "-R", "a+rX", programs.toString()).output();
  }

  static Stream<Arguments> cases() throws IOException {
    return Files.readAllLines(TESTS.resolve("find-daemon.csv")).stream()
        .filter(line -> !line.startsWith("#"))
        .map(line -> Arguments.of((Object[]) line.split(", *", -1)));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("cases")
  void allFindTheSame(String name, String uid, String variables, String sockets, String answer) {
    asNobody();
    Run clients =
        Run.of("unshare", "--mount", "/usr/bin/python3", TESTS + "/with-sockets.py", uid, sockets)
            .args(("env -u XDG_RUNTIME_DIR " + variables).strip().split(" ", -1))
            .args("sh", "-c", CLIENTS, BUILT.toString(), programs.toString())
            .env("KEEP", Product.HOME + ":" + programs);
    Pattern socket = Pattern.compile("/\\S+\\.sock");

    List<String> lines = clients.output().lines().toList();

    assertThat(lines).as(name).hasSize(4);
    if (answer.startsWith("none at ")) {
      List<String> tried = Stream.of(answer.split(" ", -1)).skip(2).map(PLACES::get).toList();
      assertThat(lines)
          .allMatch(line -> line.contains("no daemon answers at"))
          .map(line -> socket.matcher(line).results().map(MatchResult::group).toList())
          .containsOnly(tried);
    } else {
      assertThat(lines).containsOnly(answer);
    }
  }
}
