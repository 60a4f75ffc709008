// zesd-sim: checks a node file and prints the environment that makes the loader simulate it.
#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "node/node.h"
#include "state_files.h"
#include "tool/fail.h"
#include "tool/sysfs.h"

#define NODE_SUFFIX ".node"

static int is_node_file(const struct dirent *entry) {
  const char *dot = strrchr(entry->d_name, '.');
  return dot && strcmp(dot, NODE_SUFFIX) == 0;
}

__attribute__((noreturn)) static void die_of_unknown_name(const char *name,
                                                          const char *builtin_dir) {
  char names[512] = "";
  struct dirent **entries;
  int count = scandir(builtin_dir, &entries, is_node_file, alphasort);
  for (int i = 0; i < count; i++) {
    size_t used = strlen(names);
    int length = (int)(strlen(entries[i]->d_name) - strlen(NODE_SUFFIX));
    snprintf(names + used, sizeof names - used, "%s%.*s", i ? ", " : "", length,
             entries[i]->d_name);
  }
  die("'%s' is neither a file nor a built-in node (%s)", name, names);
}

static void check_host(const struct node *node) {
  struct stat status;
  bool readable = stat(node->host, &status) == 0 && access(node->host, R_OK) == 0;
  if (!readable || !S_ISREG(status.st_mode)) {
    die("%s:%d: %s: %s", node->host_location.file, node->host_location.line, node->host,
        readable ? "not a regular file" : strerror(errno));
  }
}

static void make_directories(char *path) {
  for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
    *slash = '\0';
    mkdir(path, 0777);  // a failure shows in the last mkdir
    *slash = '/';
  }
  if (mkdir(path, 0777) != 0 && errno != EEXIST) die("%s: %s", path, strerror(errno));
}

static bool state_belongs_to(const char *owner_file, const char *node_path) {
  char owner[PATH_MAX];
  FILE *file = fopen(owner_file, "r");
  if (!file) return false;
  owner[fread(owner, 1, sizeof owner - 1, file)] = '\0';
  fclose(file);
  return strcmp(owner, node_path) == 0;
}

// Keeps what an earlier run of this node left in dir, and clears another node's state.
static void claim_state(const char *dir, const char *node_path) {
  char owner_file[PATH_MAX];
  join(dir, STATE_OWNER, owner_file);
  if (state_belongs_to(owner_file, node_path)) return;

  DIR *entries = opendir(dir);
  if (!entries) die("%s: %s", dir, strerror(errno));
  for (struct dirent *entry; (entry = readdir(entries));) {
    if (strncmp(entry->d_name, STATE_PREFIX, strlen(STATE_PREFIX)) == 0) {
      unlinkat(dirfd(entries), entry->d_name, 0);
    }
  }
  closedir(entries);

  FILE *file = fopen(owner_file, "wx");
  if (!file) die("%s: %s", owner_file, strerror(errno));
  // On a full disk the owner stays unknown, and the next run starts afresh.
  fputs(node_path, file);
  fclose(file);
}

static void prepare(const char *name, const char *state) {
  char cwd[PATH_MAX], self[PATH_MAX], home[PATH_MAX], builtin_dir[PATH_MAX];
  if (!getcwd(cwd, sizeof cwd)) die("the working directory: %s", strerror(errno));
  if (!realpath("/proc/self/exe", self)) die("/proc/self/exe: %s", strerror(errno));
  path_parent(self, home);
  join(home, "nodes", builtin_dir);
  if (strchr(home, ',')) die("%s: the loader cannot load a driver whose path holds a comma", home);

  char path[PATH_MAX], error[ERROR_SIZE];
  if (!node_locate(name, builtin_dir, cwd, path)) die("%.100s: the path is too long", name);
  if (!*name || (!strchr(name, '/') && access(path, F_OK) != 0)) {
    die_of_unknown_name(name, builtin_dir);
  }
  struct node *node = node_read(path, builtin_dir, error);
  if (!node) die("%s", error);
  if (*node->host) check_host(node);

  char dir[PATH_MAX];
  join(cwd, state, dir);
  const char *printed[] = {home, path, dir, node->host};
  for (size_t i = 0; i < COUNT(printed); i++) {
    if (strpbrk(printed[i], "\r\n")) die("%s: a path cannot hold a line break", printed[i]);
  }
  make_directories(dir);
  claim_state(dir, path);
  char root[PATH_MAX];
  join(dir, STATE_ROOT, root);
  sysfs_lay_out(node, root);

  printf("ZE_ENABLE_ALT_DRIVERS=%s/libzesd_sim.so", home);
  if (node_device(node, NPU_ID)) printf(",%s/libzesd_sim_npu.so", home);
  printf("\nZESD_SIM_NODE=%s\nZESD_SIM_DIR=%s\nZESD_FS_ROOT=%s\n", path, dir, root);
  if (*node->host) printf("ZESD_HOST_XML=%s\n", node->host);
  free(node);
}

int main(int argc, char **argv) {
  if (argc != 4 || strcmp(argv[1], "prepare") != 0 || !*argv[3]) {
    fputs("usage: zesd-sim prepare NODE|FILE DIR\n", stderr);
    return 2;
  }
  prepare(argv[2], argv[3]);
  if (fflush(stdout) != 0) die("standard output: %s", strerror(errno));
  return 0;
}
