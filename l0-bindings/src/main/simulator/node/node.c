// Look-ups in a node, and the paths around it.
#include "node/node.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

struct device *node_device(struct node *node, const char *id) {
  for (int i = 0; i < node->device_count; i++) {
    if (strcmp(node->devices[i].id, id) == 0) return &node->devices[i];
  }
  return NULL;
}

struct port *node_port(struct node *node, struct port_id id) {
  char card[ID_SIZE];
  address_format(id.card, card);
  return &node_device(node, card)->ports[id.tile][id.index];
}

struct fault node_fault(const struct node *node, enum call call, const char *device) {
  for (int i = node->fault_count - 1; i >= 0; i--) {
    const struct fault *fault = &node->faults[i];
    if (fault->call == call && (!*fault->device || strcmp(fault->device, device) == 0)) {
      return *fault;
    }
  }
  return (struct fault){.action = ACTION_NONE};
}

bool node_locate(const char *name, const char *builtin_dir, const char *base_dir,
                 char path[PATH_MAX]) {
  bool builtin = !strchr(name, '/') &&
                 snprintf(path, PATH_MAX, "%s/%s.node", builtin_dir, name) < PATH_MAX &&
                 access(path, F_OK) == 0;
  return builtin || path_join(base_dir, name, path);
}

int device_parts(const struct device *device) {
  return device->tiles > 0 ? (int)device->tiles : 1;
}

bool device_is_virtual(const struct device *device) {
  return device->physical_function.given;
}

bool device_is_function_of(const struct device *device, const struct device *card) {
  return device_is_virtual(device) && !card->npu &&
         address_number(device->physical_function.address) == address_number(card->address);
}

bool device_is_board(const struct device *device) {
  return !device->integrated && !device_is_virtual(device);
}

bool port_is_up(const struct port *port) {
  return port->status == PORT_HEALTHY || port->status == PORT_DEGRADED;
}

int64_t pcie_bandwidth(int64_t gen, int64_t width) {
  // Bytes per second on one lane of each generation, after line coding.
  static const int64_t lane_bandwidth[] = {250000000, 500000000, 984615384, 1969230769, 3938461538};
  return gen > 0 && width > 0 ? lane_bandwidth[gen - 1] * width : -1;
}

void address_format(struct address address, char id[ID_SIZE]) {
  snprintf(id, ID_SIZE, "%04x:%02x:%02x.%x", address.domain, address.bus & 0xff,
           address.device & 0x1f, address.function & 7);
}

uint64_t address_number(struct address address) {
  return (uint64_t)address.domain << 16 | address.bus << 8 | address.device << 3 | address.function;
}

bool path_join(const char *dir, const char *name, char path[PATH_MAX]) {
  if (*name == '/') return snprintf(path, PATH_MAX, "%s", name) < PATH_MAX;
  return snprintf(path, PATH_MAX, "%s/%s", strcmp(dir, "/") == 0 ? "" : dir, name) < PATH_MAX;
}

void path_parent(const char *path, char dir[PATH_MAX]) {
  const char *slash = strrchr(path, '/');
  if (slash) {
    snprintf(dir, PATH_MAX, "%.*s", slash == path ? 1 : (int)(slash - path), path);
  } else {
    strcpy(dir, ".");
  }
}
