// Whom to ask, and about which device. It is all that depends on the environment.
#pragma once

#include <stddef.h>

#include "../common/sockets.h"

struct subject {
  struct sockets sockets;
  char query[3072];
};

void subject_find_daemon(struct subject *subject);

// As subject_find_daemon, and names the device.
void subject_find(struct subject *subject, const char *device);

// Text that differs whenever subject_find would give another subject. It makes no system call.
void subject_key(char *key, size_t size, const char *device);

// Appends "&name=value". A query that this makes too long is refused when it is sent.
void subject_add(struct subject *subject, const char *name, const char *value);
