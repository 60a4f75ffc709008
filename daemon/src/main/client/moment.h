// Times on the monotonic clock, which no change of the wall clock moves.
#pragma once

#include "text.h"

// In seconds. It is safe in a signal handler.
double moment_now(void);

// The same moment on the clock of the whole node, even from inside a time namespace.
double moment_on_node(double moment);

// The moment on the wall clock as it is set now, in seconds since 1970.
double moment_on_wall(double moment);

// What tells this boot's monotonic clock from any other, or "".
const char *boot_id(void);

// Adds the parameters by which a daemon on this node or another finds the moment.
void moment_add_parameters(struct text *query, double moment);

void pause_for(double seconds);
