#include "node/family.h"

enum { ALCHEMIST = 0x56, MAX = 0x0b, METEOR_LAKE = 0x7d, BATTLEMAGE = 0xe2, LUNAR_LAKE = 0x64 };

// In the order of Intel's product family numbers.
static const int known[] = {ALCHEMIST, MAX, METEOR_LAKE, BATTLEMAGE, LUNAR_LAKE};

int family_of(const struct device *device) {
  int high_byte = (int)(device->device_id >> 8);
  for (int i = 0; i < (int)COUNT(known); i++) {
    if (known[i] == high_byte) return 0x100 + i;
  }
  return high_byte;
}

bool family_is_max(const struct device *device) {
  return device->device_id >> 8 == MAX;
}

bool family_is_battlemage(const struct device *device) {
  return device->device_id >> 8 == BATTLEMAGE;
}
