#include "caller.h"

#include <stdlib.h>

#include "../common/evidence.h"
#include "environment.h"
#include "gres.h"

static char *looked_up;

static void take(void *query, const char *name, const char *value) {
  text_add_parameter(query, name, value);
}

// Where no prolog ran, Slurm's files are all that a user has to go by.
static void look_up_slurms_gpus(struct text *query, const char *numbers) {
  struct gres gres = gres_pick(gres_of_files(), numbers);
  text_add_parameter(query, "slurm_fault", gres.fault);
  if (gres.configured && !gres.fault) {
    char *names = words_join(&gres.names);
    text_add_parameter(query, "slurm_gpus", names);
    looked_up =
        numbers ? format("%s %s %s", variable("SLURMD_NODENAME") ?: "", numbers, names) : NULL;
  }
}

void caller_add_parameters(struct text *query) {
  const char *numbers = evidence_slurm_numbers();
  if (!evidence_gather(take, query) && (numbers != NULL || variable("SLURM_JOB_ID"))) {
    look_up_slurms_gpus(query, numbers);
  }
}

void caller_tell_children(void) {
  if (looked_up != NULL) {
    setenv("ZESD_SLURM_GPUS", looked_up, true);
  }
}
