// The words of zesd run and of zesd-place, one to a line.
#include "fuzz.h"
#include "place.c"

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size) {
  char *text = string_of(input, size), **words = calloc(size + 3, sizeof *words);
  size_t count = 0;
  words[count++] = "run";
  for (char *rest = text; rest != NULL;) {
    words[count++] = strsep(&rest, "\n");
  }
  struct options options = {0};
  if (options_parse(words, &options)) {
    // The command is the end of the line, untouched.
    size_t operands = 0;
    while (options.operands[operands] != NULL) {
      operands++;
    }
    assert(memcmp(options.operands, words + count - operands, operands * sizeof *words) == 0);
  }
  struct flags flags = {0};
  assert(!parse(words + 1, &flags) || flags.help || flags.dry_run || *flags.command != NULL);
  free(words);
  free(text);
  return 0;
}
