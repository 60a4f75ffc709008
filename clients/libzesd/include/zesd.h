// libzesd: readings of Intel GPUs, and the energy of a region of code, from the zesd daemon.
// Build with `pkg-config --cflags --libs zesd`. docs/library.md has the manual.
//
// Any thread may call any function. One that returns an int gives 0; or -1, with its results
// untouched and the cause in *error, which may be NULL.
//
// A device is any id, such as "ze0", "ze0.1", "0000:18:00.0" or "/dev/dri/renderD128". It may also
// be an index as this process counts, such as "1", and for a region a list with commas. NULL means
// the caller's own: what zesd-place, Slurm or ZE_AFFINITY_MASK leaves it.
#ifndef ZESD_H
#define ZESD_H

#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
  char text[256];
} zesd_error;

// Reads a field that is a number or a flag, such as "power_watts".
int zesd_read(const char *device, const char *field, int timeout_ms, double *value,
              zesd_error *error);

// Reads any field as text, such as "memory_health".
int zesd_read_text(const char *device, const char *field, int timeout_ms, char *text, size_t size,
                   zesd_error *error);

// The device's free and total memory, from one sample.
int zesd_memory(const char *device, int timeout_ms, uint64_t *free_bytes, uint64_t *total_bytes,
                zesd_error *error);

// Its members are the library's. It may be copied, and needs no freeing.
typedef struct {
  void *timeline;
  int64_t begin_nanos, end_nanos;
} zesd_region;

// These only note the time. Under zesd run, the regions of one name are a phase of its report.
void zesd_region_begin(zesd_region *region, const char *device);
void zesd_region_begin_named(zesd_region *region, const char *name, const char *device);
void zesd_region_end(zesd_region *region);

// Whether the daemon answers, and measures the devices of a region that has begun.
int zesd_region_check(const zesd_region *region, zesd_error *error);

// Its length, or its length so far.
double zesd_region_seconds(const zesd_region *region);

// The energy that the device used in a region that has ended. It may wait for the next sample.
// *is_estimate, unless that is NULL, becomes 1 for a region too short to be known within a tenth.
int zesd_region_joules(const zesd_region *region, double *joules, int *is_estimate,
                       zesd_error *error);

// By how much that energy can be off.
int zesd_region_error_joules(const zesd_region *region, double *joules, zesd_error *error);

#ifdef __cplusplus
}
#endif

#endif
