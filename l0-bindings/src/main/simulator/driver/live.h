// The node as its file describes it now, and the files that processes share.
#pragma once

#include "node/node.h"

// Times are seconds on the monotonic clock.
struct freshness {
  double changed;  // when the node's files were last written
  double checked;  // when they were last seen to say what the node holds
};

double live_now(void);

// Locks the node, first re-reading it if it has changed. Without a usable file it has no devices.
struct node *live_lock(struct freshness *freshness);
void live_unlock(void);

// Opens a file in ZESD_SIM_DIR, as open(2) does.
int live_open_state(const char *name, int flags);
