#include "text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *program_name = "zesd";

static void *require(void *memory) {
  if (memory == NULL) {
    dprintf(STDERR_FILENO, "%s: out of memory\n", program_name);
    _exit(1);
  }
  return memory;
}

void *reallocate(void *memory, size_t size) {
  return require(realloc(memory, size));
}

static char *format_list(const char *pattern, va_list arguments) {
  char *result;
  return require(vasprintf(&result, pattern, arguments) < 0 ? NULL : result);
}

#define FORMAT_ARGUMENTS(result, pattern)         \
  va_list arguments;                              \
  va_start(arguments, pattern);                   \
  char *result = format_list(pattern, arguments); \
  va_end(arguments)

char *format(const char *pattern, ...) {
  FORMAT_ARGUMENTS(result, pattern);
  return result;
}

void text_add(struct text *text, const char *bytes, size_t size) {
  text->bytes = reallocate(text->bytes, text->size + size + 1);
  memcpy(text->bytes + text->size, bytes, size);
  text->size += size;
  text->bytes[text->size] = '\0';
}

void text_printf(struct text *text, const char *pattern, ...) {
  FORMAT_ARGUMENTS(more, pattern);
  text_add(text, more, strlen(more));
  free(more);
}

void text_add_json(struct text *text, const char *string) {
  text_printf(text, "\"");
  for (const unsigned char *at = (const unsigned char *)string; *at; at++) {
    text_printf(text, *at < ' ' ? "\\u%04x" : *at == '"' || *at == '\\' ? "\\%c" : "%c", *at);
  }
  text_printf(text, "\"");
}

void text_add_parameter(struct text *query, const char *name, const char *value) {
  static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789,.:_-";
  if (value != NULL) {
    text_printf(query, "&%s=", name);
    for (const unsigned char *at = (const unsigned char *)value; *at; at++) {
      text_printf(query, strchr(plain, *at) ? "%c" : "%%%02X", *at);
    }
  }
}

static bool read_all(struct text *text, int fd, size_t limit) {
  char chunk[16384];
  ssize_t count;
  text_add(text, "", 0);
  while ((count = read(fd, chunk, sizeof chunk)) > 0 && text->size + count <= limit) {
    text_add(text, chunk, count);
  }
  errno = count > 0 ? EFBIG : errno;
  return count == 0;
}

bool text_read_file(struct text *text, const char *path, size_t limit) {
  int fd = open(path, O_RDONLY | O_CLOEXEC);
  if (fd < 0) {
    return false;
  }
  bool whole = read_all(text, fd, limit);
  int cause = errno;
  close(fd);
  errno = cause;
  return whole;
}

char *text_read_settings(struct text *text, const char *path, size_t limit) {
  if (!text_read_file(text, path, limit)) {
    return format("cannot read %s: %m", path);
  } else if (strlen(text->bytes) != text->size) {
    errno = EILSEQ;
    return format("cannot read %s: it is UTF-16 or not text; save it as UTF-8", path);
  } else if (strncmp(text->bytes, "\xef\xbb\xbf", 3) == 0) {
    memmove(text->bytes, text->bytes + 3, (text->size -= 3) + 1);
  }
  return NULL;
}

void text_clear(struct text *text) {
  free(text->bytes);
  *text = (struct text){0};
}

char *printable(const char *string) {
  unsigned char *copy = require(strdup(string));
  for (unsigned char *at = copy; *at; at++) {
    // The second test finds the control characters from U+0080 to U+009F.
    if (*at < ' ' || *at == 0x7f) {
      *at = '?';
    } else if (*at == 0xc2 && at[1] >= 0x80 && at[1] < 0xa0) {
      at[0] = at[1] = '?';
    }
  }
  return (char *)copy;
}

bool write_all(int fd, const char *bytes, size_t size) {
  for (size_t done = 0; done < size;) {
    ssize_t count = write(fd, bytes + done, size - done);
    if (count < 0 && errno != EINTR) {
      return false;
    }
    done += count < 0 ? 0 : count;
  }
  return true;
}

void say(const char *pattern, ...) {
  FORMAT_ARGUMENTS(message, pattern);
  char *safe = printable(message);
  dprintf(STDERR_FILENO, "%s: %s\n", program_name, safe);
  free(safe);
  free(message);
}
