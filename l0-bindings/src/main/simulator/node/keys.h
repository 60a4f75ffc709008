// The keys of a [device] section.
#pragma once

#include "node/node.h"

// A device on which no key has been set. Pass NULL for the NPU.
struct device device_with_defaults(const struct address *address);

// Sets one key. On a fault, returns false and writes the cause.
bool device_set(struct device *device, const char *key, const char *value, char *cause,
                size_t size);

// What is wrong between the device's keys, or NULL.
const char *device_conflict(const struct device *device);
