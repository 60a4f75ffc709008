// Has the daemon add the command's named regions to its mark, before it forgets their samples.
#pragma once

#include <sys/types.h>

#include "../common/phase_file.h"
#include "text.h"

#define PHASES_EVERY_SECONDS 2

struct phases {
  char path[PHASE_PATH_BYTES];
  int fd;       // Or -1.
  off_t added;  // How much of the file the mark has.
  off_t seen;   // Its size at seen_at.
  double seen_at;
};

struct phases phases_begin(void);

// Adds the lines that are old enough for the daemon to answer at once.
void phases_follow(struct phases *phases, struct text *mark);

// Removes the file, and adds all that is left. The mark may be NULL.
void phases_end(struct phases *phases, struct text *mark, const char *selection,
                const double *ended);
