#include "request.h"

PUBLIC int zesd_read(const char *device, const char *field, int timeout_ms, double *value,
                     zesd_error *error) {
  struct subject subject;
  double number;
  subject_find(&subject, device);
  if (request_numbers(&subject, field ?: "", timeout_ms, &number, 1, error) != OK) {
    return -1;
  }
  *value = number;
  return 0;
}

PUBLIC int zesd_read_text(const char *device, const char *field, int timeout_ms, char *text,
                          size_t size, zesd_error *error) {
  struct subject subject;
  char reply[4096];
  subject_find(&subject, device);
  subject_add(&subject, "field", field ?: "");
  if (request(&subject, "/v1/read", timeout_ms, reply, sizeof reply, error) != OK) {
    return -1;
  }
  size_t length = strcspn(reply, "\n");
  if (length >= size) {
    return fail(error, "%s needs %zu bytes", field, length + 1);
  }
  memcpy(text, reply, length);
  text[length] = '\0';
  return 0;
}

PUBLIC int zesd_memory(const char *device, int timeout_ms, uint64_t *free_bytes,
                       uint64_t *total_bytes, zesd_error *error) {
  struct subject subject;
  double bytes[2];
  subject_find(&subject, device);
  if (request_numbers(&subject, "memory_free_bytes,memory_size_bytes", timeout_ms, bytes, 2,
                      error) != OK) {
    return -1;
  }
  *free_bytes = (uint64_t)bytes[0];
  *total_bytes = (uint64_t)bytes[1];
  return 0;
}
