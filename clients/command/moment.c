#include "moment.h"

#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

static double read_clock(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return now.tv_sec + now.tv_nsec / 1e9;
}

double moment_now(void) {
  return read_clock(CLOCK_MONOTONIC);
}

double moment_on_node(double moment) {
  struct text offsets = {0};
  double seconds = 0, nanoseconds = 0;
  if (text_read_file(&offsets, "/proc/self/timens_offsets", 4096)) {
    sscanf(offsets.bytes, "monotonic %lf %lf", &seconds, &nanoseconds);
  }
  text_clear(&offsets);
  return moment - seconds - nanoseconds / 1e9;
}

char *moment_as_date(double moment) {
  long long millis = (read_clock(CLOCK_REALTIME) - moment_now() + moment) * 1e3;
  char date[32];
  strftime(date, sizeof date, "%FT%T", gmtime(&(time_t){millis / 1000}));
  return format("%s.%03lldZ", date, millis % 1000);
}

const char *boot_id(void) {
  static struct text id;
  if (id.bytes == NULL && text_read_file(&id, "/proc/sys/kernel/random/boot_id", 64)) {
    id.bytes[strcspn(id.bytes, "\n")] = '\0';
  }
  return id.bytes == NULL ? "" : id.bytes;
}

void moment_add_parameters(struct text *query, double moment) {
  text_add_parameter(query, "boot_id", boot_id());
  text_printf(query, "&monotonic_seconds=%.6f&seconds_ago=%.6f", moment_on_node(moment),
              moment_now() - moment);
}

void pause_for(double seconds) {
  poll(NULL, 0, seconds * 1e3);
}
