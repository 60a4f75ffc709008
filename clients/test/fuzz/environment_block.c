// The launcher's environment in base64.
#include "environment.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size) {
  char **own = environ;
  environment_restore(file_of(input, size));
  size_t decoded = 0;
  for (char **entry = environ; environ != own && *entry != NULL; entry++) {
    decoded += strlen(*entry);
  }
  environ = own;
  assert(decoded <= size * 3 / 4);
  return 0;
}
