// Where a client looks for the daemon. clients/test/find-daemon.csv holds all clients to this.
// It runs inside other people's programs too, so it prints nothing, allocates nothing and never
// exits.
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <sys/un.h>

#define SYSTEM_SOCKET "/run/zesd/zesd.sock"
// A command tells its program's libraries the name of a private daemon's folder in this variable.
#define PRIVATE_VARIABLE "ZESD_PRIVATE"

// The first that takes a connection is the daemon's. A path that fills its room is too long.
struct sockets {
  char paths[3][sizeof((struct sockaddr_un){0}).sun_path + 1];
  int count;
  bool are_named;
};

// A place that is named, by the flag or a variable, is the only one. The flag may be NULL.
void sockets_find(struct sockets *sockets, const char *flag);
// Gives the folder of this user's daemons, and returns whether it exists and is the user's.
bool sockets_own_folder(char folder[PATH_MAX]);
// Returns a connection whose sends end after that time, or -1 with errno set.
int sockets_connect(const char *path, int timeout_ms);
