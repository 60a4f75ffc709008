// Slurm numbers a node's GPUs in the order of the types in its Gres=, and then of gres.conf.
// (gres_gpu.c and gres.c in Slurm 22.05 to 26.05.)
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "environment.h"
#include "gres.h"
#include "slurm_conf.h"
#include "slurmd.h"
#include "text.h"

// What the two files say of this node. Each GPU has a file and a type, which may be "".
static struct {
  const char *default_gres, *gres, *autodetect, *fault;
  bool has_own_autodetect, has_gpus, has_links, is_a_type, shared;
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
  node.is_a_type |= strcasestr(setting(line, "GresTypes") ?: "", "gpu") != NULL;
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
  gres_add_files(&node.files, &files, each == NULL);
  while (node.types.count < node.files.count) {
    words_add(&node.types, setting(line, "Type") ?: "");
  }
  node.has_links |= setting(line, "Links") != NULL;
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
  const char *path = slurm_conf_path();
  if (path == NULL) {
    return false;
  }
  char *gres_conf = gres_conf_beside(path);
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

static int by_name(const void *one, const void *other) {
  return strverscmp(*(char **)one, *(char **)other);
}

static bool has_several_types(void) {
  for (size_t i = 1; i < node.types.count; i++) {
    if (strcasecmp(node.types.items[i], node.types.items[0]) != 0) {
      return true;
    }
  }
  return false;
}

// A dynamic node has its line on slurmd's command line.
static void take_dynamic_node(void) {
  const char *conf = slurmd_find(0).conf, *gres = conf ? strcasestr(conf, "Gres=") : NULL;
  if (gres != NULL) {
    gres += strlen("Gres=");
    node.gres = format("%.*s", (int)strcspn(gres, " \t"), gres);
  }
}

static struct words in_the_order_of_types(void) {
  struct words ordered = {0};
  if (node.gres == NULL && has_several_types()) {
    node.fault = node.fault
                     ?: "slurm.conf has no line for this node, which would give the order of its "
                        "types of GPU";
  } else if (node.gres == NULL) {
    return node.files;
  }
  node.has_gpus = node.gres == NULL;
  for (char *rest = format("%s", node.gres ?: ""), *entry; (entry = strsep(&rest, ",")) != NULL;) {
    add_entry(&ordered, entry);
  }
  return ordered;
}

// Slurm sorts what it has detected by address, and the rest by name. We cannot tell which is which.
static void sort_as_detected(struct words *files) {
  qsort(files->items, files->count, sizeof *files->items, by_name);
  for (size_t i = 1; i < files->count; i++) {
    const char *before = gres_address_of(files->items[i - 1]),
               *own = gres_address_of(files->items[i]);
    if (node.has_links || (before && own && strcmp(before, own) > 0)) {
      node.fault = node.fault
                       ?: "with AutoDetect, only slurmd knows the order of these files; use zesd's "
                          "prolog, or set ZESD_GRES_DEVICES";
    }
  }
}

// With "full", the GPUs of other makers take up numbers too.
static bool detects_only_intels(void) {
  bool has_others = access("/dev/nvidiactl", F_OK) == 0 || access("/dev/kfd", F_OK) == 0;
  return strcasecmp(node.autodetect, "oneapi") == 0 ||
         (strcasecmp(node.autodetect, "full") == 0 && !has_others);
}

struct gres_table gres_of_files(void) {
  bool readable = read_configuration();
  if (readable && node.gres == NULL) {
    take_dynamic_node();
  }
  bool detects = node.autodetect != NULL && strcasecmp(node.autodetect, "off") != 0;
  struct gres_table table = {.files = in_the_order_of_types()};
  if (detects && table.files.count > 0) {
    sort_as_detected(&table.files);
  }
  table.configured =
      node.has_gpus ||
      (node.gres == NULL && (detects || node.is_a_type || variable("ZESD_GRES_DEVICES")));
  table.shared = node.shared;
  table.by_address = table.files.count == 0 && (!readable || (detects && detects_only_intels()));
  table.fault = node.fault;
  if (table.configured && table.files.count == 0 && !table.by_address) {
    table.fault = table.fault ?: "gres.conf names no File= for this node's GPUs";
  }
  return table;
}
