#include "subject.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "../common/evidence.h"
#include "../common/variables.h"

static void append(struct subject *subject, const char *text) {
  strncat(subject->query, text, sizeof subject->query - 1 - strlen(subject->query));
}

void subject_add(struct subject *subject, const char *name, const char *value) {
  append(subject, "&");
  append(subject, name);
  append(subject, "=");
  for (const unsigned char *at = (const unsigned char *)value; *at; at++) {
    char piece[4];
    bool is_plain = (*at >= '0' && *at <= '9') || (*at >= 'a' && *at <= 'z') || strchr("_,.:", *at);
    snprintf(piece, sizeof piece, is_plain ? "%c" : "%%%02X", *at);
    append(subject, piece);
  }
}

static void take(void *subject, const char *name, const char *value) {
  subject_add(subject, name, value);
}

void subject_find_daemon(struct subject *subject) {
  sockets_find(&subject->sockets, NULL);
  subject->query[0] = '\0';
}

// An index, alone or in a list, counts the devices that this process has.
static bool needs_evidence(const char *device) {
  return device == NULL || strchr(device, ',') || strncmp(device, "xpu:", 4) == 0 ||
         !device[strspn(device, "0123456789")];
}

void subject_find(struct subject *subject, const char *device) {
  subject_find_daemon(subject);
  device = device != NULL && *device ? device : variable("ZESD_RANK_DEVICE");
  if (device != NULL) {
    subject_add(subject, "device", device);
  }
  if (needs_evidence(device)) {
    evidence_gather(take, subject);
  }
}

void subject_key(char *key, size_t size, const char *device) {
  device = device != NULL && *device ? device : variable("ZESD_RANK_DEVICE");
  size_t length = snprintf(key, size, "%s\n%s\n%s", variable("ZESD_SOCKET") ?: "",
                           variable("ZESD_RUN_DIR") ?: "", device ?: "");
  for (const char *const *name = EVIDENCE_VARIABLES;
       needs_evidence(device) && *name && length < size; name++) {
    length += snprintf(key + length, size - length, "\n%s", variable(*name) ?: "");
  }
}
