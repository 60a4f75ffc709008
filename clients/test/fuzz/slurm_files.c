// slurm.conf, gres.conf and Slurm's list of numbers, with a form feed between them.
#include "fuzz.h"

// It keeps what it has read in a static variable, which each input must find empty.
#include "gres_files.c"

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size) {
  char *text = string_of(input, size), *rest = text;
  // An Include must stay within the fuzzer's folder.
  if (strcasestr(text, "nc") == NULL || strchr(text, '/') == NULL) {
    const char *slurm = strsep(&rest, "\f"), *gres = strsep(&rest, "\f") ?: "";
    store("slurm.conf", slurm, strlen(slurm));
    store("gres.conf", gres, strlen(gres));
    setenv("SLURM_CONF", "slurm.conf", true);
    setenv("SLURMD_NODENAME", "n07", true);
    memset(&node, 0, sizeof node);
    struct gres found = gres_pick(gres_of_files(), rest);
    assert(found.names.count <= 256);
    assert(found.fault != NULL || (found.names.count > 0) == (rest != NULL));
  }
  free(text);
  return 0;
}
