#include "private.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "../common/sockets.h"
#include "commands.h"
#include "connection.h"
#include "daemon.h"
#include "environment.h"
#include "moment.h"
#include "private_start.h"

// Both init modes can take their whole time limit.
#define START_SECONDS 70
#define PAUSE_SECONDS 0.03
#define NOT_WANTED 3

static const char *const SIGNS_OF_A_SERVICE[] = {SYSTEM_SOCKET,
                                                 "/etc/systemd/system/zesd.service",
                                                 "/run/systemd/system/zesd.service",
                                                 "/usr/local/lib/systemd/system/zesd.service",
                                                 "/usr/lib/systemd/system/zesd.service",
                                                 NULL};

static char *folder;
static pid_t callers_pid;
static bool is_for_marks;

static bool is_wanted(const char *socket_flag) {
  struct sockets sockets;
  sockets_find(&sockets, socket_flag);
  bool has_one = sockets.are_named;
  for (const char *const *sign = SIGNS_OF_A_SERVICE; *sign != NULL; sign++) {
    has_one |= access(*sign, F_OK) == 0;
  }
  for (int i = 0; i < sockets.count && !has_one; i++) {
    int fd = sockets_connect(sockets.paths[i], 1000);
    has_one = fd >= 0 || (errno != ENOENT && errno != ECONNREFUSED);
    if (fd >= 0) {
      close(fd);
    }
  }
  return !has_one;
}

static const char *failed(const char *cause) {
  return format("a private daemon cannot start: %s", cause);
}

// Each caller starts a daemon at most once: when there is none, or the one it waited for has ended.
static const char *join_or_start(void) {
  struct text pid = {0};
  text_printf(&pid, "%d", callers_pid);
  int log = TAKEN;
  for (double began = moment_now(); moment_now() - began < START_SECONDS;
       pause_for(PAUSE_SECONDS)) {
    struct reply reply = daemon_ask_once(&(struct request){"/v1/callers", NULL, NULL, &pid});
    if (reply.status == OK && log >= 0) {
      say("started a private daemon, which ends by itself");
    }
    if (reply.status == FROZEN || (!is_away(&reply) && reply.status != TOO_MANY)) {
      return reply.status == OK ? NULL : reply.body.bytes;
    } else if (log >= 0 && private_has_ended(folder)) {
      return failed(private_last_words(log));
    } else if (log == TAKEN && (log = private_start(folder)) == -1) {
      return failed(format("cannot use %s: %m", folder));
    }
    text_clear(&reply.body);
  }
  return failed(format("it has no sample after %d s; see %s/log", START_SECONDS, folder));
}

static const char *join(void) {
  sighandler_t on_broken_pipe = signal(SIGPIPE, SIG_IGN);
  const char *fault = join_or_start();
  signal(SIGPIPE, on_broken_pipe);
  return fault;
}

static const char *use_a_private_daemon(void) {
  char own[PATH_MAX];
  if (!sockets_own_folder(own) && mkdir(own, 0755) != 0 && errno != EEXIST) {
    return failed(format("cannot make %s: %m", own));
  } else if (!sockets_own_folder(own)) {
    return failed(
        format("%s belongs to another user; set XDG_RUNTIME_DIR to a folder of yours", own));
  }
  char *name = private_folder_name(is_for_marks);
  folder = format("%s/%s", own, name);
  connection_use_socket(format("%s/zesd.sock", folder));
  setenv(PRIVATE_VARIABLE, name, true);
  return join();
}

const char *private_or_any_daemon(const struct options *options, pid_t caller) {
  callers_pid = caller;
  unsetenv(PRIVATE_VARIABLE);
  if (options->simulate != NULL) {
    // The command's own program is to see the same node.
    unsetenv("ZESD_URL");
    unsetenv("ZESD_SOCKET");
    unsetenv("ZESD_RUN_DIR");
    setenv("ZESD_SIMULATE", options->simulate, true);
    return use_a_private_daemon();
  }
  const char *fault = connection_configure(options);
  return fault != NULL || connection_uses_a_url() || !is_wanted(options->socket)
             ? fault
             : use_a_private_daemon();
}

const char *private_or_any_daemon_of_marks(const struct options *options, pid_t caller) {
  is_for_marks = true;
  const char *fault = private_or_any_daemon(options, caller);
  if (fault == NULL && folder != NULL) {
    private_keep(folder);
  }
  return fault;
}

void private_revive(void) {
  // One that cannot start is not tried for the whole of a long run.
  if (folder != NULL && private_has_ended(folder) && join() != NULL) {
    folder = NULL;
  }
}

int private_command(char **words) {
  if (words[0] == NULL) {
    unsetenv(PRIVATE_VARIABLE);
    char own[PATH_MAX];
    char *path = sockets_own_folder(own) ? format("%s/%s", own, private_folder_name(false)) : "";
    return is_wanted(NULL) ? !write_all(STDOUT_FILENO, path, strlen(path)) : NOT_WANTED;
  }
  const char *fault =
      private_or_any_daemon(&(struct options){.simulate = words[1]}, atoi(words[0]));
  if (fault != NULL) {
    say("%s", fault);
    return 1;
  }
  return folder == NULL ? NOT_WANTED : !write_all(STDOUT_FILENO, folder, strlen(folder));
}
