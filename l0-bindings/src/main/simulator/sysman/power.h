// What the limits need to know of power domains.
#pragma once

#include "driver/driver.h"

ze_result_t power_enter(enum call call, zes_pwr_handle_t handle, struct target *target);

// Only the first domain, which covers the whole card, has limits.
bool power_has_limits(const struct target *target);

// The sustained limit, or -1.
int32_t power_limit_milliwatts(const struct target *target);
