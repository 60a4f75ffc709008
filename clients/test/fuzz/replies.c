// The daemon's replies to a command.
#include "daemon.c"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size) {
  struct text http = {string_of(input, size), size};
  struct reply reply = parse(&(struct connection){.fd = -1}, &http);
  if (reply.status == OK) {
    assert(memcmp(reply.body.bytes, input + size - reply.body.size, reply.body.size) == 0);
  } else {
    assert(strchr(reply.body.bytes, '\n') == NULL);
  }
  text_clear(&reply.body);
  text_clear(&http);
  return 0;
}
