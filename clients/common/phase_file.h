// The file through which a program's named regions reach the zesd run above it. It is found by the
// process, so that the program's environment and descriptors can stay as they were.
#pragma once

#include <sys/types.h>

#define PHASE_PATH_PREFIX "/dev/shm/zesd-phases."
#define PHASE_PATH_BYTES 64

// Writes the path that a zesd run with that pid would have. Returns its parent, or 0.
pid_t phase_file_of(pid_t pid, char path[PHASE_PATH_BYTES]);
