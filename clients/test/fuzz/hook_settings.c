// jobs.conf, which the hooks read as root.
#include "fuzz.h"
#include "settings.c"

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size) {
  store("jobs.conf", input, size);
  clearenv();
  setenv("ZESD_JOBS_CONF", "jobs.conf", true);
  settings_apply();
  const char *without = variable("ZESD_WITHOUT_GRES");
  assert(without == NULL || strcasecmp(without, "all") == 0 || strcasecmp(without, "none") == 0);
  assert(variable("ZESD_JOB_ID") == NULL);
  return 0;
}
