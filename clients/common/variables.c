#include "variables.h"

#include <stdlib.h>

const char *variable(const char *name) {
  const char *value = secure_getenv(name);
  return value != NULL && *value ? value : NULL;
}

const char *jobs_folder(void) {
  return variable("ZESD_JOBS_DIR") ?: "/run/zesd-jobs";
}
