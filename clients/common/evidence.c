#include "evidence.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "variables.h"

#define MAX_LIST_BYTES 2048

const char *const EVIDENCE_VARIABLES[] = {"ZESD_VISIBLE",
                                          "ZE_AFFINITY_MASK",
                                          "ZE_FLAT_DEVICE_HIERARCHY",
                                          "ZE_ENABLE_PCI_ID_DEVICE_ORDER",
                                          "ONEAPI_DEVICE_SELECTOR",
                                          "ZESD_RANK_DEVICE",
                                          "GPU_DEVICE_ORDINAL",
                                          "SLURM_GPUS_ON_NODE",
                                          "SLURM_GRES_FLAGS",
                                          "SLURMD_NODENAME",
                                          "ZESD_SLURM_GPUS",
                                          NULL};

// A cgroup's device rules apply to access(), and a mask counts only the cards that are left.
static void gather_render_nodes(evidence_taker take, void *query) {
  char path[PATH_MAX], usable[MAX_LIST_BYTES] = "";
  snprintf(path, sizeof path, "%s/dev/dri", variable("ZESD_FS_ROOT") ?: "");
  bool has_any = false;
  size_t size = 0;
  DIR *folder = opendir(path);
  for (struct dirent *entry; folder != NULL && (entry = readdir(folder)) != NULL;) {
    if (strncmp(entry->d_name, "renderD", 7) == 0) {
      has_any = true;
      if (size < sizeof usable && faccessat(dirfd(folder), entry->d_name, R_OK | W_OK, 0) == 0) {
        size +=
            snprintf(usable + size, sizeof usable - size, "%s%s", size ? "," : "", entry->d_name);
      }
    }
  }
  if (folder != NULL) {
    closedir(folder);
  }
  take(query, "render_nodes", usable);
  if (!has_any) {
    take(query, "has_render_nodes", "no");
  }
}

// A step without GPUs inherits SLURM_JOB_GPUS, which may be of another node.
const char *evidence_slurm_numbers(void) {
  bool is_step_without = variable("SLURM_STEP_ID") && !variable("SLURM_GPUS_ON_NODE");
  return variable("SLURM_STEP_GPUS") ?: is_step_without ? NULL : variable("SLURM_JOB_GPUS");
}

static bool gather_grant(evidence_taker take, void *query, const char *job, const char *node) {
  char path[PATH_MAX], grant[MAX_LIST_BYTES];
  snprintf(path, sizeof path, "%s/.gpus.%s%s%s", jobs_folder(), job, node ? "@" : "", node ?: "");
  int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (fd < 0) {
    return false;
  }
  ssize_t size = read(fd, grant, sizeof grant);
  close(fd);
  if (size <= 0 || size == sizeof grant) {
    return false;
  }
  grant[size] = '\0';
  take(query, "slurm_grant", grant);
  return true;
}

bool evidence_gather(evidence_taker take, void *query) {
  gather_render_nodes(take, query);
  for (const char *const *name = EVIDENCE_VARIABLES; *name != NULL; name++) {
    if (variable(*name) != NULL) {
      take(query, *name, variable(*name));
    }
  }
  if (evidence_slurm_numbers() != NULL) {
    take(query, "slurm_numbers", evidence_slurm_numbers());
  }
  const char *job = variable("SLURM_JOB_ID"), *node = variable("SLURMD_NODENAME");
  return job != NULL && ((node != NULL && gather_grant(take, query, job, node)) ||
                         gather_grant(take, query, job, NULL));
}
