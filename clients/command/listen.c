// zesd probe --listen PATH: starts a probe for each connection, where there is no systemd to do so.
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "commands.h"
#include "text.h"

// A container's first process gets no signal that it has no handler for.
static void end(int signal) {
  _exit(signal == SIGTERM ? 0 : 128 + signal);
}

// Only our own user may connect. A socket that an earlier run has left is replaced.
static int listen_at(const char *path) {
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  struct stat old;
  if (strlen(path) >= sizeof address.sun_path) {
    say("%s is too long for a socket", path);
    return -1;
  }
  strcpy(address.sun_path, path);
  if (lstat(path, &old) == 0 && S_ISSOCK(old.st_mode)) {
    unlink(path);
  }
  mode_t before = umask(0177);
  int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (bind(fd, (struct sockaddr *)&address, sizeof address) != 0 || listen(fd, 8) != 0) {
    say("cannot listen on %s: %m", path);
    return -1;
  }
  umask(before);
  return fd;
}

int listen_command(const char *path, char **probe) {
  int listener = listen_at(path);
  signal(SIGTERM, end);
  signal(SIGINT, end);
  signal(SIGCHLD, SIG_IGN);
  while (listener >= 0) {
    int connection = accept4(listener, NULL, NULL, SOCK_CLOEXEC);
    if (connection < 0) {
      sleep(1);
    } else if (fork() == 0) {
      signal(SIGCHLD, SIG_DFL);
      dup2(connection, STDIN_FILENO);
      dup2(connection, STDOUT_FILENO);
      execv(probe[0], probe);
      say("cannot run %s: %m", probe[0]);
      _exit(1);
    }
    close(connection);
  }
  return 1;
}
