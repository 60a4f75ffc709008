#include "child.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "moment.h"
#include "text.h"

// A signal for the whole job can reach the command first. One that comes later is meant for us.
#define SAME_SIGNAL_SECONDS 0.5

static const int PASSED_ON[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM};

static pid_t pid;
static unsigned ignored_at_start;  // A bit for each signal, as under nohup.
static volatile sig_atomic_t ended, interrupted, exit_code;
static volatile double end;

static void reap(int signal) {
  (void)signal;
  int saved = errno, status;
  if (!ended && waitpid(pid, &status, WNOHANG) == pid) {
    end = moment_now();
    exit_code = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    ended = true;
  }
  errno = saved;
}

static void pass_on(int signal, siginfo_t *info, void *context) {
  (void)context;
  int saved = errno;
  // A terminal sends its keys' signals to the command too.
  bool from_a_key = (signal == SIGINT || signal == SIGQUIT) && info->si_code == SI_KERNEL;
  interrupted |= signal == SIGINT;
  if (!ended && !from_a_key) {
    kill(pid, signal);
  } else if (ended && !(ignored_at_start >> signal & 1) &&
             moment_now() - end > SAME_SIGNAL_SECONDS &&
             (signal == SIGINT || signal == SIGQUIT || signal == SIGTERM || signal == SIGHUP)) {
    child_exit_alike();
  }
  errno = saved;
}

static void handle_signals(const sigset_t *all) {
  struct sigaction action = {.sa_handler = reap, .sa_mask = *all, .sa_flags = SA_RESTART};
  sigaction(SIGCHLD, &action, NULL);
  action.sa_sigaction = pass_on;
  action.sa_flags |= SA_SIGINFO;
  for (size_t i = 0; i < sizeof PASSED_ON / sizeof *PASSED_ON; i++) {
    struct sigaction before;
    sigaction(PASSED_ON[i], &action, &before);
    ignored_at_start |= (before.sa_handler == SIG_IGN) << PASSED_ON[i];
  }
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
}

double child_start(char **command) {
  sigset_t all, original;
  sigfillset(&all);
  sigprocmask(SIG_SETMASK, &all, &original);
  // While SIGCHLD is ignored, the kernel throws exit codes away.
  sighandler_t on_child = signal(SIGCHLD, SIG_DFL);
  double began = moment_now();
  pid = fork();
  if (pid == 0) {
    signal(SIGCHLD, on_child);
    sigprocmask(SIG_SETMASK, &original, NULL);
    execvp(command[0], command);
  }
  if (pid <= 0) {
    int code = errno == ENOENT ? 127 : 126;
    say("cannot run %s: %m", command[0]);
    _exit(code);
  }
  handle_signals(&all);
  sigdelset(&original, SIGCHLD);
  sigprocmask(SIG_SETMASK, &original, NULL);
  return began;
}

void child_await(int fd, double seconds) {
  sigset_t child, original;
  sigemptyset(&child);
  sigaddset(&child, SIGCHLD);
  sigprocmask(SIG_BLOCK, &child, &original);
  struct timespec limit = {seconds, (seconds - (long)seconds) * 1e9};
  if (!ended) {
    ppoll(&(struct pollfd){fd, POLLIN, 0}, 1, seconds < 0 ? NULL : &limit, &original);
  }
  sigprocmask(SIG_SETMASK, &original, NULL);
}

bool child_has_ended(void) {
  return ended;
}

double child_end(void) {
  return end;
}

int child_exit_code(void) {
  return exit_code;
}

void child_exit_alike(void) {
  // A calling shell leaves its loop only if its child died of the interrupt.
  if (interrupted && exit_code == 128 + SIGINT) {
    sigset_t none;
    sigemptyset(&none);
    signal(SIGINT, SIG_DFL);
    sigprocmask(SIG_SETMASK, &none, NULL);
    raise(SIGINT);
  }
  _exit(exit_code);
}
