// Strings on the heap. Running out of memory ends the program.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define PRINTF(index) __attribute__((format(printf, index, index + 1)))

struct text {
  char *bytes;  // Ends in a 0 that size does not count. NULL until something is added.
  size_t size;
};

void *reallocate(void *memory, size_t size);

void text_add(struct text *text, const char *bytes, size_t size);
PRINTF(2) void text_printf(struct text *text, const char *pattern, ...);
void text_add_json(struct text *text, const char *string);

// Adds "&name=value", unless the value is NULL.
void text_add_parameter(struct text *query, const char *name, const char *value);

// Returns false, with errno set, if the file cannot be read or is larger than the limit.
bool text_read_file(struct text *text, const char *path, size_t limit);

// Reads a file that people edit, less any byte-order mark. Returns NULL, or a message with errno
// set.
char *text_read_settings(struct text *text, const char *path, size_t limit);

void text_clear(struct text *text);

PRINTF(1) char *format(const char *pattern, ...);

// A copy without the characters that would act on a terminal.
char *printable(const char *string);

bool write_all(int fd, const char *bytes, size_t size);

// One line on stderr, after the program's name.
PRINTF(1) void say(const char *pattern, ...);

extern const char *program_name;
