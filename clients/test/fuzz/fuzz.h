// What the fuzz targets share. Each includes the file under test, to reach its private functions.
#pragma once

#include <assert.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

// A copy that ends in a 0, with no room behind it in which an overrun could hide.
static inline char *string_of(const uint8_t *input, size_t size) {
  char *string = calloc(size + 1, 1);
  return memcpy(string, input, size);
}

// A descriptor from which the input can be read.
static inline int file_of(const uint8_t *input, size_t size) {
  int fd = memfd_create("input", 0);
  assert(pwrite(fd, input, size, 0) == (ssize_t)size);
  return fd;
}

static inline void store(const char *path, const void *input, size_t size) {
  FILE *file = fopen(path, "w");
  assert(file != NULL && fwrite(input, 1, size, file) == size && fclose(file) == 0);
}
