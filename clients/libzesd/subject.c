#include "subject.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *const DECIDE_THE_DEVICE[] = {"ZESD_VISIBLE",
                                                "ZE_AFFINITY_MASK",
                                                "ZE_FLAT_DEVICE_HIERARCHY",
                                                "ZE_ENABLE_PCI_ID_DEVICE_ORDER",
                                                "ONEAPI_DEVICE_SELECTOR",
                                                NULL};

static const char *variable(const char *name) {
  const char *value = secure_getenv(name);
  return value != NULL && *value ? value : NULL;
}

static void append(struct subject *subject, const char *text) {
  strncat(subject->query, text, sizeof subject->query - 1 - strlen(subject->query));
}

void subject_add(struct subject *subject, const char *name, const char *value) {
  append(subject, "&");
  append(subject, name);
  append(subject, "=");
  for (const unsigned char *at = (const unsigned char *)value; *at; at++) {
    char piece[4];
    bool is_plain = (*at >= '0' && *at <= '9') || (*at >= 'a' && *at <= 'z') || *at == '_';
    snprintf(piece, sizeof piece, is_plain ? "%c" : "%%%02X", *at);
    append(subject, piece);
  }
}

// A cgroup's device rules apply to access(), and a mask counts only the cards that are left.
static void add_render_nodes(struct subject *subject) {
  char path[512];
  snprintf(path, sizeof path, "%s/dev/dri", variable("ZESD_FS_ROOT") ?: "");
  append(subject, "&render_nodes=");
  DIR *folder = opendir(path);
  for (struct dirent *entry; folder != NULL && (entry = readdir(folder)) != NULL;) {
    if (strncmp(entry->d_name, "renderD", 7) == 0 &&
        faccessat(dirfd(folder), entry->d_name, R_OK | W_OK, 0) == 0) {
      append(subject, subject->query[strlen(subject->query) - 1] == '=' ? "" : ",");
      append(subject, entry->d_name);
    }
  }
  if (folder != NULL) {
    closedir(folder);
  }
}

void subject_find_daemon(struct subject *subject) {
  sockets_find(&subject->sockets, NULL);
  subject->query[0] = '\0';
}

void subject_find(struct subject *subject, const char *device) {
  subject_find_daemon(subject);
  device = device != NULL && *device ? device : variable("ZESD_RANK_DEVICE");
  if (device != NULL) {
    subject_add(subject, "device", device);
    return;
  }
  add_render_nodes(subject);
  for (const char *const *name = DECIDE_THE_DEVICE; *name != NULL; name++) {
    if (variable(*name) != NULL) {
      subject_add(subject, *name, variable(*name));
    }
  }
}

void subject_key(char *key, size_t size, const char *device) {
  device = device != NULL && *device ? device : variable("ZESD_RANK_DEVICE");
  size_t length = snprintf(key, size, "%s\n%s\n%s", variable("ZESD_SOCKET") ?: "",
                           variable("ZESD_RUN_DIR") ?: "", device ?: "");
  for (const char *const *name = DECIDE_THE_DEVICE; !device && *name && length < size; name++) {
    length += snprintf(key + length, size - length, "\n%s", variable(*name) ?: "");
  }
}
