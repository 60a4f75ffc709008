// A rank that asks its launcher for the topology, and prints "RANK NAME" for each OS device in it.
#include <hwloc.h>
#include <stdint.h>
#include <stdio.h>

// conda-forge's libpmix has no headers. These declarations follow the PMIx standard's ABI.
typedef struct {
  char nspace[256];
  uint32_t rank;
} pmix_proc_t;

typedef struct {
  char *source;
  void *topology;
} pmix_topology_t;

int PMIx_Init(pmix_proc_t *proc, void *info, size_t count);
int PMIx_Load_topology(pmix_topology_t *topology);
int PMIx_Finalize(const void *info, size_t count);
const char *PMIx_Error_string(int status);

static int failed(const char *call, int status) {
  if (status != 0) {
    fprintf(stderr, "%s: %s\n", call, PMIx_Error_string(status));
  }
  return status != 0;
}

int main(void) {
  pmix_proc_t self;
  pmix_topology_t loaded = {NULL, NULL};
  if (failed("PMIx_Init", PMIx_Init(&self, NULL, 0)) ||
      failed("PMIx_Load_topology", PMIx_Load_topology(&loaded))) {
    return 1;
  }
  hwloc_obj_t device = NULL;
  while ((device = hwloc_get_next_osdev(loaded.topology, device)) != NULL) {
    printf("%u %s\n", self.rank, device->name);
  }
  fflush(stdout);
  return failed("PMIx_Finalize", PMIx_Finalize(NULL, 0));
}
