// Slurm numbers a node's GPUs in the order of the types in its Gres=, and then of gres.conf. With
// AutoDetect it sorts them by address. (gres_gpu.c and gres.c in Slurm 22.05 to 26.05.)
#include "gres.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "environment.h"
#include "slurm_conf.h"
#include "text.h"

#define MAX_GPUS 256

static const char *const USUAL_FILES[] = {"/etc/slurm/slurm.conf", "/run/slurm/conf/slurm.conf",
                                          "/etc/slurm-llnl/slurm.conf", NULL};

// What the two files say of this node. Each GPU has a file and a type, which may be "".
static struct {
  const char *default_gres, *gres, *autodetect, *fault;
  bool has_own_autodetect, has_gpus, shared;
  struct words files, types;
} node;

static bool names_this_node(const char *list) {
  const char *name = variable("SLURMD_NODENAME");
  char *own = format("%.*s", name ? INT_MAX : (int)strcspn(node_name(), "."), name ?: node_name());
  struct words nodes = {0};
  bool found = words_expand(&nodes, list) && words_have(&nodes, own);
  words_clear(&nodes);
  free(own);
  return found;
}

static void take_node(const struct setting_line *line) {
  const char *nodes = setting(line, "NodeName"), *gres = setting(line, "Gres");
  if (nodes != NULL && strcasecmp(nodes, "DEFAULT") == 0 && gres != NULL) {
    node.default_gres = format("%s", gres);
  } else if (nodes != NULL && names_this_node(nodes)) {
    node.gres = format("%s", gres ?: node.default_gres ?: "");
  }
}

static void blame(const struct setting_line *line, const char *what) {
  node.fault = node.fault ?: format("%s:%d: %s", line->path, line->number, what);
}

static void take_gpus(const struct setting_line *line) {
  const char *each = setting(line, "File") ?: setting(line, "Files");
  const char *together = setting(line, "MultipleFiles");
  struct words files = {0};
  if (!words_expand(&files, each ?: together ?: "")) {
    blame(line, "its list of files is malformed");
  }
  size_t chosen = 0;
  while (together && chosen + 1 < files.count && !strstr(files.items[chosen], "/dri/")) {
    chosen++;
  }
  for (size_t i = chosen; i < files.count && (each || i == chosen); i++) {
    words_add(&node.files, files.items[i]);
    words_add(&node.types, setting(line, "Type") ?: "");
  }
  node.has_gpus = true;
  words_clear(&files);
}

static void take_gres(const struct setting_line *line) {
  const char *nodes = setting(line, "NodeName"), *name = setting(line, "Name");
  const char *autodetect = setting(line, "AutoDetect");
  for (size_t i = 0; i < line->pairs.count; i++) {
    if (strchr(line->pairs.items[i], '=') == NULL) {
      blame(line, "it has a word that is no KEY=VALUE");
    }
  }
  if (nodes != NULL && !names_this_node(nodes)) {
    return;
  }
  if (autodetect != NULL && (nodes != NULL || !node.has_own_autodetect)) {
    node.autodetect = format("%s", autodetect);
    node.has_own_autodetect = nodes != NULL;
  }
  if (name != NULL && strcasecmp(name, "gpu") == 0) {
    take_gpus(line);
  }
  node.shared |= name != NULL && (!strcasecmp(name, "shard") || !strcasecmp(name, "mps"));
}

// Returns whether there is a configuration that could be read.
static bool read_configuration(void) {
  const char *path = variable("SLURM_CONF");
  for (const char *const *usual = USUAL_FILES; path == NULL && *usual != NULL; usual++) {
    path = access(*usual, F_OK) == 0 ? *usual : NULL;
  }
  if (path == NULL) {
    return false;
  }
  char *gres_conf = format("%.*sgres.conf", (int)(basename(path) - path), path);
  const char *of_nodes = slurm_conf_read(path, take_node);
  const char *of_gres = slurm_conf_read(gres_conf, take_gres);
  bool has_gres_conf = access(gres_conf, F_OK) == 0 || errno != ENOENT;
  // Either file may be absent. One that is there and is not understood could change the order.
  if (of_gres != NULL && has_gres_conf) {
    node.fault = of_gres;
  } else if (of_nodes != NULL && (!has_gres_conf || access(path, R_OK) == 0)) {
    node.fault = of_nodes;
  }
  return of_nodes == NULL || of_gres == NULL;
}

// Adds the GPUs of one entry of Gres=, such as gpu:max:4(S:0), that no earlier entry took.
static void add_entry(struct words *ordered, char *entry) {
  entry[strcspn(entry, "(")] = '\0';
  const char *name = strsep(&entry, ":"), *type = NULL;
  long left = 1;
  for (const char *part; (part = strsep(&entry, ":")) != NULL;) {
    if (entry == NULL && !part[strspn(part, "0123456789")]) {
      left = atol(part);
    } else if (strcasecmp(part, "no_consume") != 0) {
      type = part;
    }
  }
  node.shared |= !strcasecmp(name, "shard") || !strcasecmp(name, "mps");
  left = strcasecmp(name, "gpu") == 0 ? left : 0;
  node.has_gpus |= left > 0;
  for (size_t i = 0; i < node.files.count && left > 0; i++) {
    if (!words_have(ordered, node.files.items[i]) &&
        (type == NULL || strcasecmp(type, node.types.items[i]) == 0)) {
      words_add(ordered, node.files.items[i]);
      left--;
    }
  }
}

static char *address_of(const char *file) {
  char *link = format("%s/sys/class/drm/%s/device", variable("ZESD_FS_ROOT") ?: "", basename(file));
  char *folder = realpath(link, NULL);
  return basename(folder ?: file);
}

static int by_address(const void *one, const void *other) {
  return strcmp(address_of(*(char **)one), address_of(*(char **)other));
}

static struct words in_slurms_order(bool detected) {
  struct words ordered = {0};
  if (node.gres == NULL) {
    ordered = node.files;
  } else {
    node.has_gpus = false;
    for (char *rest = format("%s", node.gres), *entry; (entry = strsep(&rest, ",")) != NULL;) {
      add_entry(&ordered, entry);
    }
  }
  if (detected && ordered.count > 0) {
    qsort(ordered.items, ordered.count, sizeof *ordered.items, by_address);
  }
  return ordered;
}

static void name_each(struct gres *gres, const struct words *numbers, const struct words *ordered,
                      bool by_number) {
  const char *source = variable("ZESD_GRES_DEVICES") ? "ZESD_GRES_DEVICES" : "gres.conf";
  for (size_t i = 0; i < numbers->count; i++) {
    size_t number = strtoul(numbers->items[i], NULL, 10);
    const char *name = number < ordered->count ? ordered->items[number] : NULL;
    if (by_number) {
      words_add(&gres->names, format("gpu:%zu", number));
    } else if (name != NULL && (*name != '/' || strncasecmp(name, "/dev/dri/", 9) == 0)) {
      words_add(&gres->names, name);
    } else {
      gres->fault = format("%s names no file in /dev/dri for Slurm's GPU %zu", source, number);
    }
  }
}

struct gres gres_find(const char *numbers) {
  bool readable = read_configuration();
  bool detected = node.autodetect != NULL && strcasecmp(node.autodetect, "oneapi") == 0;
  struct words ordered = in_slurms_order(detected), given = {0};
  const char *own_list = variable("ZESD_GRES_DEVICES");
  struct gres gres = {
      .configured = numbers || node.has_gpus || (node.gres == NULL && (detected || own_list)),
      .shared = node.shared,
      .fault = own_list ? NULL : node.fault};
  if (own_list != NULL) {
    ordered = (struct words){0};
    gres.fault = words_expand(&ordered, own_list) ? NULL : "ZESD_GRES_DEVICES is malformed";
  } else if (gres.configured && readable && !detected && ordered.count == 0) {
    gres.fault = gres.fault ?: "gres.conf names no File= for this node's GPUs";
  }
  if (numbers && (!words_expand(&given, format("[%s]", numbers)) || given.count > MAX_GPUS)) {
    gres.fault = format("Slurm's list of GPUs, '%s', is no list of numbers", numbers);
  }
  if (gres.fault == NULL) {
    name_each(&gres, &given, &ordered, ordered.count == 0);
  }
  return gres;
}
