// Times on the monotonic clock, which no change of the wall clock moves.
#pragma once

#include "text.h"

// In seconds. It is safe in a signal handler.
double moment_now(void);

// The same moment on the clock of the whole node, even from inside a time namespace.
double moment_on_node(double moment);

// The moment on the wall clock as it is set now, in RFC 3339.
char *moment_as_date(double moment);

// What tells this boot's monotonic clock from any other, or "".
const char *boot_id(void);

// Adds the parameters by which a daemon on this node or another finds the moment.
void moment_add_parameters(struct text *query, double moment);

void pause_for(double seconds);
