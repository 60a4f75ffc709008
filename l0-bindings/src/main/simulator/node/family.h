// GPU families, told apart by the high byte of the PCI device id.
#pragma once

#include "node/node.h"

// One number for each family. Of the families that the simulator knows, newer ones are higher.
int family_of(const struct device *device);

// Whether it is a Data Center GPU Max.
bool family_is_max(const struct device *device);

// Whether it is an Arc B-series card.
bool family_is_battlemage(const struct device *device);
