#include "driver/faults.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "driver/live.h"
#include "state_files.h"

#define HANG_POLL_MICROSECONDS 20000
#define SLOW_MICROSECONDS 500000

static void trace(const char *path, enum call call, const char *device) {
  int fd = *path ? open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666) : -1;
  if (fd < 0) return;
  dprintf(fd, "%s %s\n", call_name(call), device);
  close(fd);
}

static struct fault current_fault(enum call call, const char *device, char trace_path[PATH_MAX]) {
  const struct node *node = live_lock(NULL);
  struct fault fault = node_fault(node, call, device);
  strcpy(trace_path, node->trace);
  live_unlock();
  return fault;
}

static void segfault(void) {
#ifndef __clang_analyzer__  // It is meant.
  // Volatile twice over, or the compiler would replace the store with a trap instruction.
  volatile int *volatile nowhere = NULL;
  *nowhere = 0;
#endif
}

// Whoever creates the marker crashes. Where none can be created, nobody does.
static bool is_first_crash(const struct fault *fault) {
  char name[NAME_MAX];
  snprintf(name, sizeof name, STATE_CRASHED "%s%s%s", call_name(fault->call),
           *fault->device ? "." : "", fault->device);
  int fd = live_open_state(name, O_WRONLY | O_CREAT | O_EXCL);
  if (fd >= 0) close(fd);
  return fd >= 0;
}

ze_result_t faults_apply(enum call call, const char *device) {
  char trace_path[PATH_MAX];
  struct fault fault = current_fault(call, device, trace_path);
  trace(trace_path, call, device);
  // No lock is held while hanging, so calls on other devices go on.
  while (fault.action == ACTION_HANG) {
    usleep(HANG_POLL_MICROSECONDS);
    fault = current_fault(call, device, trace_path);
  }
  if (fault.action == ACTION_SLOW) usleep(SLOW_MICROSECONDS);
  if (fault.action == ACTION_ABORT) abort();
  if (fault.action == ACTION_CRASH) segfault();
  if (fault.action == ACTION_CRASH_ONCE && is_first_crash(&fault)) segfault();
  return fault.action == ACTION_RESULT ? (ze_result_t)fault.result : ZE_RESULT_SUCCESS;
}
