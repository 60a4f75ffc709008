package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** {@code zesd top}, in a real terminal and in a pipe. */
class TopIT extends Scenario {
  private String tmux(String... command) {
    return Run.of("tmux", "-u", "-f", "/dev/null", "-S", folder.resolve("tmux").toString())
        .args(command)
        .env("LC_ALL", "C.UTF-8")
        .output();
  }

  private void inATerminal(String... command) {
    tmux(
        Stream.concat(Stream.of("new-session", "-d", "-x", "80", "-y", "24"), Stream.of(command))
            .toArray(String[]::new));
    closeLater(() -> tmux("kill-server"));
  }

  private String screen() {
    return tmux("capture-pane", "-p");
  }

  @Test
  void anAuroraNodeFitsEightyColumnsAndStaysLive() {
    NodeFile node =
        node(
            "aurora",
            "[device *]",
            "load = 0.5",
            "[device 0000:18:00.0]",
            "processes = " + ProcessHandle.current().pid() + ":4096");
    Zesd zesd = simulate(node).start();
    String script =
        "before=$(stty -g); \"$0\" top --socket \"$1\"; [ $? = 0 -a $before = $(stty -g) ] && echo restored; exec cat";
    inATerminal("sh", "-c", script, LAUNCHER, zesd.socket().toString());

    eventually(
        () ->
            assertThat(screen())
                .contains("6 devices, all well", "SIMULATED", "ze5.1", "q quit")
                .containsPattern("\nze0 +━━━━──── +50% +▄+ +390/600W .* ok\n")
                .containsPattern("\nze0 +[0-9]+ .* java"));

    node.set(
        "[device *]",
        "load = 1",
        "temperature_celsius = 99",
        "[device 0000:42:00.0]",
        "present = no");
    eventually(
        () ->
            assertThat(screen())
                .containsPattern("\nze0 +━{8} 100% .* 99C critical\n")
                .containsPattern("\nze1 +lost .* lost\n")
                .contains("link_failed, hot")
                .doesNotContain("all well"));

    tmux("send-keys", "t");
    eventually(() -> assertThat(screen()).contains("ze5").doesNotContain("ze5.1"));

    zesd.close();
    eventually(() -> assertThat(screen()).contains("unreachable").doesNotContain("ze0"));
    zesd.start();
    eventually(() -> assertThat(screen()).contains("ze0"));

    tmux("send-keys", "q");
    eventually(() -> assertThat(screen().strip()).isEqualTo("restored"));
  }

  @Test
  void aMissingCardIsNotAllWell() {
    Zesd zesd = simulate(node("arc"), "--expect-devices", "6").start();
    inATerminal(LAUNCHER, "top", "--socket", zesd.socket().toString());

    eventually(
        () ->
            assertThat(screen())
                .contains(
                    "ze2",
                    "device_missing",
                    "RPM MEDIA",
                    "Missing (unsupported): power, memory, temperature of ze2")
                .doesNotContain("all well"));
    tmux("resize-window", "-x", "40");
    eventually(() -> assertThat(screen()).containsPattern("device_missing: .*\n.*are up"));
    assertThat(zesd.client("top").output()).contains("Problem: device_missing");
  }

  @Test
  void aPipeGetsOnePlainTableWithReasons() {
    Zesd zesd = simulate(node("laptop", "[device *]", "load = 0.5")).start();
    zesd.awaitWarmUp();

    assertThat(zesd.client("top").output())
        .matches(
            "ID +BUSY +POWER +MEMORY +TEMP +CLOCK +MEDIA +STATE\nze0 +50% +(unsupported +){3}[0-9]+MHz +0% +ok\nze1 [ -~]+\nMissing .* of ze0, ze1.*\nThese devices are simulated.\n");
  }
}
