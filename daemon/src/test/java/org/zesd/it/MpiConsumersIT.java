package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Real binding by the published file. The host has two packages, each with one of this machine's
 * CPUs. Of three cards with two tiles each, ze1 and ze2 are on the first and ze0 on the second, so
 * that no binding that ignores the cards gives the same result.
 */
class MpiConsumersIT extends Scenario {
  private static final String[] PRINT_CPUS = {"grep", "Cpus_allowed_list", "/proc/self/status"};

  private List<Integer> allowed;
  private List<Integer> nearZe0;
  private List<Integer> nearZe1;
  private Path host;
  private Path export;

  @BeforeEach
  void publish() throws IOException {
    allowed = AllowedCpus.atLeastTwo();
    nearZe1 = allowed.subList(0, 1);
    nearZe0 = allowed.subList(1, 2);
    host = Files.writeString(folder.resolve("host.xml"), twoPackages());
    NodeFile node =
        new NodeFile(folder.resolve("two.node"), "host = host.xml")
            .set(
                "[device 0000:18:00.0]",
                "[device 0000:42:00.0]",
                "[device 0000:6c:00.0]",
                "[device *]",
                "tiles = 2");
    export = simulate(node).start().xml();
  }

  @Test
  void hwlocToolsResolveATile() {
    for (Hwloc hwloc : Hwloc.values()) {
      Run calc = hwloc.tool("hwloc-calc", "--physical-output", "--intersect", "pu", "os=ze1.1");
      assertThat(using(export, calc).output()).as("%s", hwloc).isEqualTo(nearZe1.get(0) + "\n");
      assertThat(cpus(using(export, bind(hwloc, "os=ze1.1")))).containsExactly(nearZe1);
      assertThat(cpus(using(export, bind(hwloc, "os=ze0.1")))).containsExactly(nearZe0);
    }
  }

  @Test
  void theFileAloneBindsNothing() {
    for (Hwloc hwloc : Hwloc.values()) {
      assertThat(cpus(bind(hwloc, "os=ze1.1").env("HWLOC_XMLFILE", export)))
          .containsExactly(allowed);
    }
  }

  /** Hydra takes the cards in the order of the tree, not of their names. */
  @Test
  void mpichBindsRanksToCardsAndTiles() {
    assertThat(cpus(using(export, mpich(3, "gpu")))).containsExactly(nearZe1, nearZe1, nearZe0);
    assertThat(cpus(using(export, mpich(6, "gpu-subdev"))))
        .containsExactly(nearZe1, nearZe1, nearZe1, nearZe1, nearZe0, nearZe0);
  }

  /** Given the bare host, so that the outcome is the same on a machine with GPUs. */
  @Test
  void mpichFindsNoGpuWithoutOurFile() {
    assertThat(cpus(using(host, mpich(2, "socket")))).containsExactly(nearZe1, nearZe0);
    for (String unit : List.of("gpu", "gpu-subdev")) {
      Run.Result mpiexec = using(host, mpich(2, unit)).finish();

      assertThat(mpiexec.exitCode()).as("%s", mpiexec).isNotZero();
      assertThat(mpiexec.err()).contains("bind");
      assertThat(mpiexec.out()).doesNotContain("Cpus_allowed_list");
    }
  }

  @Test
  void openMpiRanksBindThemselvesToACard() {
    Run mpirun =
        openMpi("--output", "tag", "sh", "-c")
            .args("exec hwloc-bind os=ze$OMPI_COMM_WORLD_LOCAL_RANK -- \"$@\"", "sh")
            .args(PRINT_CPUS);

    assertThat(cpus(using(export, mpirun))).containsExactly(nearZe0, nearZe1);
  }

  /** The ranks are not told of the file, so only their launcher can have given them the devices. */
  @Test
  void openMpiPassesTheDevicesOnThroughPmix() {
    String[] rank = {"env", "-u", "HWLOC_XMLFILE", buildPmixRank()};
    List<String> expected =
        Stream.of("0 ", "1 ")
            .flatMap(label -> Stream.of(label + "ze0", label + "ze1", label + "ze2"))
            .flatMap(card -> Stream.of(card, card + ".0", card + ".1"))
            .toList();

    assertThat(using(export, openMpi(rank)).output().lines())
        .containsExactlyInAnyOrderElementsOf(expected);
    assertThat(using(host, openMpi(rank)).output()).isEmpty();
  }

  private static Run using(Path xml, Run run) {
    return run.env("HWLOC_XMLFILE", xml)
        .env("HWLOC_THISSYSTEM", 1)
        .env("HWLOC_THISSYSTEM_ALLOWED_RESOURCES", 1);
  }

  private static Run bind(Hwloc hwloc, String location) {
    return hwloc.tool("hwloc-bind", location, "--").args(PRINT_CPUS);
  }

  private static Run mpich(int ranks, String unit) {
    return Run.of("mpiexec", "-launcher", "fork", "-hosts", "127.0.0.1", "-localhost", "127.0.0.1")
        .args("-l", "-n", Integer.toString(ranks), "-bind-to", unit)
        .args(PRINT_CPUS)
        .under(stack("mpich"));
  }

  /** A job on one node starts no daemons, and its ranks reach mpirun over loopback. */
  private Run openMpi(String... arguments) {
    return Run.of("mpirun", "--allow-run-as-root", "--host", "localhost:2", "-n", "2")
        .args("--bind-to", "none")
        .args(arguments)
        .env("TMPDIR", folder)
        .under(stack("openmpi"));
  }

  /** The CPUs that each rank printed, in the order of the ranks' labels. */
  private static List<List<Integer>> cpus(Run run) {
    return run.output().lines().sorted().map(AllowedCpus::parse).toList();
  }

  private String buildPmixRank() {
    String mpirun = Run.of("sh", "-c", "command -v mpirun").under(stack("openmpi")).output();
    Path prefix = Path.of(mpirun.strip()).getParent().getParent();
    Path lib = prefix.resolve("lib");
    String program = folder.resolve("pmix_devices").toString();
    Run.of("gcc", "-Wall", "-Wextra", "-Werror", "-isystem", prefix.resolve("include").toString())
        .args("-o", program, CHECKOUT.resolve("daemon/src/test/c/pmix_devices.c").toString())
        .args("-L" + lib, "-Wl,-rpath," + lib, "-lpmix", "-lhwloc")
        .output();
    return program;
  }

  private String twoPackages() {
    return """
        <?xml version="1.0" encoding="UTF-8"?>
        <!DOCTYPE topology SYSTEM "hwloc2.dtd">
        <topology version="2.0">
        <object type="Machine" os_index="0" %1$s gp_index="1">
        <object type="NUMANode" os_index="0" %1$s gp_index="2" local_memory="1073741824"/>
        %2$s%3$s</object>
        </topology>
        """
        .formatted(
            sets(allowed.subList(0, 2)),
            socket(0, nearZe1, bridge(0x42) + bridge(0x6c)),
            socket(1, nearZe0, bridge(0x18)));
  }

  private static String socket(int index, List<Integer> cpu, String bridges) {
    return """
        <object type="Package" os_index="%1$d" %2$s gp_index="1%1$d">
        <object type="Core" os_index="%1$d" %2$s gp_index="2%1$d">
        <object type="PU" os_index="%3$d" %2$s gp_index="3%1$d"/>
        </object>
        %4$s</object>
        """
        .formatted(index, sets(cpu), cpu.get(0), bridges);
  }

  private static String bridge(int bus) {
    return """
        <object type="Bridge" gp_index="4%1$d" bridge_type="0-1" depth="0" \
        bridge_pci="0000:[%1$02x-%1$02x]">
        <object type="PCIDev" gp_index="5%1$d" pci_busid="0000:%1$02x:00.0" \
        pci_type="0380 [8086:56a0] [8086:0000] 00" pci_link_speed="0.000000"/>
        </object>
        """
        .formatted(bus);
  }

  private static String sets(List<Integer> cpus) {
    BigInteger bits = BigInteger.ZERO;
    for (int cpu : cpus) {
      bits = bits.setBit(cpu);
    }
    List<String> words = new ArrayList<>();
    for (; bits.signum() > 0; bits = bits.shiftRight(32)) {
      words.add(0, "0x%08x".formatted(bits.intValue()));
    }
    return "cpuset=\"%1$s\" complete_cpuset=\"%1$s\" nodeset=\"0x1\" complete_nodeset=\"0x1\""
        .formatted(String.join(",", words));
  }
}
