/* Reads the tree's descriptions, such as a card's device node, and what xe and i915 answer alike.
 */
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

#include "shim.h"

static bool is_device_node(int fd) {
  const char *root = tree_root();
  if (fd < 0 || !root) {
    return false;
  }
  char link[40], path[PATH_MAX];
  snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
  ssize_t length = NEXT(readlink)(link, path, sizeof path - 1);
  if (length <= 0) {
    return false;
  }
  path[length] = '\0';
  return starts_with(path, root) && starts_with(path + strlen(root), "/dev/dri/");
}

bool card_text(int fd, struct card *card) {
  ssize_t length = pread(fd, card->text + 1, sizeof card->text - 2, 0);
  if (length <= 0) {
    return false;
  }
  card->text[0] = '\n';
  card->text[length + 1] = '\0';
  return true;
}

/* False if fd is anything but a device node of the tree. Leaves errno alone. */
bool card_read(int fd, struct card *card) {
  int error = errno;
  bool found = is_device_node(fd) && card_text(fd, card);
  errno = error;
  return found;
}

/* Reads any other file of that form. False if it is missing or empty. */
bool card_load(const char *path, struct card *card) {
  int fd = NEXT(open)(path, O_RDONLY | O_CLOEXEC);
  if (fd < 0) {
    return false;
  }
  bool found = card_text(fd, card);
  NEXT(close)(fd);
  return found;
}

/* Zero if the key is absent. */
uint64_t card_value(const struct card *card, const char *key) {
  char start[40];
  snprintf(start, sizeof start, "\n%s ", key);
  const char *line = strstr(card->text, start);
  return line ? strtoull(line + strlen(start), NULL, 0) : 0;
}

int load_percent(const struct card *load, int gt) {
  char key[16];
  snprintf(key, sizeof key, "gt%d", gt);
  return card_value(load, key);
}

/* The firmware's hardware table, as rows of key, length and value. Returns its size. */
size_t card_hwconfig(const struct card *card, void *out) {
  uint32_t table[][3] = {
      {1, 1, card_value(card, "slices")},
      {2, 1, card_value(card, "dss")}, /* dual subslices */
      {3, 1, card_value(card, "eus")}, /* execution units per subslice */
      {11, 1, card_value(card, "memory_type")},
      {15, 1, 8},  /* threads per execution unit */
      {62, 1, 16}, /* context save area, in MB */
  };
  memcpy(out, table, sizeof table);
  return sizeof table;
}

uint32_t fresh_id(void) {
  static uint32_t last;
  return __atomic_add_fetch(&last, 1, __ATOMIC_RELAXED);
}

void set_low_bits(uint8_t *mask, int count) {
  for (int i = 0; i < count; i++) {
    mask[i / 8] |= 1 << i % 8;
  }
}
