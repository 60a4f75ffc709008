// Slurm's lists of names, and the file in which the prolog publishes a job's GPUs.
#include "fuzz.h"
#include "job_gpus.h"

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size) {
  char *text = string_of(input, size);
  struct words names = {0}, again = {0};
  bool is_sound = words_expand(&names, text);
  for (size_t i = 0; is_sound && i < names.count; i++) {
    assert(words_expand(&again, names.items[i]));
    assert(again.count == i + 1 && strcmp(again.items[i], names.items[i]) == 0);
  }
  words_clear(&names);
  words_clear(&again);

  setenv("ZESD_JOBS_DIR", ".", true);
  store(".gpus.1", input, size);
  const char *numbers = "1";
  assert(!job_gpus_find("1", &numbers, &names) || names.count == 1);
  words_clear(&names);
  free(text);
  return 0;
}
