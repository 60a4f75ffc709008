// A reply to libzesd, with the samples in it.
#include <math.h>

#include "../../libzesd/request.c"
#include "../../libzesd/samples.c"
#include "../../libzesd/subject.c"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size) {
  char *text = string_of(input, size), *body = whole_body(text);
  struct samples samples = {0};
  assert(samples_add(&samples, strchrnul(body ?: text, '\n')));
  for (size_t i = 1; i < samples.count; i++) {
    struct figure figure;
    assert(samples.items[i - 1].nanos < samples.items[i].nanos);
    if (samples_measure(&samples, samples.items[i - 1].nanos, samples_end(&samples), &figure,
                        NULL) == 0) {
      assert(isfinite(figure.joules) && figure.joules >= 0);
    }
  }
  free(samples.items);
  free(text);
  return 0;
}
