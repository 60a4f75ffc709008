#include "sockets.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>

#include "variables.h"

static void add(struct sockets *sockets, const char *path, const char *inner, const char *more) {
  char *room = sockets->paths[sockets->count++];
  if (snprintf(room, sizeof *sockets->paths, "%s%s%s%s", path, *inner ? "/" : "", inner, more) <
      0) {
    *room = '\0';
  }
}

bool sockets_own_folder(char folder[PATH_MAX]) {
  const char *runtime = variable("XDG_RUNTIME_DIR");
  if (getuid() != 0 && runtime != NULL && *runtime == '/' && access(runtime, W_OK) == 0) {
    snprintf(folder, PATH_MAX, "%s/zesd", runtime);
  } else {
    snprintf(folder, PATH_MAX, "/tmp/zesd-%u", getuid());
  }
  // Anyone can make a folder with our name in /tmp.
  struct stat status;
  return lstat(folder, &status) == 0 && status.st_uid == getuid();
}

static void add_the_users_own(struct sockets *sockets) {
  char folder[PATH_MAX];
  bool is_ours = sockets_own_folder(folder);
  if (is_ours && variable(PRIVATE_VARIABLE) != NULL) {
    add(sockets, folder, variable(PRIVATE_VARIABLE), "/zesd.sock");
  }
  if (is_ours && getuid() != 0) {
    add(sockets, folder, "", "/zesd.sock");
  }
}

void sockets_find(struct sockets *sockets, const char *flag) {
  const char *named = flag ?: variable("ZESD_SOCKET"), *folder = variable("ZESD_RUN_DIR");
  sockets->count = 0;
  sockets->are_named = named != NULL || folder != NULL;
  if (named != NULL) {
    add(sockets, named, "", "");
  } else if (folder != NULL) {
    add(sockets, folder, "", "/zesd.sock");
  } else {
    add_the_users_own(sockets);
    add(sockets, SYSTEM_SOCKET, "", "");
  }
}

int sockets_connect(const char *path, int timeout_ms) {
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  if (strlen(path) >= sizeof address.sun_path) {
    errno = ENAMETOOLONG;
    return -1;
  }
  memcpy(address.sun_path, path, strlen(path));
  // This also limits connect, which blocks while the daemon's backlog is full.
  struct timeval limit = {timeout_ms / 1000, timeout_ms % 1000 * 1000};
  int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (fd >= 0 && (setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &limit, sizeof limit) != 0 ||
                  connect(fd, (struct sockaddr *)&address, sizeof address) != 0)) {
    int cause = errno;
    close(fd);
    errno = cause;
    return -1;
  }
  return fd;
}
