// A simulated node, as its file describes it. docs/internals/simulator.md explains each key.
#pragma once

#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/stat.h>

#include "node/calls.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

enum {
  MAX_CARDS = 64,
  MAX_DEVICES = MAX_CARDS + 1,  // and the NPU
  MAX_TILES = 4,
  MAX_PORTS = 16,  // on one tile
  MAX_LANES = 4,
  MAX_PROCESSES = 64,
  MAX_FAULTS = 1024,
  MAX_FILES = 8,
  ID_SIZE = 20,
  ERROR_SIZE = PATH_MAX + 512,
};

#define NPU_ID "npu"
#define LOAD_WAVE (-1)
#define MEMORY_FOLLOWS_LOAD (-1)
// "auto" in a key that takes negative numbers. Test it with isnan.
#define NOT_PINNED NAN

enum kernel_driver { KERNEL_I915, KERNEL_XE };
enum uuid_layout { UUID_PCI, UUID_CHIP };
enum memory_type { MEMORY_NONE, MEMORY_HBM, MEMORY_GDDR6, MEMORY_SYSTEM };
enum memory_health {
  HEALTH_UNKNOWN,
  HEALTH_OK,
  HEALTH_DEGRADED,
  HEALTH_CRITICAL,
  HEALTH_REPLACE,
  HEALTH_AUTO
};
enum counter { COUNTER_COUNTS, COUNTER_ZERO };
enum engines { ENGINES_ALL, ENGINES_SINGLES, ENGINES_NONE };
enum ecc { ECC_UNAVAILABLE, ECC_ENABLED, ECC_DISABLED };
enum port_status { PORT_DISABLED, PORT_HEALTHY, PORT_DEGRADED, PORT_FAILED };

struct address {
  uint32_t domain, bus, device, function;
};

struct optional_address {
  bool given;
  struct address address;
};

struct port_id {
  struct address card;
  int tile;
  int index;  // the port's number less one
};

struct port {
  enum port_status status;
  int lanes_down;
  bool wired;
  struct port_id peer;
  int64_t link_failures;
};

struct process {
  int64_t id, bytes;
  int64_t percent;  // of the compute engines, or LOAD_WAVE for the card's own load
};

struct processes {
  bool given;
  uint32_t count;
  struct process list[MAX_PROCESSES];
};

// Fields that a key sets are text, an optional address, processes, double or, for integers
// and choices, int64_t.
struct device {
  char id[ID_SIZE];  // the PCI address in canonical form, or NPU_ID
  bool npu;
  struct address address;

  char model[256];
  char serial[64];
  int64_t present, integrated, device_id, revision, kernel_driver, uuid;
  int64_t tiles, slices, subslices_per_slice, eus_per_subslice, threads_per_eu, clock_mhz;
  int64_t pcie_gen, pcie_width, upstream_gen, upstream_width, numa_node;
  struct optional_address root_port, physical_function;
  int64_t memory_type, memory_bytes, memory_used_bytes;
  double load, idle_watts, max_watts, limit_watts;
  double energy_offset_joules, energy_wrap_joules;
  double energy_joules, energy_shift_joules, energy_clock_shift_seconds;
  int64_t energy_resets, card_counter, card_domain;
  double temperature_celsius, frequency_mhz, pcie_bandwidth;
  int64_t temperature_sensors, throttle, engines;
  int64_t memory_health, memory_bandwidth, memory_traffic_shift_bytes;
  int64_t ras_correctable, ras_uncorrectable, ecc, reset_required, survivability, unbound;
  int64_t engine_clock;  // whether it runs only while the tile is busy
  char firmware_version[64];
  struct processes processes;
  int64_t ports_per_tile;
  struct port ports[MAX_TILES][MAX_PORTS];
};

enum action {
  ACTION_NONE,
  ACTION_RESULT,
  ACTION_SLOW,
  ACTION_HANG,
  ACTION_CRASH,
  ACTION_CRASH_ONCE,
  ACTION_ABORT
};

struct fault {
  enum call call;
  char device[ID_SIZE];  // empty for every device
  enum action action;
  uint32_t result;
};

// A file that went into the node, and its state when it was read.
struct source {
  char path[PATH_MAX];
  struct stat status;
};

struct location {
  const char *file;
  int line;
};

struct node {
  char host[PATH_MAX];
  struct location host_location;
  char trace[PATH_MAX];
  bool core_order_reversed;
  int device_count, fault_count, source_count;
  struct device devices[MAX_DEVICES];
  struct fault faults[MAX_FAULTS];
  struct source sources[MAX_FILES];
};

// Reads a node file. Returns a node to free(), or NULL with "FILE:LINE: cause" in error.
struct node *node_read(const char *path, const char *builtin_dir, char error[ERROR_SIZE]);

// Turns a built-in name, or else a path relative to base_dir, into a path.
bool node_locate(const char *name, const char *builtin_dir, const char *base_dir,
                 char path[PATH_MAX]);

struct device *node_device(struct node *node, const char *id);
struct port *node_port(struct node *node, struct port_id id);

// The last fault that matches; its action is ACTION_NONE if there is none.
struct fault node_fault(const struct node *node, enum call call, const char *device);

// How many tiles share the card's work. A card without sub-devices is one.
int device_parts(const struct device *device);

// Whether it is an SR-IOV virtual function, of any card or of the given one.
bool device_is_virtual(const struct device *device);
bool device_is_function_of(const struct device *device, const struct device *card);

// Whether it is a card with sensors and firmware of its own: neither integrated nor virtual.
bool device_is_board(const struct device *device);

bool port_is_up(const struct port *port);

// Bytes per second on a PCIe link, or -1 if either figure is unknown.
int64_t pcie_bandwidth(int64_t gen, int64_t width);

void address_format(struct address address, char id[ID_SIZE]);

// The address as one number that sorts as addresses do.
uint64_t address_number(struct address address);

// Resolves name against dir unless it is absolute. False if the result is too long.
bool path_join(const char *dir, const char *name, char path[PATH_MAX]);
void path_parent(const char *path, char dir[PATH_MAX]);
