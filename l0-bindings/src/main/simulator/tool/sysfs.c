#include "tool/sysfs.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "node/family.h"
#include "tool/fail.h"
#include "tool/tree.h"

#define FIRST_RENDER_NODE 128
#define CLASS_VGA 0x030000
#define CLASS_DISPLAY 0x038000
#define CLASS_BRIDGE 0x060400
#define PORTS_PER_CARD 3

struct link {
  int gen, width;
};
static const struct link no_link = {0, 0}, inner_link = {1, 1};
static const char *const speeds[] = {"Unknown",       "2.5 GT/s PCIe",  "5.0 GT/s PCIe",
                                     "8.0 GT/s PCIe", "16.0 GT/s PCIe", "32.0 GT/s PCIe"};

struct layout {
  const struct device *gpus[MAX_DEVICES];  // in the order of their DRM nodes
  int gpu_count;
  uint64_t taken[MAX_DEVICES * (1 + PORTS_PER_CARD)];  // PCI addresses
  int taken_count;
};

// Virtual functions are created after every card has its DRM nodes.
static int compare_gpus(const void *left, const void *right) {
  const struct device *const *a = left, *const *b = right;
  int by_kind = device_is_virtual(*a) - device_is_virtual(*b);
  uint64_t first = address_number((*a)->address), second = address_number((*b)->address);
  return by_kind ? by_kind : (first > second) - (first < second);
}

static bool is_taken(const struct layout *layout, struct address address) {
  for (int i = 0; i < layout->taken_count; i++) {
    if (layout->taken[i] == address_number(address)) return true;
  }
  return false;
}

// Takes the first free address from the given one on.
static struct address claim(struct layout *layout, struct address address) {
  while (is_taken(layout, address)) {
    uint32_t next = (uint32_t)address_number(address) + 1;
    address = (struct address){address.domain, next >> 8 & 0xff, next >> 3 & 0x1f, next & 7};
  }
  layout->taken[layout->taken_count++] = address_number(address);
  return address;
}

static struct address above(struct address card, uint32_t buses, uint32_t device) {
  return (struct address){card.domain, (card.bus - buses) & 0xff, device, 0};
}

// Adds a function below the folder, which then becomes the function's own.
static void descend(char folder[PATH_MAX], struct address address, int device_id, int class,
                    struct link link) {
  char id[ID_SIZE], parent[PATH_MAX];
  address_format(address, id);
  strcpy(parent, folder);
  join(parent, id, folder);
  tree_file(folder, "vendor", "0x8086\n");
  tree_file(folder, "device", "0x%04x\n", device_id);
  tree_file(folder, "class", "0x%06x\n", class);
  tree_file(folder, "max_link_speed", "%s\n", speeds[link.gen]);
  tree_file(folder, "max_link_width", "%d\n", link.width);
  tree_file(folder, "current_link_speed", "%s\n", speeds[link.gen]);
  tree_file(folder, "current_link_width", "%d\n", link.width);
  tree_link("sys/bus/pci/devices", id, "../../../%s", folder + strlen("sys/"));
}

// Adds the bridges above a card, and gives the folder that is to hold its functions.
static void add_bridges(struct layout *layout, const struct device *card, char folder[PATH_MAX]) {
  struct address top = card->address;
  if (!card->integrated) {
    top = claim(layout, card->root_port.given ? card->root_port.address : above(top, 3, 1));
  }
  snprintf(folder, PATH_MAX, "sys/devices/pci%04x:%02x", top.domain, top.bus);
  if (card->integrated) return;
  struct link link = {(int)card->upstream_gen, (int)card->upstream_width};
  descend(folder, top, 0, CLASS_BRIDGE, link);
  descend(folder, claim(layout, above(card->address, 2, 0)), 0, CLASS_BRIDGE, link);
  descend(folder, claim(layout, above(card->address, 1, 1)), 0, CLASS_BRIDGE, inner_link);
}

static void add_drm_node(const char *folder, const char *prefix, int number) {
  char name[32], drm[PATH_MAX], path[PATH_MAX];
  snprintf(name, sizeof name, "%s%d", prefix, number);
  join(folder, "drm", drm);
  join(drm, name, path);
  tree_folder(path);
  tree_file("dev/dri", name, "%s", "");
}

// Adds the card itself, or one of its virtual functions, as descend does.
static void add_gpu(char folder[PATH_MAX], const struct device *gpu, const struct device *card,
                    int number) {
  descend(folder, gpu->address, (int)gpu->device_id,
          family_is_max(card) ? CLASS_DISPLAY : CLASS_VGA, card->integrated ? no_link : inner_link);
  char power[PATH_MAX];
  join(folder, "power", power);
  tree_file(power, "runtime_status", "active\n");
  tree_file(folder, "numa_node", "%d\n", (int)(gpu->numa_node < 0 ? card : gpu)->numa_node);
  add_drm_node(folder, "card", number);
  add_drm_node(folder, "renderD", FIRST_RENDER_NODE + number);
}

static void add_card(struct layout *layout, int number) {
  const struct device *card = layout->gpus[number];
  char bus[PATH_MAX], card_folder[PATH_MAX], folder[PATH_MAX], name[32];
  add_bridges(layout, card, bus);
  add_gpu(strcpy(card_folder, bus), card, card, number);
  for (int i = 0, functions = 0; i < layout->gpu_count; i++) {
    const struct device *gpu = layout->gpus[i];
    if (!device_is_function_of(gpu, card)) continue;
    add_gpu(strcpy(folder, bus), gpu, card, i);
    tree_link(folder, "physfn", "../%s", card->id);
    snprintf(name, sizeof name, "virtfn%d", functions++);
    tree_link(card_folder, name, "../%s", gpu->id);
  }
}

void sysfs_lay_out(const struct node *node, const char *root) {
  struct layout layout = {0};
  for (int i = 0; i < node->device_count; i++) {
    if (node->devices[i].npu) continue;
    layout.gpus[layout.gpu_count++] = &node->devices[i];
    claim(&layout, node->devices[i].address);
  }
  qsort(layout.gpus, layout.gpu_count, sizeof *layout.gpus, compare_gpus);

  tree_begin(root);
  tree_folder("sys/bus/pci/devices");
  for (int i = 0; i < layout.gpu_count; i++) {
    if (!device_is_virtual(layout.gpus[i])) add_card(&layout, i);
  }
  tree_end();
}
