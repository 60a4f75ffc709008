// Copies the daemon's stream of CSV rows to a file, across restarts of the daemon.
#pragma once

#include "connection.h"

struct trace {
  const char *path;  // NULL if there is no trace, or it has had to stop.
  int file;
  struct connection connection;
  struct text unwritten;
  char newest[32];  // The time in the last row.
  bool in_rows, has_header;
};

// The pattern may be NULL.
struct trace trace_begin(const char *pattern);

// Connects if need be, and writes the rows that have arrived. It does not wait for more.
void trace_follow(struct trace *trace, const char *selection);

// Follows for a short while more, until it has a row from after the moment.
void trace_await(struct trace *trace, const char *selection, double moment);

void trace_end(struct trace *trace);
