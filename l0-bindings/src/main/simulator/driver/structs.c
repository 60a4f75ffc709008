// Checks on callers' structs. The real driver follows pNext blindly, so a caller that leaves
// garbage there crashes only now and then; here it always gets an error.
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "driver/driver.h"

struct header {
  uint32_t stype;
  const void *next;
};

static struct header header_of(const void *structure) {
  struct header header;
  memcpy(&header, structure, sizeof header);
  return header;
}

// The kernel answers EFAULT where we would segfault.
static bool is_readable(const void *memory, size_t size) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) return true;
  bool readable = write(ends[1], memory, size) == (ssize_t)size;
  close(ends[0]);
  close(ends[1]);
  return readable;
}

ze_result_t struct_check(const void *structure, uint32_t stype) {
  if (!structure) return ZE_RESULT_ERROR_INVALID_NULL_POINTER;
  struct header header = header_of(structure);
  return header.stype == stype && !header.next ? ZE_RESULT_SUCCESS
                                               : ZE_RESULT_ERROR_INVALID_ARGUMENT;
}

ze_result_t struct_check_nested(const void *structure, uint32_t stype, size_t size) {
  if (!is_readable(structure, size)) return ZE_RESULT_ERROR_INVALID_ARGUMENT;
  return struct_check(structure, stype);
}

ze_result_t struct_check_extended(const void *structure, uint32_t stype, uint32_t extension_stype,
                                  size_t extension_size) {
  if (!structure) return ZE_RESULT_ERROR_INVALID_NULL_POINTER;
  struct header header = header_of(structure);
  if (header.stype != stype) return ZE_RESULT_ERROR_INVALID_ARGUMENT;
  if (!header.next) return ZE_RESULT_SUCCESS;
  return struct_check_nested(header.next, extension_stype, extension_size);
}

void struct_set_text(char *field, size_t size, const char *text) {
  size_t length = strnlen(text, size - 1);
  memcpy(field, text, length);
  memset(field + length, 0, size - length);
}
