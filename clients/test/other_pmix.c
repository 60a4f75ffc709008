// Stands in for libpmix, as a shared object and as its program, to see whether the plug-in hooks a
// version. Usage: VERSION=... other_pmix PLUG_IN. Prints "hooked" or "declined".
#include <dlfcn.h>
#include <pmix_server.h>
#include <stdio.h>

#ifdef AS_LIBRARY
pmix_server_module_t pmix_host_server;

const char *PMIx_Get_version(void) {
  return getenv("VERSION");
}

pmix_status_t PMIx_server_register_resources(pmix_info_t *info, size_t count, pmix_op_cbfunc_t done,
                                             void *data) {
  return info || count || done || data;
}
#else
extern pmix_server_module_t pmix_host_server;

int main(int argc, char **argv) {
  struct {
    char versions_and_names[160];
    int (*open)(void);
  } *component = dlsym(dlopen(argv[argc - 1], RTLD_NOW), "pmix_mca_psensor_zesd_component");
  component->open();
  puts(pmix_host_server.query ? "hooked" : "declined");
}
#endif
