// zesd alone, and zesd ps. The daemon makes the text, but leaves looking up users to us.
#include <pwd.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "commands.h"
#include "daemon.h"
#include "private.h"

static struct reply ask(const char *route, const char *query) {
  return daemon_ask(&(struct request){route, query, NULL, NULL}, 0);
}

static struct reply ask_for_text(const char *view) {
  struct reply uids = ask("/v1/table", "&view=users");
  if (uids.status != OK) {
    return uids;
  }
  struct text names = {0}, query = {0};
  for (char *rest = uids.body.bytes, *uid; *(uid = strsep(&rest, "\n") ?: "");) {
    const struct passwd *user = getpwuid(strtoul(uid, NULL, 10));
    if (user != NULL) {
      text_printf(&names, "%s%s:%s", names.size ? "," : "", uid, user->pw_name);
    }
  }
  text_add_parameter(&query, "view", view);
  text_add_parameter(&query, "users", names.bytes);
  return ask("/v1/table", query.bytes);
}

static int show(const struct options *options, const char *view, const char *json_route) {
  if (options->operands[0] != NULL) {
    return WRONG_USAGE;
  }
  const char *fault = private_or_any_daemon(options, getpid());
  if (fault == NULL) {
    sighandler_t on_broken_pipe = signal(SIGPIPE, SIG_IGN);
    struct reply reply = options->json ? ask(json_route, NULL) : ask_for_text(view);
    signal(SIGPIPE, on_broken_pipe);
    fault = reply.status != OK ? reply.body.bytes
            : write_all(STDOUT_FILENO, reply.body.bytes, reply.body.size)
                ? NULL
                : format("cannot write the output: %m");
  }
  if (fault != NULL) {
    say("%s", fault);
  }
  return fault != NULL;
}

int table_command(const struct options *options) {
  return show(options, "node", "/v1/telemetry");
}

int ps_command(const struct options *options) {
  return show(options, "ps", "/v1/processes");
}
