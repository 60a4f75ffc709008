package org.zesd.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code zesd-place} under real launchers, and under what others would set. */
class LaunchersIT extends Scenario {
  private static final String PLACE = BUILT.resolve("bin/zesd-place").toString();
  private static final String WHOLE_NODE = "0-207";

  /** Aurora's published binding for twelve ranks, which leaves each socket's first core free. */
  private static final List<String> PUBLISHED =
      List.of(
          "1-8", "9-16", "17-24", "25-32", "33-40", "41-48", "53-60", "61-68", "69-76", "77-84",
          "85-92", "93-100");

  private static final List<String> TILES =
      IntStream.range(0, 12).mapToObj(tile -> "ze" + tile / 2 + "." + tile % 2).toList();

  private Zesd zesd;

  @BeforeEach
  void start() {
    zesd = shared("aurora");
  }

  private Run here(Run run) {
    return run.env("ZESD_SOCKET", zesd.socket()).env("ZESD_FS_ROOT", folder);
  }

  /** One word of each rank's line, in the order of the ranks, which are the first word. */
  private static List<String> words(String output, int index) {
    return output
        .lines()
        .map(line -> line.split(" +", -1))
        .sorted(Comparator.comparing(line -> Integer.parseInt(line[0])))
        .map(line -> line[index])
        .toList();
  }

  @ParameterizedTest
  @CsvSource({
    "mpich, mpiexec -launcher fork -localhost 127.0.0.1",
    "mpich, mpiexec -launcher fork -localhost 127.0.0.1 -bind-to hwthread",
    "openmpi, mpirun --allow-run-as-root --host localhost:2 --bind-to none",
    "openmpi, mpirun --allow-run-as-root --host localhost:2 --use-hwthread-cpus --map-by hwthread --bind-to hwthread"
  })
  void underMpiEachRankHasATileAndCpusOfItsOwn(String mpi, String launcher) {
    String report =
        "echo ${PMI_RANK:-$PMIX_RANK} $ZESD_RANK_DEVICE $ZESD_RANK_CPUS $(grep Cpus_allowed_list /proc/self/status | cut -f 2)";

    String output =
        here(Run.of(launcher.split(" ", -1))
                .args("-n", "2", PLACE, "sh", "-c", report)
                .under(stack(mpi))
                .env("TMPDIR", folder))
            .output();

    assertThat(words(output, 1)).hasSize(2).doesNotHaveDuplicates().isSubsetOf(TILES);
    assertThat(words(output, 2)).doesNotHaveDuplicates().isEqualTo(words(output, 3));
  }

  /** Starts ranks with those CPUs, as if on the simulated host, joined by "&" or ";". */
  private String bound(List<String> cpus, String joiner) {
    String script =
        "r=0; for cpus; do MPI_LOCALRANKID=$r ZESD_CPUS=$cpus \"$0\" --no-bind sh -c"
            + " 'echo $MPI_LOCALRANKID $ZESD_RANK_DEVICE $ZESD_RANK_CPUS $OMP_NUM_THREADS' "
            + joiner
            + " r=$((r + 1)); done; wait";
    return here(Run.of("sh", "-c", script, PLACE).args(cpus.toArray(String[]::new)))
        .env("MPI_LOCALNRANKS", cpus.size())
        .env("ZESD_LAUNCHER_CPUS", WHOLE_NODE)
        .output();
  }

  @ParameterizedTest
  @ValueSource(strings = {"&", ";"})
  void ranksWithAurorasBindingKeepItAndGetItsTilesEvenIfTheyComeOneByOne(String joiner) {
    String output = bound(PUBLISHED, joiner);

    assertThat(words(output, 1)).isEqualTo(TILES);
    assertThat(words(output, 2)).isEqualTo(PUBLISHED);
    assertThat(words(output, 3)).containsOnly("8");
  }

  @Test
  void ranksThatAreBoundToSocketsInTurnShareThemOut() {
    String output = bound(List.of("0-51", "52-103", "0-51", "52-103"), "&");

    assertThat(words(output, 1)).containsExactly("ze0.0", "ze3.0", "ze1.1", "ze4.1");
    assertThat(words(output, 2)).containsExactly("0-25", "52-77", "26-51", "78-103");
  }

  @Test
  void aDryRunPrintsThePlanThatAuroraPublishes() {
    List<String> table =
        here(Run.of(PLACE, "--dry-run")).env("ZESD_CPUS", "1-51,53-103").output().lines().toList();

    assertThat(table.get(0)).matches("RANK +DEVICE +MASK +CORES +CPUS +NIC");
    assertThat(words(String.join("\n", table.subList(1, 13)), 1)).isEqualTo(TILES);
    assertThat(words(String.join("\n", table.subList(1, 13)), 4)).isEqualTo(PUBLISHED);
    assertThat(
            here(Run.of(PLACE, "--dry-run", "--ranks", "2", "--per=device"))
                .env("ZESD_CPUS", WHOLE_NODE)
                .output())
        .contains("\n1     ze3 ");
    assertThat(Run.of(PLACE, "--help").output()).contains("--no-bind  ", "--dry-run  ");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "ONEAPI_DEVICE_SELECTOR=level_zero:2,3 | ze1 | ze1.0 level_zero:gpu",
        "ONEAPI_DEVICE_SELECTOR=level_zero:2,3 ZE_FLAT_DEVICE_HIERARCHY=COMPOSITE | ze2,ze3 | ze2.0 level_zero:gpu",
        "ONEAPI_DEVICE_SELECTOR=level_zero:1 ZE_AFFINITY_MASK=4,7 | ze3.1 | ze3.1 level_zero:gpu",
        "ONEAPI_DEVICE_SELECTOR=LEVEL_ZERO:*;!level_zero:0,1.0 ZE_FLAT_DEVICE_HIERARCHY=COMPOSITE ZE_AFFINITY_MASK=0,1 | ze1.1 | ze1.1 level_zero:*",
        "ONEAPI_DEVICE_SELECTOR=!level_zero:0,1 | ze1,ze2,ze3,ze4,ze5 | ze1.0 *:*",
        "ONEAPI_DEVICE_SELECTOR=level_zero:2,3;opencl:cpu | ze1 | ze1.0 level_zero:gpu;opencl:cpu",
        "ONEAPI_DEVICE_SELECTOR=opencl:gpu ZE_AFFINITY_MASK=2,3 | ze1 | ze1.0 opencl:gpu",
        "ZE_AFFINITY_MASK=default | ze0,ze1,ze2,ze3,ze4,ze5 | ze0.0"
      })
  void masksAndSelectorsAreReadAsTheRuntimeReadsThem(
      String variables, String counted, String placed) {
    List<String> with = List.of(("env " + variables).split(" ", -1));

    JsonNode mark = parse(zesd.client("mark").under(with).output());
    Run rank =
        Run.of(
            PLACE,
            "--no-bind",
            "sh",
            "-c",
            "set -f; echo $ZESD_RANK_DEVICE $ONEAPI_DEVICE_SELECTOR $OMP_NUM_THREADS");

    assertThat(String.join(",", column(mark.get("devices"), "id"))).isEqualTo(counted);
    assertThat(
            here(rank)
                .under(with)
                .env("MPI_LOCALRANKID", 0)
                .env("MPI_LOCALNRANKS", 1)
                .env("ZESD_CPUS", WHOLE_NODE)
                .env("OMP_NUM_THREADS", 3)
                .output())
        .isEqualTo(placed + " 3\n");
  }

  @ParameterizedTest
  @CsvSource({
    "ONEAPI_DEVICE_SELECTOR=opencl:1, OpenCL number",
    "ONEAPI_DEVICE_SELECTOR=opencl:cpu, no Intel GPU",
    "ONEAPI_DEVICE_SELECTOR=gpu, BACKEND:DEVICES",
    "SLURM_STEP_GPUS=0 SLURM_CONF=/absent/slurm.conf, cannot tell which GPUs"
  })
  void devicesThatCannotBeToldAreRefusedInOneLine(String variables, String cause) {
    Run rank =
        here(Run.of(PLACE, "true"))
            .under(
                List.of(("env MPI_LOCALRANKID=0 MPI_LOCALNRANKS=1 " + variables).split(" ", -1)));

    assertThat(rank.finish().oneLineError(1)).contains(cause);
  }

  /**
   * This machine has too few CPUs, so the ranks are told of the simulated host's, and not bound.
   */
  private static String srun(Slurm slurm, String flags) {
    return slurm
        .run(("srun --quiet --cpu-bind=none " + flags).split(" ", -1))
        .args(
            "zesd-place",
            "--no-bind",
            "sh",
            "-c",
            "echo $SLURM_LOCALID $ZESD_RANK_DEVICE $ZESD_RANK_CPUS $ZE_AFFINITY_MASK")
        .env("ZESD_CPUS", "0-103")
        .output();
  }

  @Test
  void underSlurmRanksShareOutTheCardsThatSlurmGaveThem() throws IOException {
    zesd = simulate(node("aurora"), "--jobs-dir", Slurm.jobsFolder(folder).toString()).start();
    Slurm slurm = closeLater(new Slurm(folder, zesd, "CPUs=24 Gres=gpu:6", null));

    assertThat(words(srun(slurm, "-n12 --gres=gpu:6"), 1)).isEqualTo(TILES);
    String shared = srun(slurm, "-n12 --ntasks-per-gpu=2");
    assertThat(words(shared, 1)).isEqualTo(TILES);
    assertThat(words(shared, 2))
        .doesNotHaveDuplicates()
        .startsWith("0-7", "8-15")
        .endsWith("92-99");
    assertThat(words(srun(slurm, "-n3 --gpus-per-task=2"), 1))
        .containsExactly("ze0.0", "ze2.0", "ze4.0");
    assertThat(words(srun(slurm, "-n4 --gres=gpu:2 --gpu-bind=map_gpu:0,1"), 1))
        .containsExactly("ze0.0", "ze1.0", "ze0.1", "ze1.1");

    assertThat(words(srun(slurm, "-n4 --gres=gpu:2 --gpu-bind=mask_gpu:0x1,0x3"), 1))
        .containsExactlyInAnyOrderElementsOf(TILES.subList(0, 4));
    String twoTorchruns =
        "for r in 0 1; do LOCAL_RANK=$r RANK=$r LOCAL_WORLD_SIZE=2 ZESD_CPUS=0-103"
            + " zesd-place --no-bind printenv ZESD_RANK_DEVICE & done; wait";
    assertThat(
            slurm
                .run("srun", "--quiet", "--cpu-bind=none", "-n2", "--gres=gpu:2")
                .args("sh", "-c", twoTorchruns)
                .output()
                .lines())
        .containsExactlyInAnyOrderElementsOf(TILES.subList(0, 4));

    slurm.submit(List.of(), "--gres=gpu:1");
    slurm.awaitRunning(1);
    String beside = srun(slurm, "-n2 --gres=gpu:2");
    assertThat(words(beside, 1)).containsExactly("ze1.0", "ze2.0");
    assertThat(words(beside, 3)).containsExactly("1.0", "2.0");
    assertThat(slurm.run("srun", "--quiet", "zesd-place", "true").finish().err())
        .contains("Slurm gave this job no GPU");
    assertThat(
            slurm
                .run("srun", "--gres=gpu:1", "env", "ZE_AFFINITY_MASK=0.1", "zesd-place", "true")
                .finish()
                .err())
        .contains("selects ze0.1, which Slurm did not give");
  }

  @Test
  void ranksThatAScriptHasGivenACardEachShareOutItsTiles() {
    String script =
        "for r in 0 1 2 3; do MPI_LOCALRANKID=$r ZE_AFFINITY_MASK=$((r / 2)) \"$0\" --no-bind"
            + " sh -c 'echo $MPI_LOCALRANKID $ZESD_RANK_DEVICE' & done; wait";
    Run ranks =
        here(Run.of("sh", "-c", script, PLACE))
            .env("MPI_LOCALNRANKS", 4)
            .env("ZE_FLAT_DEVICE_HIERARCHY", "COMPOSITE")
            .env("ZESD_CPUS", WHOLE_NODE);

    assertThat(words(ranks.output(), 1)).isEqualTo(TILES.subList(0, 4));
  }

  @Test
  void ranksOnFarCardsGetAsManyCoresAsTheOthers() {
    List<String> table =
        here(Run.of(PLACE, "--dry-run")).env("ZESD_CPUS", "0-51").output().lines().toList();

    assertThat(words(String.join("\n", table.subList(1, 13)), 3)).containsOnly("4");
  }

  @ParameterizedTest
  @ValueSource(strings = {"$r", "0"})
  void underTorchrunLocalRankNamesTheRanksOwnTile(String localRank) {
    String launch =
        "for r in 0 1 2; do LOCAL_RANK="
            + localRank
            + " RANK=$r LOCAL_WORLD_SIZE=3 ZESD_CPUS=0-207 \"$0\" --no-bind"
            + " sh -c 'echo $ZESD_LOCAL_RANK $LOCAL_RANK $ZE_AFFINITY_MASK'; done";
    String output = here(Run.of("bash", "-c", launch, PLACE)).output();
    assertThat(words(output, 0)).containsExactly("0", "1", "2");
    assertThat(words(output, 1)).containsOnly("0");
    assertThat(words(output, 2))
        .doesNotHaveDuplicates()
        .allMatch(mask -> mask.matches("[0-5]\\.[01]"));
  }
}
