// Where a client looks for the daemon. clients/test/find-daemon.csv holds all clients to this.
// It runs inside other people's programs too, so it prints nothing, allocates nothing and never
// exits.
#pragma once

#include <sys/un.h>

#define SYSTEM_SOCKET "/run/zesd/zesd.sock"

// The first that takes a connection is the daemon's. A path that fills its room is too long.
struct sockets {
  char paths[2][sizeof((struct sockaddr_un){0}).sun_path + 1];
  int count;
};

// A place that is named, by the flag or a variable, is the only one. The flag may be NULL.
void sockets_find(struct sockets *sockets, const char *flag);

// Returns a connection whose sends end after that time, or -1 with errno set.
int sockets_connect(const char *path, int timeout_ms);
