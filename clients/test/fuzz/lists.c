// Slurm's lists of names, and slurmd's account of its GPUs.
#include "fuzz.h"
#include "slurm_changes.c"
#include "slurmd_gres.c"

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

  struct gres_table table = parse(text);
  assert(table.configured || table.files.count == 0);
  words_clear(&table.files);
  free(text);
  return 0;
}
