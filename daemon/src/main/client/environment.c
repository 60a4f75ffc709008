#include "environment.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "grant.h"
#include "gres.h"
#include "launcher.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

// The server's CallerEnvironment has the rules for these.
static const char *const PASSED_ON[] = {"ZESD_VISIBLE",
                                        "ZE_AFFINITY_MASK",
                                        "ZE_FLAT_DEVICE_HIERARCHY",
                                        "ZE_ENABLE_PCI_ID_DEVICE_ORDER",
                                        "ONEAPI_DEVICE_SELECTOR",
                                        "ZESD_RANK_DEVICE",
                                        "GPU_DEVICE_ORDINAL"};

void environment_restore(int fd) {
  static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  FILE *in = fdopen(fd, "r");
  char *block = NULL, **entries = NULL;
  size_t size = 0, entries_size = 0;
  FILE *out = open_memstream(&block, &size);
  FILE *list = open_memstream((char **)&entries, &entries_size);
  if (in == NULL || out == NULL || list == NULL) {
    return;
  }
  unsigned bits = 0, held = 0;
  for (int next; (next = getc(in)) > 0;) {
    const char *digit = strchr(digits, next);
    if (digit != NULL) {
      bits = bits << 6 | (digit - digits);
      held += 6;
    }
    if (held >= 8) {
      held -= 8;
      putc(bits >> held, out);
    }
  }
  bool was_readable = feof(in) && ftell(out) > 0;
  fclose(in);
  fclose(out);
  for (char *entry = block; entry < block + size; entry += strlen(entry) + 1) {
    fwrite(&entry, sizeof entry, 1, list);
  }
  fwrite(&(char *){NULL}, sizeof(char *), 1, list);
  if (fclose(list) == 0 && was_readable) {
    environ = entries;
  }
}

const char *variable(const char *name) {
  const char *value = getenv(name);
  return value != NULL && *value ? value : NULL;
}

// A cgroup's device rules apply to access().
static void add_render_nodes(struct text *query) {
  char *pattern = format("%s/dev/dri/renderD*", variable("ZESD_FS_ROOT") ?: "");
  struct text usable = {0};
  glob_t found = {0};
  glob(pattern, 0, NULL, &found);
  for (size_t i = 0; i < found.gl_pathc; i++) {
    if (access(found.gl_pathv[i], R_OK | W_OK) == 0) {
      text_printf(&usable, "%s%s", usable.size ? "," : "", basename(found.gl_pathv[i]));
    }
  }
  text_add_parameter(query, "render_nodes", usable.bytes ?: "");
  text_clear(&usable);
  globfree(&found);
  free(pattern);
}

// A step without GPUs inherits SLURM_JOB_GPUS, which may be of another node.
static void add_slurms_gpus(struct text *query) {
  bool is_step_without = variable("SLURM_STEP_ID") && !variable("SLURM_GPUS_ON_NODE");
  const char *numbers = variable("SLURM_STEP_GPUS")
                            ?: is_step_without ? NULL
                                               : variable("SLURM_JOB_GPUS");
  const char *job_id = variable("SLURM_JOB_ID");
  if (numbers == NULL && job_id == NULL) {
    return;
  }
  struct gres gres = {.configured = true};
  if (job_id == NULL || !grant_find(job_id, &numbers, &gres.names)) {
    gres = gres_find(numbers);
  }
  struct text names = {0};
  for (size_t i = 0; i < gres.names.count; i++) {
    text_printf(&names, "%s%s", i ? "," : "", gres.names.items[i]);
  }
  text_add_parameter(query, "slurm_numbers", numbers);
  text_add_parameter(query, "slurm_fault", gres.fault);
  text_add_parameter(query, "slurm_gpus",
                     gres.configured && !gres.fault ? names.bytes ?: "" : NULL);
}

void environment_add_parameters(struct text *query) {
  add_render_nodes(query);
  add_slurms_gpus(query);
  for (size_t i = 0; i < COUNT(PASSED_ON); i++) {
    text_add_parameter(query, PASSED_ON[i], variable(PASSED_ON[i]));
  }
}

const char *node_name(void) {
  static struct utsname system;
  return variable("ZESD_NODE_NAME") ?: uname(&system) == 0 ? system.nodename : "unknown";
}

char *expand_path(const char *pattern) {
  struct text path = {0};
  for (const char *at = pattern; *at; at++) {
    if (at[0] == '%' && (at[1] == 'h' || at[1] == 'r')) {
      for (const char *part = *++at == 'h' ? node_name() : global_rank() ?: "0"; *part; part++) {
        text_add(&path, *part == '/' ? "_" : part, 1);
      }
    } else {
      text_add(&path, at, 1);
    }
  }
  return path.bytes;
}
