// What a device says about itself, the same through the core API and Sysman.
#include <string.h>

#include "driver/driver.h"

// Invented. Like the real NPU's, it is the same on every machine.
static const uint8_t npu_uuid[ZE_MAX_DEVICE_UUID_SIZE] = {0x86, 0x80, 'z', 'e', 's', 'd', '-',
                                                          's',  'i',  'm', '-', 'n', 'p', 'u'};

static void put_little_endian(uint8_t *bytes, int size, uint64_t value) {
  for (int i = 0; i < size; i++) bytes[i] = (uint8_t)(value >> 8 * i);
}

static uint64_t fnv1a(uint64_t hash, const char *text) {
  for (; *text; text++) hash = (hash ^ (uint8_t)*text) * UINT64_C(0x100000001b3);
  return hash;
}

void identity_uuid(const struct device *device, int tile, uint8_t uuid[ZE_MAX_DEVICE_UUID_SIZE]) {
  memset(uuid, 0, ZE_MAX_DEVICE_UUID_SIZE);
  if (device->npu) {
    memcpy(uuid, npu_uuid, sizeof npu_uuid);
  } else if (device->uuid == UUID_CHIP) {
    // A new serial number is a swapped card, and so a new chip.
    uint64_t chip = fnv1a(fnv1a(UINT64_C(0xcbf29ce484222325), device->id), device->serial);
    put_little_endian(uuid, 8, chip);
  } else {
    put_little_endian(uuid, 2, INTEL_VENDOR_ID);
    put_little_endian(uuid + 2, 2, device->device_id);
    put_little_endian(uuid + 4, 2, device->revision);
    put_little_endian(uuid + 6, 2, device->address.domain);
    uuid[8] = device->address.bus;
    uuid[9] = device->address.device;
    uuid[10] = device->address.function;
  }
  uuid[15] = tile == WHOLE_CARD ? 0 : tile + 1;
}

void identity_core_properties(const struct device *device, int tile,
                              ze_device_properties_t *properties) {
  properties->type = device->npu ? ZE_DEVICE_TYPE_VPU : ZE_DEVICE_TYPE_GPU;
  properties->vendorId = INTEL_VENDOR_ID;
  properties->deviceId = device->device_id;
  // The real driver ORs its flags into whatever the caller left there.
  if (device->integrated) properties->flags |= ZE_DEVICE_PROPERTY_FLAG_INTEGRATED;
  // The opposite of what Sysman says, as was seen on an Arc Pro B60.
  if (device->ecc == ECC_DISABLED) properties->flags |= ZE_DEVICE_PROPERTY_FLAG_ECC;
  properties->subdeviceId = 0;
  identity_uuid(device, tile, properties->uuid.id);
  SET_TEXT(properties->name, device->model);
  if (device->npu) return;
  properties->coreClockRate = device->clock_mhz;
  properties->numSlices = device->slices * (tile == WHOLE_CARD ? device_parts(device) : 1);
  properties->numSubslicesPerSlice = device->subslices_per_slice;
  properties->numEUsPerSubslice = device->eus_per_subslice;
  properties->numThreadsPerEU = device->threads_per_eu;
}
