package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * An unmodified MPI program, whose real launcher has the plug-in, run by a user with no privilege.
 */
class PmixIT extends Scenario {
  private static final Path PLUG_INS = BUILT.resolve("lib/pmix");
  private static final String[] QUERY = {
    "ze1", "zesd.energy_joules", "zesd.memory_used_bytes", "zesd.unheard_of", "pmix.qry.ns"
  };

  private Zesd zesd;
  private Path scratch;

  @BeforeEach
  void start() throws IOException {
    asNobody();
    scratch = Files.createDirectory(folder.resolve("scratch"));
    chmod(scratch, "rwxrwxrwx");
    zesd = simulate(node("aurora", "[device *]", "memory_used_bytes = 4096")).start();
    zesd.awaitWarmUp();
  }

  private void shell(String script, String... arguments) {
    Run.of("sh", "-ec", "umask 022; cd \"$0\"; " + script, folder.toString())
        .args(arguments)
        .output();
  }

  /** conda-forge's libpmix has no headers, so Debian's serve for both. */
  private String build(String libraries) {
    shell(
        "cc -Wall -Wextra -Werror -o rank \"$1\" -isystem $(pkg-config --variable=includedir pmix) "
            + libraries,
        CHECKOUT.resolve("docs/examples/pmix_query.c").toString());
    return folder.resolve("rank").toString();
  }

  private String buildForDebian() {
    return build("$(pkg-config --cflags --libs ompi-c pmix hwloc)");
  }

  private Run prepared(Run launcher) {
    return launcher
        .env("HOME", scratch)
        .env("TMPDIR", scratch)
        .env("HWLOC_XMLFILE", zesd.xml())
        .env("OMPI_MCA_pml", "ob1")
        .env("OMPI_MCA_btl", "self,vader");
  }

  private Run mpirun(String program, String rank) {
    return prepared(Run.of(program, "--wdir", "/", "--host", "localhost:2", "-n", "2"))
        .args("--bind-to", "none", rank)
        .args(QUERY)
        .env("ZESD_SOCKET", zesd.socket())
        .env("PMIX_MCA_mca_base_component_path", PLUG_INS)
        .under(List.of("env", "-C", "/"))
        .under(asNobody());
  }

  private String assertReads(Run job) {
    double before = zesd.number("ze1", "energy_joules");
    String printed = job.output();
    double after = zesd.number("ze1", "energy_joules");

    assertThat(printed.lines().filter(line -> line.startsWith("zesd.energy_joules ")))
        .as(printed)
        .hasSize(2)
        .allSatisfy(
            line ->
                assertThat(Double.parseDouble(line.replaceFirst(".* ", "")))
                    .isBetween(before - 0.001, after + 0.001));
    assertThat(printed.lines())
        .contains("zesd.memory_used_bytes 4096.000", "devices 18")
        .anyMatch(line -> line.matches("zesd.unheard_of .*NOT.FOUND"));
    return printed;
  }

  private static List<String> launchersAnswers(String printed) {
    return printed.lines().filter(line -> line.startsWith("pmix.")).toList();
  }

  private void assertReadsAndSurvives(Supplier<Run> job) {
    String printed = assertReads(job.get());
    assertThat(launchersAnswers(printed))
        .hasSize(2)
        .isEqualTo(launchersAnswers(job.get().env("PMIX_MCA_psensor", "^zesd").output()));

    zesd.signal("STOP");
    try {
      assertThat(job.get().output()).containsPattern("zesd.energy_joules .*UNREACH");
    } finally {
      zesd.signal("CONT");
    }
    assertThat(job.get().env("ZESD_SOCKET", folder.resolve("absent")).output())
        .containsPattern("zesd.energy_joules .*UNREACH");
  }

  @Test
  void underDebiansOpenMpi() {
    String rank = buildForDebian();

    assertReadsAndSurvives(() -> mpirun("mpirun.openmpi", rank));
  }

  @Test
  void underOpenMpi5() {
    String prefix = Run.of("printenv", "CONDA_PREFIX").under(stack("openmpi")).output().strip();
    String rank =
        build(
            "-isystem %s/include -L%<s/lib -Wl,-rpath,%<s/lib -lmpi -lpmix -lhwloc"
                .formatted(prefix));

    assertReadsAndSurvives(() -> mpirun(prefix + "/bin/mpirun", rank));
  }

  @Test
  void underSlurmWhichGivesNobodyWhatTheSocketDenies() throws IOException {
    Slurm slurm = closeLater(new Slurm(folder, zesd, "CPUs=24 Gres=gpu:6", null));
    Run srun =
        prepared(slurm.run(asNobody().toArray(String[]::new)))
            .args("srun", "--quiet", "--mpi=pmix", "-n2", buildForDebian())
            .args(QUERY);
    assertReads(srun);

    zesd.close();
    zesd.flags("--socket-group", "root").start();

    assertThat(srun.output())
        .containsPattern("zesd.energy_joules .*NO.PERMISSIONS")
        .doesNotContain("4096");
  }

  @Test
  void anUnknownVersionOfPmixIsLeftAlone() {
    shell(
        """
        cc="cc -isystem $(pkg-config --variable=includedir pmix)"
        $cc -DAS_LIBRARY -shared -fPIC -Wl,-soname,libpmix.so.2 -o libpmix.so.2 "$1"
        $cc -fPIC -o host "$1" libpmix.so.2 -Wl,-rpath,"$PWD"
        """,
        CHECKOUT.resolve("clients/test/other_pmix.c").toString());
    Run host =
        Run.of(
            folder.resolve("host").toString(),
            PLUG_INS.resolve("pmix_mca_psensor_zesd.so").toString());

    assertThat(host.env("VERSION", "OpenPMIx 5.0.8").output()).isEqualTo("hooked\n");
    assertThat(host.env("VERSION", "OpenPMIx 7.0.0 (PMIx Standard: 5.0)").output())
        .isEqualTo("declined\n");
  }
}
