#include "tool/tree.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <search.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "node/node.h"
#include "tool/fail.h"

#define MARKER ".zesd-sim"  // only a folder that holds this is ever swept
#define TEXT_SIZE 256

static char root[PATH_MAX], draft[PATH_MAX];
static void *wanted;  // the paths named so far
static int lock;

static int compare(const void *a, const void *b) {
  return strcmp(a, b);
}

// False if the path was named before.
static bool want(const char *path) {
  if (tfind(path, &wanted, compare)) return false;
  char *copy = strdup(path);
  if (!copy || !tsearch(copy, &wanted, compare)) die("out of memory");
  return true;
}

// A full disk leaves gaps in the tree, and the driver still runs.
static bool check(bool ok, const char *path) {
  bool full = errno == ENOSPC || errno == EDQUOT || errno == EFBIG;
  static bool has_gaps;
  if (!ok && !full && !(has_gaps && errno == ENOENT)) die("%s: %s", path, strerror(errno));
  has_gaps |= !ok;
  return ok;
}

void tree_begin(const char *path) {
  char parent[PATH_MAX], marker[PATH_MAX];
  strcpy(root, path);
  path_parent(root, parent);
  join(root, MARKER, marker);
  join(root, MARKER ".new", draft);
  lock = open(parent, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  check(lock >= 0, parent);
  flock(lock, LOCK_EX);  // some network file systems have no locks
  want(root);
  want(marker);
  if (access(marker, F_OK) == 0) return;
  if (rmdir(root) != 0 && errno != ENOENT) {
    die("%s: not made by zesd-sim; move it away, or use another folder", root);
  }
  check(mkdir(root, 0777) == 0 && mknod(marker, S_IFREG | 0666, 0) == 0, root);
}

static void make_folder(const char *path) {
  if (!want(path)) return;
  char parent[PATH_MAX];
  path_parent(path, parent);
  make_folder(parent);
  struct stat status;
  if (lstat(path, &status) == 0 && S_ISDIR(status.st_mode)) return;
  unlink(path);
  check(mkdir(path, 0777) == 0, path);
}

void tree_folder(const char *folder) {
  char path[PATH_MAX];
  join(root, folder, path);
  make_folder(path);
}

static bool holds(const char *path, const char *text, bool link) {
  char found[TEXT_SIZE];
  int fd = link ? -1 : open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
  ssize_t length = link ? readlink(path, found, sizeof found) : read(fd, found, sizeof found);
  if (fd >= 0) close(fd);
  return length == (ssize_t)strlen(text) && memcmp(found, text, length) == 0;
}

// As with sysfs, a reader that keeps the file open sees the new text.
static bool overwrite(const char *path, const char *text) {
  int fd = open(path, O_WRONLY | O_NOFOLLOW | O_NONBLOCK);
  if (fd < 0) return false;
  struct stat status;
  ssize_t length = (ssize_t)strlen(text);
  bool done = fstat(fd, &status) == 0 && S_ISREG(status.st_mode) && status.st_nlink == 1 &&
              write(fd, text, length) == length && ftruncate(fd, length) == 0;
  close(fd);
  return done;
}

static bool write_draft(const char *text) {
  FILE *file = fopen(draft, "wx");
  if (!file) return false;
  fputs(text, file);
  return fclose(file) == 0;
}

__attribute__((format(printf, 4, 0))) static void put(const char *folder, const char *name,
                                                      bool link, const char *format,
                                                      va_list arguments) {
  char text[TEXT_SIZE], parent[PATH_MAX], path[PATH_MAX];
  vsnprintf(text, sizeof text, format, arguments);
  join(root, folder, parent);
  join(parent, name, path);
  make_folder(parent);
  want(path);
  if (holds(path, text, link) || (!link && overwrite(path, text))) return;
  unlink(draft);
  check((link ? symlink(text, draft) == 0 : write_draft(text)) && rename(draft, path) == 0, path);
}

void tree_file(const char *folder, const char *name, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  put(folder, name, false, format, arguments);
  va_end(arguments);
}

void tree_link(const char *folder, const char *name, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  put(folder, name, true, format, arguments);
  va_end(arguments);
}

static int sweep(const char *path, const struct stat *status, int type, struct FTW *position) {
  (void)status, (void)type, (void)position;
  if (!tfind(path, &wanted, compare)) remove(path);
  return 0;
}

void tree_end(void) {
  nftw(root, sweep, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
  tdestroy(wanted, free);
  wanted = NULL;
  close(lock);
}
