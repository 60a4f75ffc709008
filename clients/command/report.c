#include "report.h"

#include <stdlib.h>
#include <unistd.h>

#include "caller.h"
#include "environment.h"
#include "launcher.h"
#include "moment.h"
#include "output.h"

#define SCOPE "Counts GPUs only, and includes anyone who shared them."
#define RESTART_SECONDS 10

char *selection_of(const struct options *options) {
  struct text query = {0};
  if (options->devices.size) {
    text_add_parameter(&query, "device", options->devices.bytes);
  } else {
    caller_add_parameters(&query);
  }
  return query.bytes;
}

static bool is_json(const struct report *report) {
  return report->options->json || report->path;
}

static struct text empty_json(const struct report *report, const char *reason) {
  const double *began = report->began, *ended = report->ended;
  struct text json = {0};
  text_printf(&json, "{\"format\":\"zesd-report\",\"format_version\":1,");
  if (global_rank() != NULL) {
    text_printf(&json, "\"rank\":%ld,", atol(global_rank()));
  }
  if (report->options->job_id != NULL) {
    text_printf(&json, "\"job_id\":");
    text_add_json(&json, report->options->job_id);
    text_printf(&json, ",");
  }
  if (report->command != NULL) {
    text_printf(&json, "\"command\":");
    text_add_json(&json, report->command);
    text_printf(&json, ",\"exit_code\":%d,", report->exit_code);
  }
  text_printf(&json, "\"node\":");
  text_add_json(&json, node_name());
  if (began != NULL) {
    text_printf(&json, ",\"started_at\":\"%s\"", moment_as_date(*began));
  } else {
    text_printf(&json, ",\"started_at\":null");
  }
  if (began != NULL && ended != NULL) {
    text_printf(&json, ",\"seconds\":%.3f", *ended - *began);
  } else {
    text_printf(&json, ",\"written_at\":\"%s\",\"seconds\":null", moment_as_date(moment_now()));
  }
  text_printf(&json, ",\"energy_joules\":null,\"complete\":false,\"reasons\":[");
  text_add_json(&json, reason);
  text_printf(&json, "],\"simulated\":null,\"scope\":\"" SCOPE
                     "\",\"resolution_seconds\":null,\"devices\":[]}\n");
  return json;
}

void report_store_empty(const struct report *report, const char *reason) {
  int fd = report->path && !output_is_stream(report->path) ? output_open(report->path) : -1;
  if (fd >= 0) {
    struct text json = empty_json(report, reason);
    write_all(fd, json.bytes, json.size);
    close(fd);
    text_clear(&json);
  }
}

void report_begin(struct report *report, const char *unfinished) {
  report->path = report->options->output ? output_claim(report->options->output) : NULL;
  report_store_empty(report, unfinished);
}

struct reply report_ask(const struct report *report, const struct text *mark) {
  struct text query = {0};
  text_add_parameter(&query, "format", is_json(report) ? "json" : "text");
  text_add_parameter(&query, "job_id", report->options->job_id);
  text_add_parameter(&query, "rank", global_rank());
  text_add_parameter(&query, "ranks", global_ranks());
  if (report->command != NULL) {
    text_add_parameter(&query, "command", report->command);
    text_printf(&query, "&exit_code=%d", report->exit_code);
  }
  return daemon_ask(&(struct request){"/v1/report", query.bytes, report->ended, mark},
                    RESTART_SECONDS);
}

bool report_deliver(const struct report *report, const struct text *document) {
  bool stored = report->path == NULL || output_write(report->path, document);
  if ((report->options->json || report->path == NULL || !stored) &&
      !write_all(report->stream, document->bytes, document->size)) {
    say("cannot write the output: %m");
    return false;
  }
  return stored;
}

bool report_deliver_empty(const struct report *report, const char *reason) {
  struct text document = {0};
  if (is_json(report)) {
    document = empty_json(report, reason);
  } else {
    text_printf(&document, "GPU energy on %s: unknown", printable(node_name()));
    if (report->began != NULL && report->ended != NULL) {
      text_printf(&document, " in %.1f s", *report->ended - *report->began);
    }
    text_printf(&document, "\nIncomplete: %s\n" SCOPE "\n", printable(reason));
  }
  return report_deliver(report, &document);
}
