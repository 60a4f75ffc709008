// zesd run: notes when the command began, fetches a mark of that time, and asks for the report.
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "caller.h"
#include "child.h"
#include "commands.h"
#include "moment.h"
#include "output.h"
#include "phases.h"
#include "private.h"
#include "report.h"
#include "trace.h"

#define AWAKE_EVERY_SECONDS 30

// A daemon that is away is tried often at first, while it may still know the start exactly.
static double retry_seconds(double began) {
  return moment_now() - began < 30 ? 0.2 : 2;
}

// Keeps the cards from dozing while the command leaves them idle, which would blur its report.
static void keep_awake(const struct request *request, double *asked) {
  if (moment_now() - *asked >= AWAKE_EVERY_SECONDS) {
    *asked = moment_now();
    char *query = format("%s&since=%f", request->query, *asked);
    struct reply reply = daemon_ask_once(&(struct request){"/v1/samples", query, NULL, NULL});
    text_clear(&reply.body);
    free(query);
  }
}

static struct reply follow_command(const struct request *request, struct trace *trace,
                                   struct phases *phases) {
  struct reply mark = {NO_ANSWER, {0}};
  double kept_awake = *request->moment;
  while (!child_has_ended()) {
    private_revive();
    trace_follow(trace, request->query);
    if (is_away(&mark)) {
      text_clear(&mark.body);
      mark = daemon_ask_once(request);
      if (mark.status != OK && !is_away(&mark)) {
        say("warning: nothing is measured: %s", mark.body.bytes);
        trace_end(trace);
        trace->path = NULL;
      }
    }
    if (mark.status == OK) {
      phases_follow(phases, &mark.body);
      keep_awake(request, &kept_awake);
    }
    bool lacks_something = is_away(&mark) || (trace->path != NULL && trace->connection.fd < 0);
    child_await(trace->connection.fd,
                lacks_something ? retry_seconds(*request->moment) : PHASES_EVERY_SECONDS);
  }
  return mark;
}

int run_command(const struct options *options) {
  if (options->operands[0] == NULL) {
    return WRONG_USAGE;
  }
  struct report report = {options, .stream = STDERR_FILENO};
  report_begin(&report, "zesd run has not finished, or was killed");
  const char *fault = private_or_any_daemon(options, getpid()), *selection = selection_of(options);
  struct trace trace = trace_begin(options->trace);

  struct phases phases = phases_begin();
  caller_tell_children();
  double began = child_start(options->operands);
  struct request request = {"/v1/mark", selection, &began, NULL};
  struct reply reply = {0};
  if (fault == NULL) {
    reply = follow_command(&request, &trace, &phases);
  } else {
    say("warning: nothing is measured: %s", fault);
  }
  while (!child_has_ended()) {
    child_await(-1, -1);
  }
  double ended = child_end();
  report.began = &began;
  report.ended = &ended;
  report.command = printable(basename(options->operands[0]));
  report.exit_code = child_exit_code();
  if (fault == NULL) {
    private_revive();
  }

  if (fault == NULL && is_away(&reply) && reply.status != FROZEN) {
    trace_follow(&trace, selection);
    reply = daemon_ask(&request, UNSEEN_SECONDS);
    if (reply.status != OK && !is_away(&reply) && report.path != NULL) {
      say("warning: nothing was measured: %s", reply.body.bytes);
    }
  }
  phases_end(&phases, reply.status == OK ? &reply.body : NULL, selection, &ended);
  if (reply.status == OK) {
    struct text mark = reply.body;
    reply = report_ask(&report, &mark);
  }
  if (reply.status == OK) {
    trace_await(&trace, selection, ended);
  }
  trace_end(&trace);
  if (report.path != NULL) {
    output_warn_of_leftovers(report.path);
  }
  if (reply.status == OK) {
    report_deliver(&report, &reply.body);
  } else {
    report_deliver_empty(&report, fault ?: reply.body.bytes);
  }
  child_exit_alike();
}
