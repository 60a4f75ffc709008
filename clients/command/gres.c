#include "gres.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "environment.h"
#include "text.h"

#define MAX_GPUS 256

static bool are_of_several_cards(const struct words *files) {
  const char *first = NULL;
  int render_nodes = 0;
  for (size_t i = 0; i < files->count; i++) {
    const char *address = gres_address_of(files->items[i]);
    first = first ?: address;
    render_nodes += strstr(files->items[i], "/dri/renderD") != NULL;
    if (render_nodes > 1 || (address != NULL && strcmp(address, first) != 0)) {
      return true;
    }
  }
  return false;
}

void gres_add_files(struct words *gpus, const struct words *files, bool are_one_gpu) {
  if (are_one_gpu && are_of_several_cards(files)) {
    words_add(gpus, words_join(files));
    return;
  }
  size_t chosen = 0;
  while (are_one_gpu && chosen + 1 < files->count && !strstr(files->items[chosen], "/dri/")) {
    chosen++;
  }
  for (size_t i = chosen; i < files->count && (!are_one_gpu || i == chosen); i++) {
    words_add(gpus, files->items[i]);
  }
}

static char *in_sysfs(const char *file, const char *name) {
  const char *root = variable("ZESD_FS_ROOT") ?: "";
  char *target = realpath(format("%s%s", root, file), NULL);
  return format("%s/sys/class/drm/%s/device%s", root, basename(target ?: file), name);
}

char *gres_address_of(const char *file) {
  char *folder = realpath(in_sysfs(file, ""), NULL);
  return folder && fnmatch("????*:??:??.?", basename(folder), 0) == 0 ? basename(folder) : NULL;
}

// Only the other makers that Slurm knows. An unknown file may be a mistake, which must show.
static bool is_foreign(const char *file) {
  struct text vendor = {0};
  return fnmatch("/dev/@(nvidia*|kfd)", file, FNM_EXTMATCH) == 0 ||
         (text_read_file(&vendor, in_sysfs(file, "/vendor"), 16) &&
          fnmatch("0x@(10de|1002)*", vendor.bytes, FNM_EXTMATCH) == 0);
}

// NULL if the daemon could make nothing of it. A file's number can change, and an address cannot.
static const char *name_of(const char *entry) {
  if (*entry != '/') {
    return entry;
  } else if (is_foreign(entry)) {
    return FOREIGN;
  }
  return strncasecmp(entry, "/dev/dri/", 9) == 0 ? gres_address_of(entry) ?: entry : NULL;
}

// Slurm 22.05 makes a GPU of each of MultipleFiles when shard is among its GresTypes.
static const char *ambiguity_of(const struct words *files, size_t number) {
  const char *own = files->items[number], *address = *own == '/' ? gres_address_of(own) : NULL;
  if (strchr(own, ',') != NULL) {
    return format("Slurm's GPU %zu has the files of several cards, %s", number, own);
  }
  for (size_t other = 0; address != NULL && other < files->count; other++) {
    if (other != number && strcmp(gres_address_of(files->items[other]) ?: "", address) == 0) {
      return format("Slurm's GPUs %zu and %zu are one card, %s", number, other, address);
    }
  }
  return NULL;
}

struct gres gres_pick(struct gres_table table, const char *numbers) {
  const char *own_list = variable("ZESD_GRES_DEVICES");
  if (own_list != NULL) {
    table.files = (struct words){0};
    table.by_address = false;
    table.fault = words_expand(&table.files, own_list) ? NULL : "ZESD_GRES_DEVICES is malformed";
  }
  struct gres gres = {numbers || table.configured, table.shared, .fault = table.fault};
  struct words given = {0};
  if (numbers && (!words_expand(&given, format("[%s]", numbers)) || given.count > MAX_GPUS)) {
    gres.fault = format("Slurm's list of GPUs, '%s', is no list of numbers", numbers);
  }
  for (size_t i = 0; gres.fault == NULL && i < given.count; i++) {
    size_t number = strtoul(given.items[i], NULL, 10);
    const char *name = table.by_address             ? format("gpu:%zu", number)
                       : number < table.files.count ? name_of(table.files.items[number])
                                                    : NULL;
    if (name != NULL) {
      words_add(&gres.names, name);
      gres.fault = table.by_address ? NULL : ambiguity_of(&table.files, number);
    } else {
      gres.fault = format("%s names no file in /dev/dri for Slurm's GPU %zu",
                          own_list ? "ZESD_GRES_DEVICES" : "gres.conf", number);
    }
  }
  return gres;
}
