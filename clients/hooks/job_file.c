#include "job_file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "environment.h"
#include "moment.h"

#define PREFIX "#zesd "
#define MAX_BYTES 16384

void job_file_add(struct text *text, const char *key, const char *value) {
  if (value != NULL) {
    text_printf(text, PREFIX "%s=%.512s\n", key, printable(value));
  }
}

static const char *value_of(const struct text *text, const char *key) {
  char *prefix = format("\n" PREFIX "%s=", key);
  const char *found = strstr(text->bytes, prefix);
  found = found ? found + strlen(prefix) : NULL;
  free(prefix);
  return found ? format("%.*s", (int)strcspn(found, "\n"), found) : NULL;
}

bool job_file_read(const char *path, struct job_file *job) {
  struct text text = {0}, devices = {0};
  text_printf(&text, "\n");
  if (!text_read_file(&text, path, MAX_BYTES)) {
    return false;
  }
  text_printf(&devices, "%s", "");
  for (char *rest = format("%s", text.bytes), *line; (line = strsep(&rest, "\n")) != NULL;) {
    if (*line && *line != '#') {
      text_printf(&devices, "%s%s", devices.size ? "," : "", line);
    }
  }
  *job = (struct job_file){text,
                           {value_of(&text, "id"), value_of(&text, "user"),
                            value_of(&text, "account"), value_of(&text, "partition")},
                           value_of(&text, "start"),
                           value_of(&text, "end"),
                           value_of(&text, "gres"),
                           value_of(&text, "fault"),
                           value_of(&text, "unmeasured"),
                           devices.bytes};
  return true;
}

char **jobs_matching(const char *pattern) {
  struct text paths = {0};
  DIR *folder = opendir(jobs_folder());
  for (struct dirent *entry; folder != NULL && (entry = readdir(folder)) != NULL;) {
    if (fnmatch(pattern, entry->d_name, FNM_PERIOD) == 0 &&
        (entry->d_type == DT_REG || entry->d_type == DT_UNKNOWN)) {
      text_add(&paths, (char *)&(char *){format("%s/%s", jobs_folder(), entry->d_name)},
               sizeof(char *));
    }
  }
  if (folder != NULL) {
    closedir(folder);
  }
  text_add(&paths, (char *)&(char *){NULL}, sizeof(char *));
  return (char **)paths.bytes;
}

// A line that a full disk or a crash has cut must not take the next one with it.
static bool append(int fd, const struct text *line) {
  struct stat status;
  char last = '\n';
  if (fstat(fd, &status) == 0 && S_ISREG(status.st_mode)) {
    // The log names users, and an older one was open to all.
    fchmod(fd, status.st_mode & 07770);
    if (status.st_size > 0 && pread(fd, &last, 1, status.st_size - 1) != 1) {
      return false;
    }
  }
  return (last == '\n' || write_all(fd, "\n", 1)) && write_all(fd, line->bytes, line->size);
}

static const char *log_path(void) {
  return variable("ZESD_JOBS_LOG") ?: "/var/log/zesd-jobs.jsonl";
}

bool job_log_has_lately(const char *id) {
  static char tail[1 << 20];
  struct text job = {0}, node = {0};
  text_printf(&job, "\"job_id\":");
  text_add_json(&job, id);
  text_printf(&node, "\"node\":");
  text_add_json(&node, node_name());
  int fd = open(log_path(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  off_t from = lseek(fd, 0, SEEK_END) - (sizeof tail - 1);
  ssize_t size = pread(fd, tail, sizeof tail - 1, from < 0 ? 0 : from);
  close(fd);
  tail[size < 0 ? 0 : size] = 0;
  for (char *rest = tail, *line; (line = strsep(&rest, "\n")) != NULL;) {
    if (strstr(line, job.bytes) && strstr(line, node.bytes)) {
      return true;
    }
  }
  return false;
}

bool job_log(const struct text *line) {
  const char *path = log_path();
  int fd = open(path, O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC, 0640);
  if (fd >= 0) {
    TEMP_FAILURE_RETRY(flock(fd, LOCK_EX));
  }
  bool written = fd >= 0 && append(fd, line);
  if ((fd >= 0 && close(fd) != 0) || !written) {
    say("cannot write %s: %m", path);
    return false;
  }
  return true;
}

bool job_log_empty(const struct job_file *job, const char *reason) {
  double shift = -moment_on_node(0);
  double began = job->start ? atof(job->start) + shift : 0;
  double ended = job->end ? atof(job->end) + shift : 0;
  struct text line =
      empty_report_json(&job->labels, job->start ? &began : NULL, job->end ? &ended : NULL, reason);
  return job_log(&line);
}
