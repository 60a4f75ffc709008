// Asks the daemon, and waits for one that is restarting.
#pragma once

#include "text.h"

enum { NO_ANSWER = 0, FROZEN = 1, OK = 200, TOO_MANY = 429, STARTING = 503 };

struct request {
  const char *route;
  const char *query;        // Parameters, each after an ampersand.
  const double *moment;     // The time that it asks about, or NULL.
  const struct text *body;  // Or NULL.
};

struct reply {
  int status;
  struct text body;  // Unless the status is OK, one line that says what is wrong.
};

// The body of an HTTP reply, or NULL while its head is not whole.
const char *body_of(const struct text *http, int *status);

struct reply daemon_ask_once(const struct request *request);

// Whether the same request may succeed later.
bool is_away(const struct reply *reply);

// Tries for that long, and for longer if a daemon has been heard from.
struct reply daemon_ask(const struct request *request, double patience_seconds);
