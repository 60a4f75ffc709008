/* A preloaded stand-in for the kernel side of an Intel GPU: what its parts share. */
#pragma once

#include <dlfcn.h>
#include <errno.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/types.h>
#include <time.h>

/* The function that ours of the same name hides. */
#define NEXT(function)                     \
  ({                                       \
    static __typeof__(&function) next_;    \
    if (!next_) {                          \
      next_ = dlsym(RTLD_NEXT, #function); \
    }                                      \
    next_;                                 \
  })

#define POINTER(integer) ((void *)(uintptr_t)(integer))
#define COUNT(array) (sizeof(array) / sizeof *(array))

/* A case of an ioctl switch, which also names the request for the trace. */
#define REQUEST(name)    \
  case DRM_IOCTL_##name: \
    strcpy(label, #name);

enum { LABEL_SIZE = 64, MAX_FD = 4096, TIMESTAMP_HERTZ = 19200000 };
#define HOST_MEMORY_BYTES (16ull << 30)
#define MMAP_OFFSET (1 << 20)

/* The folder that holds the fake tree. Without one the shim changes nothing. */
static inline const char *tree_root(void) {
  return getenv("FAKEGPU_ROOT");
}

static inline bool starts_with(const char *text, const char *prefix) {
  return strncmp(text, prefix, strlen(prefix)) == 0;
}

static inline uint64_t now_nanos(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000000ull + now.tv_nsec;
}

static inline int fail(int error) {
  errno = error;
  return -1;
}

/* The text of a device node, a port or a firmware: "key value" lines, read afresh for each call. */
struct card {
  char text[512];
};

#pragma GCC visibility push(hidden)

/* trace.c: logs a call to $FAKEGPU_TRACE, with errno if it failed. */
void trace(const char *call, const char *subject, bool failed);

/* card.c */
bool card_read(int fd, struct card *card);
bool card_text(int fd, struct card *card);
bool card_load(const char *path, struct card *card);
uint64_t card_value(const struct card *card, const char *key);
int load_percent(const struct card *load, int gt);
size_t card_hwconfig(const struct card *card, void *out);
uint32_t fresh_id(void);
void set_low_bits(uint8_t *mask, int count);

/* idle.c */
void idle_opened(int fd, const char *path);
bool idle_is_residency(int fd);
ssize_t idle_read(int fd, char *out, size_t size);

/* The descriptor is about to be closed. */
void idle_forget(int fd);
void perf_forget(int fd);
void netlink_forget(int fd);

/* xe.c and i915.c: label receives the name of the request. */
int xe_ioctl(const struct card *card, unsigned long request, void *arg, char *label);
int i915_ioctl(const struct card *card, unsigned long request, void *arg, char *label);

#pragma GCC visibility pop
