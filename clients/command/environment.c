#include "environment.h"

#include <libgen.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "text.h"

void environment_restore(int fd) {
  static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  FILE *in = fdopen(fd, "r");
  char *block = NULL, **entries = NULL;
  size_t size = 0, entries_size = 0;
  FILE *out = open_memstream(&block, &size);
  FILE *list = open_memstream((char **)&entries, &entries_size);
  if (in == NULL || out == NULL || list == NULL) {
    return;
  }
  unsigned bits = 0, held = 0;
  for (int next; (next = getc(in)) > 0;) {
    const char *digit = strchr(digits, next);
    if (digit != NULL) {
      bits = bits << 6 | (digit - digits);
      held += 6;
    }
    if (held >= 8) {
      held -= 8;
      putc(bits >> held, out);
    }
  }
  bool was_readable = feof(in) && ftell(out) > 0;
  fclose(in);
  fclose(out);
  for (char *entry = block; entry < block + size; entry += strlen(entry) + 1) {
    fwrite(&entry, sizeof entry, 1, list);
  }
  fwrite(&(char *){NULL}, sizeof(char *), 1, list);
  if (fclose(list) == 0 && was_readable) {
    environ = entries;
  }
}

const char *node_name(void) {
  static struct utsname system;
  return variable("ZESD_NODE_NAME") ?: uname(&system) == 0 ? system.nodename : "unknown";
}

char *launcher_path(void) {
  char *self = realpath("/proc/self/exe", NULL);
  char *path = format("%s/bin/zesd", self ? dirname(dirname(self)) : "..");
  free(self);
  return path;
}
