// The stream of a trace, which arrives in two pieces.
#include "fuzz.h"
#include "trace.c"

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size) {
  struct trace trace = {.path = "trace", .file = file_of(input, 0)};
  text_add(&trace.unwritten, (const char *)input, size / 2);
  write_whole_rows(&trace);
  text_add(&trace.unwritten, (const char *)input + size / 2, size - size / 2);
  write_whole_rows(&trace);
  off_t written = lseek(trace.file, 0, SEEK_END);
  char last;
  assert(written == 0 || (pread(trace.file, &last, 1, written - 1) == 1 && last == '\n'));
  close(trace.file);
  text_clear(&trace.unwritten);
  return 0;
}
