// One HTTP request on its way: over the daemon's socket, or through curl to a URL.
#pragma once

#include <sys/types.h>

#include "curl.h"
#include "options.h"

struct connection {
  int fd;  // Gives the reply as it was sent, head and all. -1 if it is closed.
  struct curl curl;
};

// Decides where the daemon is, as the Java commands do. Returns a fault in the settings, or NULL.
const char *connection_configure(const struct options *options);

bool connection_uses_a_url(void);
// Looks for a socket alone. The path may be NULL.
void connection_use_socket(const char *path);

// The folder of the socket, as the start of a path.
char *connection_run_folder(void);

// The owner of the socket or of its folder; failing that, the packaged service's user, or root.
uid_t connection_daemons_user(void);

// Sends a GET, or a POST if there is a body. Returns NULL, or why no daemon answers.
char *connection_open(struct connection *connection, const char *path, const struct text *body);

// Says that no daemon answers at the place that was tried, with advice.
char *connection_failure(const struct connection *connection, const char *cause);

void connection_close(struct connection *connection);
