// The slurmd that serves this node, and how it was started.
#pragma once

#include <stdbool.h>
#include <sys/types.h>

struct slurmd {
  pid_t pid;         // 0 if none is seen.
  const char *name;  // Its -N, with which several can share a host, or NULL.
  const char *file;  // Its -f, or NULL.
  const char *conf;  // The --conf of a dynamic node, or NULL.
  bool is_dynamic;
};

// The path of its program, which only root can learn. NULL if that is no slurmd.
char *slurmd_program(pid_t pid);

// The hint is a process that may be the one, and saves looking at all.
struct slurmd slurmd_find(pid_t hint);
