#include "slurmd_gres.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "environment.h"
#include "moment.h"
#include "process.h"
#include "slurm_changes.h"
#include "slurm_conf.h"

#define MAX_BYTES (1 << 20)
#define LIMIT_SECONDS 20

// Two lines name a slurmd and the state of its files, and its answer follows.
static char *kept_path(void) {
  return format("%s/.slurmd.%s", jobs_folder(),
                basename(variable("SLURMD_NODENAME") ?: node_name()));
}

struct slurmd slurmd_of_this_node(void) {
  struct text kept = {0};
  return slurmd_find(text_read_file(&kept, kept_path(), MAX_BYTES) ? atoi(kept.bytes) : 0);
}

// In a job's cgroup, as with RunInJob, it would detect only that job's GPUs.
static bool join_cgroups_of(pid_t pid) {
  struct text ours = {0}, theirs = {0};
  bool joined = process_read(&ours, getpid(), "cgroup") && process_read(&theirs, pid, "cgroup");
  bool has_version_1 = joined && strstr(theirs.bytes, ":devices:") != NULL;
  const char *key = has_version_1 ? ":devices:" : "0::";
  char *line = joined ? strstr(theirs.bytes, key) : NULL;
  line = line ? format("%.*s\n", (int)strcspn(line, "\n"), line) : NULL;
  if (line != NULL && strstr(ours.bytes, line) == NULL) {
    *strchr(line, '\n') = '\0';
    const char *group = line + strlen(key);
    int fd = open(format("/sys/fs/cgroup%s%s/cgroup.procs", has_version_1 ? "/devices" : "", group),
                  O_WRONLY | O_CLOEXEC);
    joined = fd >= 0 && write_all(fd, "0", 1);
  }
  return joined;
}

// With slurmd's variables, since a prolog's would hide GPUs.
static void become_slurmd(const struct slurmd *slurmd, const char *program, const char *conf) {
  struct words words = {0};
  const char *node = variable("SLURMD_NODENAME") ?: slurmd->name;
  // It goes by the name that it is called with, and Debian's file has another.
  const char *all[][2] = {{"slurmd", "-G"}, {"-f", conf}, {"-N", node}, {"--conf", slurmd->conf}};
  for (size_t i = 0; i < sizeof all / sizeof *all; i++) {
    for (size_t word = 0; word < 2 && all[i][1] != NULL; word++) {
      words_add(&words, all[i][word]);
    }
  }
  if (slurmd->is_dynamic) {
    words_add(&words, "-Z");
  }

  char *own_conf = format("%s", conf);
  clearenv();
  for (char **entry = process_words(slurmd->pid, "environ"); *entry != NULL; entry++) {
    if (fnmatch("@(SLURMD_*|NOTIFY_SOCKET=*)", *entry, FNM_EXTMATCH) != 0) {
      putenv(*entry);
    }
  }
  setenv("SLURM_CONF", own_conf, true);
  // Without it, slurmd takes itself for started by hand, and moves to another cgroup.
  setenv("INVOCATION_ID", "zesd", false);
  alarm(LIMIT_SECONDS);
  if (join_cgroups_of(slurmd->pid)) {
    execv(program, words_ended(words));
  }
  _exit(1);
}

static const char *conf_of(const struct slurmd *slurmd) {
  return variable("SLURM_CONF") ?: slurmd->file ?: slurm_conf_path();
}

static bool ask(const struct slurmd *slurmd, struct text *answer) {
  const char *program = slurmd_program(slurmd->pid), *conf = conf_of(slurmd);
  int ends[2], status = 1;
  if (program == NULL || conf == NULL || pipe2(ends, O_CLOEXEC) != 0) {
    return false;
  }
  pid_t child = fork();
  if (child == 0) {
    dup2(ends[1], STDOUT_FILENO);
    dup2(ends[1], STDERR_FILENO);
    become_slurmd(slurmd, program, conf);
  }
  close(ends[1]);
  bool is_whole = text_read_file(answer, format("/proc/self/fd/%d", ends[0]), MAX_BYTES);
  close(ends[0]);
  return child > 0 && waitpid(child, &status, 0) == child && status == 0 && is_whole;
}

static void keep(const struct text *answer) {
  char *draft = format("%s.%d", kept_path(), getpid());
  int fd = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0644);
  if (fd < 0 || !write_all(fd, answer->bytes, answer->size) || close(fd) != 0 ||
      rename(draft, kept_path()) != 0) {
    unlink(draft);
  }
}

static char *value_in(const char *line, const char *key) {
  const char *at = strstr(line, key);
  at = at ? at + strlen(key) : "";
  return format("%.*s", (int)strcspn(at, " "), at);
}

// Lines such as "slurmd: Gres Name=gpu Type=a Count=2 Index=0 ID=7 File=/dev/dri/card[0-1] ...".
static struct gres_table parse(char *answer) {
  struct gres_table table = {0};
  for (char *line; (line = strsep(&answer, "\n")) != NULL;) {
    const char *name = strstr(line, " ID=") ? value_in(line, "Gres Name=") : "";
    long count = atol(value_in(line, " Count="));
    struct words files = {0};
    table.shared |= count > 0 && (strcmp(name, "shard") == 0 || strcmp(name, "mps") == 0);
    if (strcmp(name, "gpu") == 0 && count > 0) {
      table.configured = true;
      if (!words_expand(&files, value_in(line, " File=")) || files.count == 0 ||
          (count > 1 && (size_t)count != files.count)) {
        table.fault = "gres.conf names no File= for this node's GPUs";
      }
      gres_add_files(&table.files, &files, count == 1);
    }
  }
  return table;
}

static bool are_alike(struct gres_table one, struct gres_table other) {
  return one.shared == other.shared &&
         strcmp(words_join(&one.files), words_join(&other.files)) == 0;
}

bool slurmd_gres(const struct slurmd *slurmd, struct gres_table *table) {
  if (slurmd->pid == 0 || conf_of(slurmd) == NULL) {
    return false;
  }
  struct slurm_changes changes = slurm_changes(conf_of(slurmd), slurmd->pid);
  struct text kept = {0}, answer = {0};
  text_printf(&answer, "%d %.0f %s\n", slurmd->pid, process_field(slurmd->pid, START_TICKS),
              boot_id());
  bool was_asked = text_read_file(&kept, kept_path(), MAX_BYTES) &&
                   strncmp(kept.bytes, answer.bytes, answer.size) == 0;
  text_printf(&answer, "%.6f\n", changes.last);
  if (was_asked && strncmp(kept.bytes, answer.bytes, answer.size) == 0) {
    *table = parse(kept.bytes);
    return true;
  } else if (!ask(slurmd, &answer)) {
    return false;
  }
  // slurmd -G reads the files anew, and nothing shows whether the running one has.
  *table = parse(format("%s", answer.bytes));
  if (changes.are_slurmds_own ||
      (was_asked ? are_alike(*table, parse(kept.bytes)) : !changes.to_gres_since_start)) {
    keep(&answer);
  } else {
    table->fault = "Slurm's files have changed since slurmd started; restart slurmd";
  }
  return true;
}
