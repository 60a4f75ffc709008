/* Tells the parts that keep a table of descriptors when one is closed. */
#include <unistd.h>

#include "shim.h"

int close(int fd) {
  perf_forget(fd);
  idle_forget(fd);
  netlink_forget(fd);
  return NEXT(close)(fd);
}
