// Tells the zesd run above this process, if there is one, of named regions.
#pragma once

#include <stdint.h>

// The caller must keep other threads out. The query has the phase's name and its devices.
void phase_lines_write(const char *edge, int64_t nanos, const char *query);
