package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Finding a card's processes on xe, where only /proc shows them. */
class GpuClientsIT extends Scenario {
  private static final int CROWD = 15_000;

  private static List<JsonNode> clients(Zesd zesd, String id) {
    return items(parse(zesd.curl("/v1/devices/" + id + "/processes").output()).get("processes"));
  }

  /** The rig's launcher passes on no SIGTERM to a crowd, and takes it along when it is killed. */
  private Zesd start(List<String> wrapper) {
    Zesd zesd = zesd("--disable", "core", "--interval", "1s").under(wrapper).start();
    closeLater(zesd::kill);
    return zesd;
  }

  /** Runs a script in the daemon's process list. */
  private void beside(Zesd zesd, String script, Path file) {
    long first = zesd.process().children().findFirst().orElseThrow().pid();
    Run.of("nsenter", "-t", Long.toString(first), "-p", "-m", "sh", "-c", script, file.toString())
        .start(folder.resolve("client.log"));
  }

  /** It counts system calls, since CPU time belongs in the benchmark. */
  @Test
  void aCrowdOfDescriptorsIsReadOnceAndAClientIsStillListedInTime() throws IOException {
    Rig rig = Rig.with(folder, "b580", "b580");
    Path trace = folder.resolve("trace");
    Zesd zesd =
        start(
            Stream.concat(Stream.of("env", "FAKEGPU_TRACE=" + trace), rig.inACrowd(CROWD).stream())
                .toList());
    zesd.awaitReading("ze0", "processes", "0");
    long atFirst = linksFollowed(trace);
    assertThat(atFirst).isBetween((long) CROWD, CROWD + 1000L);

    // The shell holds the node as a descriptor that was another file at the last scan.
    long sevens = sevensFollowed(trace);
    Path go = folder.resolve("go");
    // A second one, since reading the first again could meet its writer's close, and end the shell.
    Path end = folder.resolve("go.end");
    Run.of("mkfifo", go.toString(), end.toString()).output();
    beside(
        zesd,
        "exec 7</dev/null; read -r node <\"$0\"; exec 7<\"$node\"; read -r node <\"$0.end\"",
        go);
    eventually(() -> assertThat(sevensFollowed(trace)).isGreaterThan(sevens));
    Files.writeString(go, rig.renderNode(1) + "\n");

    // It takes no longer: processes are listed every fifth sample, and a scan may be under way.
    zesd.letSamplesPass(11);
    assertThat(zesd.reading("ze1", "processes")).isEqualTo("1");
    assertThat(clients(zesd, "ze1"))
        .singleElement()
        .satisfies(client -> assertThat(client.get("command").asText()).isEqualTo("sh"));
    assertThat(clients(zesd, "ze0")).isEmpty();
    Files.writeString(end, "end\n");
    zesd.awaitReading("ze1", "processes", "0");
    assertThat(linksFollowed(trace) - atFirst).isLessThan(CROWD / 10);
  }

  private static long sevensFollowed(Path trace) throws IOException {
    return Files.readAllLines(trace).stream()
        .filter(line -> line.matches("readlink /proc/[0-9]+/fd/7\\b.*"))
        .count();
  }

  private static long linksFollowed(Path trace) throws IOException {
    return Files.readAllLines(trace).stream()
        .filter(line -> line.matches("readlink /proc/[0-9]+/fd/.*"))
        .count();
  }

  @Test
  void inAContainersProcessListTheCountIsUnknownAndNotZero() {
    Rig rig = Rig.with(folder, "b580");
    Zesd zesd =
        start(
            Stream.concat(
                    Stream.of("unshare", "--pid", "--mount-proc", "--kill-child"),
                    rig.wrapper().stream())
                .toList());

    zesd.awaitReading("ze0", "processes", "forbidden");

    beside(zesd, "exec sleep infinity <\"$0\"", rig.renderNode(0));
    eventually(() -> assertThat(clients(zesd, "ze0")).hasSize(1));
    assertThat(zesd.curl("/v1/devices/ze0/processes").output())
        .contains("\"other_processes\":\"forbidden\"");
  }
}
