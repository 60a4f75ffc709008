#include "process.h"

#include <stdlib.h>
#include <string.h>

#include "words.h"

bool process_read(struct text *text, pid_t pid, const char *file) {
  char *path = format("/proc/%d/%s", pid, file);
  bool read = text_read_file(text, path, 16 << 20);
  free(path);
  return read;
}

double process_field(pid_t pid, enum process_field wanted) {
  int number = wanted;
  struct text stat = {0};
  const char *field = process_read(&stat, pid, "stat") ? strrchr(stat.bytes, ')') : NULL;
  while (field != NULL && number-- > 0) {
    field = strchr(field + 1, ' ');
  }
  double value = field ? atof(field) : 0;
  text_clear(&stat);
  return value;
}

char **process_words(pid_t pid, const char *file) {
  struct text all = {0};
  struct words words = {0};
  size_t size = process_read(&all, pid, file) ? all.size : 0;
  for (size_t at = 0; at < size; at += strlen(all.bytes + at) + 1) {
    words_add(&words, all.bytes + at);
  }
  text_clear(&all);
  return words_ended(words);
}
