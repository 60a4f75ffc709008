// Requests to the daemon from inside somebody else's program: no signal, no exit, no output.
#pragma once

#include <stdbool.h>
#include <sys/un.h>

#include "include/zesd.h"

#define PUBLIC __attribute__((visibility("default")))

enum { NO_ANSWER = 0, OK = 200, BAD_REQUEST = 400, NOT_FOUND = 404 };

// Whom to ask, and about which device. It is all that depends on the environment.
struct subject {
  char socket[sizeof((struct sockaddr_un){0}).sun_path + 1];
  char query[3072];
};

void subject_find_daemon(struct subject *subject);

// As subject_find_daemon, and names the device.
void subject_find(struct subject *subject, const char *device);

// Text that differs whenever subject_find would give another subject. It makes no system call.
void subject_key(char *key, size_t size, const char *device);

// Appends "&name=value". A query that this makes too long is refused when it is sent.
void subject_add(struct subject *subject, const char *name, const char *value);

// Returns the HTTP status, or NO_ANSWER. With OK the body is in `reply`, and else the cause in
// `error`.
int request(const struct subject *subject, const char *route, int timeout_ms, char *reply,
            size_t size, zesd_error *error);

// As request, for `count` numbers whose fields are given with commas.
int request_numbers(struct subject *subject, const char *fields, int timeout_ms, double *values,
                    int count, zesd_error *error);

// Returns -1.
__attribute__((format(printf, 2, 3))) int fail(zesd_error *error, const char *pattern, ...);

int64_t monotonic_nanos(void);

// None of the program's signals is delivered to it.
bool start_quiet_thread(void *(*run)(void *));
