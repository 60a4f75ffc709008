#include "tool/fail.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "node/node.h"

void die(const char *format, ...) {
  char line[ERROR_SIZE];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(line, sizeof line, format, arguments);
  va_end(arguments);
  for (char *c = line; *c; c++) {
    if ((unsigned char)*c < ' ' || *c == 0x7f) *c = '?';
  }
  fprintf(stderr, "%s\n", line);
  exit(1);
}

void join(const char *dir, const char *name, char path[PATH_MAX]) {
  if (!path_join(dir, name, path)) die("%.100s: the path is too long", name);
}
