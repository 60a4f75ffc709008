package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The launcher, its help, completion and the man page, as the build ships them. */
class HelpIT extends Scenario {
  private static List<String> commands() {
    return Pattern.compile("(?m)^  ([a-z]+)  ")
        .matcher(Run.of(LAUNCHER, "--help").output())
        .results()
        .map(line -> line.group(1))
        .toList();
  }

  @Test
  void everyCommandHasHelpWithAnExampleAndIsInTheManPage() {
    Run.Result man =
        Run.of("man", "--warnings", "-l", BUILT.resolve("share/man/man1/zesd.1").toString())
            .env("LC_ALL", "C")
            .finish()
            .succeeded();
    List<String> commands = commands();

    assertThat(man.err()).isEmpty();
    assertThat(man.out()).contains("--expect-devices N", "energy.%h.json", "Example: zesd top");
    assertThat(commands).contains("serve", "top", "doctor", "sum");
    for (String command : commands) {
      assertThat(Run.of(LAUNCHER, command, "--help").output())
          .containsPattern("Example: .*zesd " + command);
      assertThat(man.out()).contains("\n   zesd " + command + "\n");
    }
    assertThat(Run.of(LAUNCHER, "probe", "--help").output()).contains("Example:");
    assertThat(Run.of(LAUNCHER + "-place", "--help").output()).contains("Example:");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.8.0_412", "11.0.22", "16"})
  void aJavaThatIsTooOldIsPassedOver(String version) throws IOException {
    Path old = Files.createDirectories(folder.resolve("old/bin")).getParent();
    Files.createSymbolicLink(old.resolve("bin/java"), Path.of("/bin/false"));
    Files.writeString(old.resolve("release"), "JAVA_VERSION=\"" + version + "\"\n");

    assertThat(
            Run.of(LAUNCHER, "--version")
                .env("JAVA_HOME", old)
                .env("PATH", System.getProperty("java.home") + "/bin:" + System.getenv("PATH"))
                .output())
        .startsWith("zesd ");
  }

  @ParameterizedTest
  @CsvSource({
    "zesd doc, doctor",
    "zesd serve --expect-d, --expect-devices",
    "zesd serve --disable fi, firmware",
    "zesd serve --metrics f, full",
    "zesd serve --simulate au, aurora"
  })
  void bashCompletes(String line, String word) {
    String script =
        """
        source "$0"
        COMP_LINE=$1 COMP_WORDS=($1)
        COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        $(complete -p zesd | sed 's/.*-F \\([^ ]*\\).*/\\1/')
        echo ${COMPREPLY[*]}
        """;

    assertThat(
            Run.of(
                    "bash",
                    "-c",
                    script,
                    BUILT.resolve("share/bash-completion/completions/zesd").toString(),
                    line)
                .output())
        .isEqualTo(word + "\n");
  }
}
