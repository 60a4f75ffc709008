#include "driver/live.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define CHECK_PERIOD 0.020

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct node no_node;
static struct node *node = &no_node;
static struct freshness node_freshness;
static double last_check = -INFINITY;

static double seconds(struct timespec time) {
  return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

double live_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return seconds(now);
}

static bool has_changed(const struct source *source) {
  struct stat now;
  const struct stat *then = &source->status;
  return stat(source->path, &now) != 0 || now.st_ino != then->st_ino ||
         now.st_size != then->st_size || now.st_ctim.tv_sec != then->st_ctim.tv_sec ||
         now.st_ctim.tv_nsec != then->st_ctim.tv_nsec;
}

static bool is_current(void) {
  for (int i = 0; i < node->source_count; i++) {
    if (has_changed(&node->sources[i])) return false;
  }
  return node != &no_node;
}

// A change of load counts from when the file changed, however much later a call notices.
static double time_of_last_change(void) {
  struct timespec wall;
  clock_gettime(CLOCK_REALTIME, &wall);
  double age = INFINITY;
  for (int i = 0; i < node->source_count; i++) {
    age = fmin(age, seconds(wall) - seconds(node->sources[i].status.st_ctim));
  }
  return live_now() - age;
}

static bool reload(void) {
  const char *path = getenv("ZESD_SIM_NODE");
  Dl_info library;
  char home[PATH_MAX], builtin_dir[PATH_MAX], error[ERROR_SIZE];
  if (!path || !dladdr(&lock, &library)) return false;
  path_parent(library.dli_fname, home);
  if (!path_join(home, "nodes", builtin_dir)) return false;

  struct node *fresh = node_read(path, builtin_dir, error);
  if (!fresh) return false;
  if (node != &no_node) free(node);
  node = fresh;
  node_freshness.changed = time_of_last_change();
  return true;
}

struct node *live_lock(struct freshness *freshness) {
  pthread_mutex_lock(&lock);
  double now = live_now();
  if (now - last_check >= CHECK_PERIOD) {
    last_check = now;
    if (is_current() || reload()) node_freshness.checked = now;
  }
  if (freshness) *freshness = node_freshness;
  return node;
}

void live_unlock(void) {
  pthread_mutex_unlock(&lock);
}

int live_open_state(const char *name, int flags) {
  const char *dir = getenv("ZESD_SIM_DIR");
  char path[PATH_MAX];
  if (!dir || !path_join(dir, name, path)) {
    errno = ENOENT;
    return -1;
  }
  return open(path, flags | O_CLOEXEC | O_NOFOLLOW, 0666);
}
