#include "trace.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "daemon.h"
#include "moment.h"
#include "output.h"

// The daemon has taken the sample when it gives the report.
#define LAST_ROW_SECONDS 2

static void give_up(struct trace *trace) {
  say("cannot write %s: %m", trace->path);
  connection_close(&trace->connection);
  trace->path = NULL;
}

struct trace trace_begin(const char *pattern) {
  struct trace trace = {.connection.fd = -1};
  if (pattern != NULL && (trace.file = output_open(trace.path = output_claim(pattern))) < 0) {
    give_up(&trace);
  }
  return trace;
}

static void drop_until(struct text *text, const char *rest) {
  text->size -= rest - text->bytes;
  memmove(text->bytes, rest, text->size + 1);
}

static void write_whole_rows(struct trace *trace) {
  struct text *text = &trace->unwritten;
  if (!trace->in_rows) {
    int status;
    const char *header = body_of(text, &status);
    if (header == NULL || status != OK || strchr(header, '\n') == NULL) {
      return;
    }
    drop_until(text, trace->has_header ? strchr(header, '\n') + 1 : header);
    trace->in_rows = trace->has_header = true;
  }
  const char *last = strrchr(text->bytes, '\n');
  if (last != NULL && write_all(trace->file, text->bytes, last + 1 - text->bytes)) {
    const char *before = memrchr(text->bytes, '\n', last - text->bytes);
    sscanf(before ? before + 1 : text->bytes, "%31[-0-9T:.Z]", trace->newest);
    drop_until(text, last + 1);
  } else if (last != NULL) {
    give_up(trace);
  }
}

static void write_what_arrived(struct trace *trace) {
  char chunk[16384];
  while (poll(&(struct pollfd){trace->connection.fd, POLLIN, 0}, 1, 0) > 0) {
    ssize_t count = TEMP_FAILURE_RETRY(read(trace->connection.fd, chunk, sizeof chunk));
    if (count <= 0) {
      connection_close(&trace->connection);
    } else {
      text_add(&trace->unwritten, chunk, count);
      write_whole_rows(trace);
    }
  }
}

void trace_follow(struct trace *trace, const char *selection) {
  if (trace->path != NULL && trace->connection.fd < 0) {
    char *path = format("/v1/trace?%s", selection);
    free(connection_open(&trace->connection, path, NULL));
    free(path);
    text_clear(&trace->unwritten);
    trace->in_rows = false;
  } else {
    write_what_arrived(trace);
  }
}

void trace_await(struct trace *trace, const char *selection, double moment) {
  char *wanted = moment_as_date(moment);
  double deadline = moment_now() + LAST_ROW_SECONDS;
  while (trace->path != NULL && strcmp(trace->newest, wanted) < 0 && moment_now() < deadline) {
    poll(&(struct pollfd){trace->connection.fd, POLLIN, 0}, 1, 100);
    trace_follow(trace, selection);
  }
  free(wanted);
}

void trace_end(struct trace *trace) {
  write_what_arrived(trace);
  connection_close(&trace->connection);
  if (trace->path != NULL && close(trace->file) != 0) {
    give_up(trace);
  }
}
