// A card's energy, which keeps counting across processes and changes of load.
#pragma once

#include "driver/driver.h"

struct energy {
  double time;               // seconds on the monotonic clock
  double joules[MAX_TILES];  // since the first reading by any process; they add up to the card's
};

struct energy energy_read(const struct target *target);
