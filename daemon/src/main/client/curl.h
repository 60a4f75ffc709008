// Requests to a URL go through curl, which has TLS.
#pragma once

#include "connection.h"

// The token and the body may be NULL. Returns false, with errno set, if no process can be made.
bool curl_start(struct connection *connection, const char *url, const char *path, const char *token,
                const struct text *body);
