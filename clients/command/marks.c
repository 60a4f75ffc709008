// zesd mark and zesd since.
#include <signal.h>
#include <unistd.h>

#include "commands.h"
#include "output.h"
#include "private.h"
#include "report.h"

#define UNREADABLE_MARK 422

static int fail(const char *why) {
  say("%s", why);
  return 1;
}

int mark_command(const struct options *options) {
  if (options->operands[0] != NULL) {
    return WRONG_USAGE;
  }
  signal(SIGPIPE, SIG_IGN);
  struct report delivery = {&(struct options){.json = false}, .stream = STDOUT_FILENO};
  delivery.path = options->output ? output_expand(options->output) : NULL;
  // If this fails, an earlier mark there must not pass for it.
  if (delivery.path && !output_is_stream(delivery.path) &&
      !output_write(delivery.path, &(struct text){0})) {
    return 1;
  }
  // The script that takes a mark needs the daemon until it asks for the report.
  const char *fault = private_or_any_daemon_of_marks(options, getppid() > 1 ? getppid() : getpid());
  if (fault != NULL) {
    return fail(fault);
  }
  struct reply mark =
      daemon_ask(&(struct request){"/v1/mark", selection_of(options), NULL, NULL}, UNSEEN_SECONDS);
  return mark.status == OK ? !report_deliver(&delivery, &mark.body) : fail(mark.body.bytes);
}

static int refuse_mark(const struct report *report, const char *path, const char *cause) {
  char *why = format("cannot read the mark %s: %s", path, cause);
  report_store_empty(report, why);
  return fail(why);
}

int since_command(const struct options *options) {
  if (options->operands[0] == NULL || options->operands[1] != NULL) {
    return WRONG_USAGE;
  }
  signal(SIGPIPE, SIG_IGN);
  char *path = output_expand(options->operands[0]);
  struct text mark = {0};
  const char *unreadable = !text_read_file(&mark, path, MAX_MARK_BYTES) ? format("%m")
                           : mark.size                                  ? NULL
                                                                        : "it is empty";
  struct report report = {options, .stream = STDOUT_FILENO};
  report_begin(&report, "zesd since has not finished, or was killed");
  if (unreadable != NULL) {
    return refuse_mark(&report, path, unreadable);
  }
  const char *fault = private_or_any_daemon_of_marks(options, getpid());
  struct reply reply = fault ? (struct reply){0} : report_ask(&report, &mark);
  if (reply.status == UNREADABLE_MARK) {
    return refuse_mark(&report, path, reply.body.bytes);
  } else if (reply.status != OK) {
    report_deliver_empty(&report, fault ?: reply.body.bytes);
    return fail(fault ?: reply.body.bytes);
  }
  return !report_deliver(&report, &reply.body);
}
