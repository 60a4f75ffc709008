#include "caller.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "environment.h"
#include "gres.h"
#include "job_gpus.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

// The server's CallerEnvironment has the rules for these.
static const char *const PASSED_ON[] = {"ZESD_VISIBLE",
                                        "ZE_AFFINITY_MASK",
                                        "ZE_FLAT_DEVICE_HIERARCHY",
                                        "ZE_ENABLE_PCI_ID_DEVICE_ORDER",
                                        "ONEAPI_DEVICE_SELECTOR",
                                        "ZESD_RANK_DEVICE",
                                        "GPU_DEVICE_ORDINAL"};

// A cgroup's device rules apply to access().
static void add_render_nodes(struct text *query) {
  char *pattern = format("%s/dev/dri/renderD*", variable("ZESD_FS_ROOT") ?: "");
  struct text usable = {0};
  glob_t found = {0};
  glob(pattern, 0, NULL, &found);
  for (size_t i = 0; i < found.gl_pathc; i++) {
    if (access(found.gl_pathv[i], R_OK | W_OK) == 0) {
      text_printf(&usable, "%s%s", usable.size ? "," : "", basename(found.gl_pathv[i]));
    }
  }
  text_add_parameter(query, "render_nodes", usable.bytes ?: "");
  text_clear(&usable);
  globfree(&found);
  free(pattern);
}

// A step without GPUs inherits SLURM_JOB_GPUS, which may be of another node.
static void add_slurms_gpus(struct text *query) {
  bool is_step_without = variable("SLURM_STEP_ID") && !variable("SLURM_GPUS_ON_NODE");
  const char *numbers = variable("SLURM_STEP_GPUS")
                            ?: is_step_without ? NULL
                                               : variable("SLURM_JOB_GPUS");
  const char *job_id = variable("SLURM_JOB_ID");
  if (numbers == NULL && job_id == NULL) {
    return;
  }
  struct gres gres = {.configured = true};
  if (job_id == NULL || !job_gpus_find(job_id, &numbers, &gres.names)) {
    gres = gres_find(numbers);
  }
  struct text names = {0};
  for (size_t i = 0; i < gres.names.count; i++) {
    text_printf(&names, "%s%s", i ? "," : "", gres.names.items[i]);
  }
  text_add_parameter(query, "slurm_numbers", numbers);
  text_add_parameter(query, "slurm_fault", gres.fault);
  text_add_parameter(query, "slurm_gpus",
                     gres.configured && !gres.fault ? names.bytes ?: "" : NULL);
}

void caller_add_parameters(struct text *query) {
  add_render_nodes(query);
  add_slurms_gpus(query);
  for (size_t i = 0; i < COUNT(PASSED_ON); i++) {
    text_add_parameter(query, PASSED_ON[i], variable(PASSED_ON[i]));
  }
}
