// An MPI program that asks its launcher for readings, and for the devices in the topology.
// Usage: pmix_query DEVICE KEY..., such as: pmix_query ze0 zesd.energy_joules
// Build it with: mpicc -o pmix_query pmix_query.c $(pkg-config --cflags --libs pmix hwloc)
#include <hwloc.h>
#include <mpi.h>
#include <pmix.h>
#include <stdio.h>
#include <string.h>

static void print_reading(const char *device, char *key) {
  pmix_info_t qualifier = {0}, *results = NULL;
  size_t count = 0;
  PMIx_Info_load(&qualifier, PMIX_DEVICE_ID, device, PMIX_STRING);
  pmix_query_t query = {.keys = (char *[]){key, NULL}, .qualifiers = &qualifier, .nqual = 1};
  pmix_status_t status = PMIx_Query_info(&query, 1, &results, &count);
  if (status == PMIX_SUCCESS && count > 0 && results[0].value.type == PMIX_DOUBLE) {
    printf("%s %.3f\n", key, results[0].value.data.dval);
  } else {
    printf("%s %s\n", key, PMIx_Error_string(status));
  }
  // A program that asks often should free the qualifier and the results.
}

static void print_devices(void) {
  pmix_topology_t loaded = {0};
  int devices = 0;
  if (PMIx_Load_topology(&loaded) == PMIX_SUCCESS) {
    for (hwloc_obj_t each = NULL; (each = hwloc_get_next_osdev(loaded.topology, each));) {
      devices += strncmp(each->name, "ze", 2) == 0;
    }
  }
  printf("devices %d\n", devices);
}

int main(int argc, char **argv) {
  pmix_proc_t self;
  MPI_Init(&argc, &argv);
  PMIx_Init(&self, NULL, 0);
  for (int i = 2; i < argc; i++) {
    print_reading(argv[1], argv[i]);
  }
  print_devices();
  fflush(stdout);
  PMIx_Finalize(NULL, 0);
  return MPI_Finalize();
}
