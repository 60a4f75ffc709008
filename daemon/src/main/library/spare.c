#include "spare.h"

#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

#include "request.h"

// It is only ever tried, since a fork can leave it locked for good.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int spare = -1;
static pid_t owner;
static struct stat identity;
static char path[sizeof((struct subject){0}).socket];

int spare_take(const char *socket) {
  if (pthread_mutex_trylock(&lock) != 0) {
    return -1;
  }
  int fd = spare;
  spare = -1;
  struct stat now;
  // The program may have closed the descriptor, and have a file of its own under that number.
  if (fd < 0 || fstat(fd, &now) != 0 || now.st_ino != identity.st_ino ||
      now.st_dev != identity.st_dev) {
    fd = -1;
  } else if (owner != getpid() || strcmp(path, socket) != 0) {
    close(fd);
    fd = -1;
  }
  pthread_mutex_unlock(&lock);
  return fd;
}

void spare_keep(int fd, const char *socket) {
  if (pthread_mutex_trylock(&lock) == 0) {
    if (spare < 0 && fstat(fd, &identity) == 0) {
      spare = fd;
      fd = -1;
      owner = getpid();
      strcpy(path, socket);
    }
    pthread_mutex_unlock(&lock);
  }
  if (fd >= 0) {
    close(fd);
  }
}
