// Requests to a URL go through curl, which has TLS.
#pragma once

#include <sys/types.h>

#include "text.h"

struct curl {
  pid_t pid;   // Or 0.
  int errors;  // A file with what it has printed.
};

// Returns the descriptor of the reply, or -1 with errno set. The token and the body may be NULL.
int curl_start(struct curl *curl, const char *url, const char *path, const char *token,
               const struct text *body);
