// Gets a report from the daemon, or makes an empty one, and delivers it.
#pragma once

#include "daemon.h"
#include "options.h"

#define MAX_MARK_BYTES (256 << 10)

struct report {
  const struct options *options;
  char *path;           // Or NULL.
  int stream;           // Where it is printed.
  double *began;        // Or NULL, if only a mark knows.
  double *ended;        // Or NULL, for now.
  const char *command;  // Its program's name once it has ended, or NULL.
  int exit_code;
};

// The parameters that say which devices to count.
char *selection_of(const struct options *options);

// Claims the output file and leaves an empty report in it, so that no earlier one passes for this.
void report_begin(struct report *report, const char *unfinished);

struct reply report_ask(const struct report *report, const struct text *mark);

// The next two return false if the file cannot be written. The report is then printed.
bool report_deliver(const struct report *report, const struct text *document);
bool report_deliver_empty(const struct report *report, const char *reason);

// Like the last, but only to the file.
void report_store_empty(const struct report *report, const char *reason);
