package org.zesd.internal.server.launch;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.zesd.internal.model.JobView;
import org.zesd.internal.model.Snapshot;
import org.zesd.internal.model.Target;
import org.zesd.internal.model.TestNodes;

/** Which GPUs and which rank a process has, by its variables. */
class CallerRulesTest {
  private static Variables variables(String words) {
    return new Variables(
        Stream.of(words.split(" +", -1))
            .map(word -> word.split("=", 2))
            .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1].replace(";", "\n"))));
  }

  private static String outcome(Supplier<String> rule) {
    try {
      return rule.get();
    } catch (Rejection rejection) {
      return rejection.kind() + ": " + rejection.getMessage();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          A=1 | ze0,ze1,ze2,ze3
          render_nodes=renderD129,renderD130,renderD200 | ze1,ze2
          render_nodes=renderD128 ZESD_VISIBLE=card3 | ze3
          render_nodes= | CONFLICT: this process may open no render node
          ZE_AFFINITY_MASK=2,3,4 | ze1,ze2.0
          ZE_AFFINITY_MASK=2,3 ZE_FLAT_DEVICE_HIERARCHY=COMPOSITE | ze2,ze3
          ZE_AFFINITY_MASK=0.1 render_nodes=renderD130 | ze2.1
          ZE_AFFINITY_MASK=x | BAD_VALUE: mask must be
          ZE_FLAT_DEVICE_HIERARCHY=flat | BAD_VALUE: ZE_FLAT_DEVICE_HIERARCHY
          ONEAPI_DEVICE_SELECTOR=level_zero:1 ZE_AFFINITY_MASK=4,7 | ze3.1
          slurm_numbers=1 slurm_gpus=card2 ZE_AFFINITY_MASK=1 | ze2
          slurm_numbers=1 slurm_gpus=card2 ZE_AFFINITY_MASK=0 | ze2
          slurm_numbers=1 slurm_gpus=card2 ZE_AFFINITY_MASK=5 | ze2.1
          slurm_numbers=1 slurm_gpus=card2 ZE_AFFINITY_MASK=1 ZESD_RANK_DEVICE=ze0.1 | ze0.1
          slurm_gpus= | CONFLICT: Slurm gave this job no GPU
          slurm_numbers=0 slurm_gpus=card9 | CONFLICT: Slurm gave this job card9
          slurm_numbers=0 slurm_fault=why | CONFLICT: cannot tell which GPUs
          slurm_numbers=0 slurm_fault=why render_nodes=renderD131 | ze3
          slurm_numbers=0 slurm_gpus=card0 render_nodes=renderD129 ZE_AFFINITY_MASK=0 | ze1
          slurm_numbers=0 slurm_grant=0,1;card0,card1 render_nodes=renderD129 ZE_AFFINITY_MASK=0 | ze1
          slurm_numbers=0 slurm_grant=1,2;card1,card2 render_nodes=renderD130,renderD131 | ze2
          slurm_numbers=2 slurm_grant=1,2;card1,card2 SLURM_GPUS_ON_NODE=2 | ze2
          slurm_numbers=1 slurm_grant=2-3;card2,card3 SLURM_GPUS_ON_NODE=2 | ze3
          slurm_numbers=1 slurm_grant=1,2;card1,card2 SLURM_GPUS_ON_NODE=2 render_nodes=renderD129,renderD130 | ze2
          slurm_numbers=1 slurm_grant=1,2;card1,card2 SLURM_GPUS_ON_NODE=1 render_nodes=renderD129,renderD130 | ze1
          slurm_numbers=7 slurm_grant=1,2;card1,card2 | CONFLICT: Slurm tells this task
          slurm_numbers=1 slurm_grant=1;card1 render_nodes=renderD130 | CONFLICT: Slurm gave this job ze1, and
          slurm_numbers=3 slurm_grant=0;card0;3;card3 | ze3
          slurm_numbers=0,1 slurm_grant=0,1;-,card2 | ze2
          slurm_numbers=0 slurm_grant=0,1;-,card2 | CONFLICT: Slurm gave this job no Intel GPU
          slurm_numbers=1 ZE_AFFINITY_MASK=1 | CONFLICT: cannot tell which GPUs
          ZE_AFFINITY_MASK=0,1,2 GPU_DEVICE_ORDINAL=0,1,2 | ze0,ze1,ze2
          """)
  void itsGpus(String words, String expected) {
    Snapshot node = TestNodes.ofCards(4);
    String found =
        outcome(
            () -> {
              JobView job = new CallerEnvironment(variables(words), node).job();
              return Target.merged(
                      Target.all(job.snapshot().devices()).stream().filter(job::mayUse).toList())
                  .stream()
                  .map(Target::id)
                  .collect(joining(","));
            });
    assertThat(found).matches(Pattern.quote(expected) + (expected.contains(":") ? ".*" : ""));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          LOCAL_RANK=3 | none
          PALS_LOCAL_RANKID=7 PALS_LOCAL_SIZE=12 PALS_APID=a | 7 of 12 in a.
          MPI_LOCALRANKID=7 MPI_LOCALNRANKS=12 SLURM_LOCALID=0 LOCAL_RANK=0 | 7 of 12 in .
          FLUX_TASK_LOCAL_ID=7 FLUX_JOB_SIZE=24 FLUX_JOB_NNODES=2 | 7 of 12
          FLUX_TASK_LOCAL_ID=7 FLUX_JOB_SIZE=25 FLUX_JOB_NNODES=2 | BAD_VALUE: the launcher does not say
          FLUX_TASK_LOCAL_ID=7 FLUX_JOB_SIZE=25 FLUX_JOB_NNODES=2 ZESD_LOCAL_SIZE=13 | 7 of 13
          SLURM_LOCALID=7 SLURM_NODEID=4 SLURM_STEP_TASKS_PER_NODE=8(x2),12(x2),9 | 7 of 9
          SLURM_LOCALID=1 SLURM_TASKS_PER_NODE=2 SLURM_JOB_ID=5 SLURM_STEP_ID=0 | 1 of 2 in 5.0.
          LOCAL_RANK=1 LOCAL_WORLD_SIZE=3 SLURM_LOCALID=1 SLURM_STEP_ID=0 SLURM_STEP_TASKS_PER_NODE=2 | 4 of 6
          PALS_LOCAL_RANKID=1 SLURM_LOCALID=1 SLURM_STEP_TASKS_PER_NODE=2 SLURM_JOB_ID=5 | 1 of 2 in 5.
          LOCAL_RANK=0 LOCAL_WORLD_SIZE=4 RANK=7 GROUP_RANK=1 WORLD_SIZE=8 GROUP_WORLD_SIZE=2 | 3 of 4
          LOCAL_RANK=0 LOCAL_WORLD_SIZE=2 RANK=3 GROUP_RANK=1 WORLD_SIZE=5 GROUP_WORLD_SIZE=2 | 0 of 2
          MPI_LOCALRANKID=2 MPI_LOCALNRANKS=2 | BAD_VALUE: MPI_LOCALRANKID is 2
          MPI_LOCALRANKID=x MPI_LOCALNRANKS=2 | BAD_VALUE: MPI_LOCALRANKID is 'x'
          """)
  void itsRank(String words, String expected) {
    assertThat(
            outcome(
                () ->
                    LocalRank.of(variables(words))
                        .map(own -> own.rank() + " of " + own.ranks() + " in " + own.launch() + ".")
                        .orElse("none")))
        .startsWith(expected);
  }
}
