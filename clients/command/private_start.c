#include "private_start.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../common/evidence.h"
#include "environment.h"
#include "text.h"
#include "words.h"

// The only settings that reach it, so that none can open a port or write to the node's books.
static const char *const SETTINGS[] = {"ZESD_SIMULATE",
                                       "ZESD_LOADER",
                                       "ZESD_HOST_XML",
                                       "ZESD_FS_ROOT",
                                       "ZESD_SIM_VISIBLE",
                                       "ZESD_INIT",
                                       "ZESD_INTERVAL",
                                       "ZESD_DISABLE",
                                       "ZESD_NODE_NAME",
                                       "ZESD_JAVA_OPTS",
                                       NULL};
// A scheduler ends every process of a job with it, and so the daemon too.
static const char *const JOBS[] = {"SLURM_JOB_ID", "PBS_JOBID", "FLUX_JOB_ID",
                                   "LSB_JOBID",    "JOB_ID",    NULL};

// The daemon leaves the caller's working folder.
static const char *setting(const char *name) {
  const char *value = variable(name);
  bool is_a_path = value != NULL && (strchr(value, '/') || strcmp(name, "ZESD_SIMULATE") == 0);
  return is_a_path ? realpath(value, NULL) ?: value : value;
}

static void take_the_render_nodes(void *key, const char *name, const char *value) {
  text_add_parameter(key, name, strcmp(name, "render_nodes") == 0 ? value : NULL);
}

char *private_folder_name(bool spans_steps) {
  struct text key = {0};
  struct stat process_list = {0};
  stat("/proc/self/ns/pid", &process_list);
  text_printf(&key, "%s %s %ju", launcher_path(), node_name(), (uintmax_t)process_list.st_ino);
  for (const char *const *name = SETTINGS; *name != NULL; name++) {
    text_add_parameter(&key, *name, setting(*name));
  }
  for (const char *const *name = JOBS; *name != NULL; name++) {
    text_add_parameter(&key, *name, variable(*name));
  }
  text_add_parameter(&key, "step", spans_steps ? NULL : variable("SLURM_STEP_ID"));
  evidence_gather(take_the_render_nodes, &key);
  uint64_t hash = 0xcbf29ce484222325;  // FNV-1a
  for (size_t i = 0; i < key.size; i++) {
    hash = (hash ^ (unsigned char)key.bytes[i]) * 0x100000001b3;
  }
  text_clear(&key);
  return format("private-%016" PRIx64, hash);
}

static bool is_for_the_callers_program(const char *entry) {
  static const char *const PREFIXES[] = {"ZESD_",
                                         "OTEL_",
                                         "ONEAPI_DEVICE_SELECTOR=",
                                         "JAVA_TOOL_OPTIONS=",
                                         "JDK_JAVA_OPTIONS=",
                                         "_JAVA_OPTIONS=",
                                         NULL};
  const char *const *prefix = PREFIXES;
  while (*prefix != NULL && strncmp(entry, *prefix, strlen(*prefix)) != 0) {
    prefix++;
  }
  return *prefix != NULL;
}

static char **daemons_environment(void) {
  struct words entries = {0};
  for (char **entry = environ; *entry != NULL; entry++) {
    if (!is_for_the_callers_program(*entry)) {
      words_add(&entries, *entry);
    }
  }
  for (const char *const *name = SETTINGS; *name != NULL; name++) {
    if (setting(*name) != NULL) {
      words_add(&entries, format("%s=%s", *name, setting(*name)));
    }
  }
  return words_ended(entries);
}

// A launcher waits until every copy of a rank's pipes is closed.
static void close_the_callers_files(void) {
  DIR *open_files = opendir("/proc/self/fd");
  for (struct dirent *entry; open_files != NULL && (entry = readdir(open_files)) != NULL;) {
    if (atoi(entry->d_name) > STDERR_FILENO) {
      fcntl(atoi(entry->d_name), F_SETFD, FD_CLOEXEC);
    }
  }
}

// It must not take its turns on the one core that a rank is bound to, nor ignore what a rank does.
static void shed_the_callers_settings(void) {
  cpu_set_t all[64];
  memset(all, 0xff, sizeof all);
  sched_setaffinity(0, sizeof all, all);
  for (int each = 1; each < NSIG; each++) {
    signal(each, SIG_DFL);
  }
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
}

// The lock is its standard input, so that it is held from before the start until after the end.
static void become_the_daemon(const char *folder, int lock, int log) {
  char **environment = daemons_environment();
  dup2(lock, STDIN_FILENO);
  dup2(log, STDOUT_FILENO);
  dup2(log, STDERR_FILENO);
  close_the_callers_files();
  shed_the_callers_settings();
  char *launcher = launcher_path();
  if (chdir("/") == 0) {
    execle(launcher, launcher, "serve", "--private", "--listen=none",
           format("--run-dir=%s", folder), format("--jobs-dir=%s/no-jobs", folder), NULL,
           environment);
  }
  say("cannot run %s: %m", launcher);
}

static int open_in(const char *folder, const char *name, int flags) {
  char *path = format("%s/%s", folder, name);
  int fd = open(path, flags | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0600);
  free(path);
  return fd;
}

int private_start(const char *folder) {
  int lock =
      mkdir(folder, 0700) == 0 || errno == EEXIST ? open_in(folder, "running", O_RDONLY) : -1;
  if (lock < 0) {
    return -1;
  } else if (flock(lock, LOCK_EX | LOCK_NB) != 0) {
    int cause = errno;
    close(lock);
    errno = cause;
    return cause == EWOULDBLOCK ? TAKEN : -1;
  }
  // A new file, since the rank that made the last one may not have read it yet.
  unlink(format("%s/log", folder));
  int log = open_in(folder, "log", O_RDWR);
  pid_t child = log < 0 ? -1 : fork();
  if (child == 0) {
    if (setsid() > 0 && fork() == 0) {
      become_the_daemon(folder, lock, log);
    }
    _exit(0);
  }
  int cause = errno;
  if (child > 0) {
    TEMP_FAILURE_RETRY(waitpid(child, NULL, 0));
  }
  close(lock);
  if (child < 0 && log >= 0) {
    close(log);
  }
  errno = cause;
  return child > 0 ? log : -1;
}

void private_keep(const char *folder) {
  int fd = open_in(folder, "has-marks", O_RDONLY);
  if (fd >= 0) {
    close(fd);
  }
}

bool private_has_ended(const char *folder) {
  int lock = open_in(folder, "running", O_RDONLY);
  bool is_free = lock < 0 || flock(lock, LOCK_SH | LOCK_NB) == 0;
  if (lock >= 0) {
    close(lock);
  }
  return is_free;
}

char *private_last_words(int fd) {
  struct text log = {0};
  text_read_file(&log, format("/proc/self/fd/%d", fd), 1 << 20);
  const char *last = "it said nothing";
  for (char *rest = log.bytes, *line; (line = strsep(&rest, "\n")) != NULL;) {
    last = *line ? line : last;
  }
  return format("%s", last + (strncmp(last, "zesd: ", 6) == 0 ? 6 : 0));
}
