// A card's integrals over time, which keep counting across processes and changes of load.
#pragma once

#include "driver/driver.h"

// They start at the first reading by any process.
struct totals {
  double time;                     // seconds on the monotonic clock
  double joules[MAX_TILES];        // they add up to the card's; a reset restarts them
  double offset_at_reset;          // how much of energy_offset_joules the last reset took away
  double busy_seconds[MAX_TILES];  // the integral of the load
  double port_busy_seconds[MAX_TILES][MAX_PORTS];  // the same, while the port was up
};

// They are refreshed at most every millisecond, through the card's shared file, so that the
// readings of all processes lie on one rising line.
struct totals meter_read(const struct target *target);

// A value for a 64-bit hardware counter, which wraps.
uint64_t meter_count(double amount);
uint64_t meter_microseconds(double seconds);
