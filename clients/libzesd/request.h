// Requests to the daemon from inside somebody else's program: no signal, no exit, no output.
#pragma once

#include <stdbool.h>

#include "include/zesd.h"
#include "subject.h"

#define PUBLIC __attribute__((visibility("default")))

enum { NO_ANSWER = 0, OK = 200, BAD_REQUEST = 400, NOT_FOUND = 404 };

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
