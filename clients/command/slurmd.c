#include "slurmd.h"

#include <dirent.h>
#include <fnmatch.h>
#include <getopt.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "environment.h"
#include "process.h"

char *slurmd_program(pid_t pid) {
  char program[PATH_MAX] = "", *link = format("/proc/%d/exe", pid);
  struct stat file;
  bool is_plain = readlink(link, program, sizeof program - 1) > 0 && stat(link, &file) == 0 &&
                  !(file.st_mode & S_ISUID);
  free(link);
  *(strstr(program, " (deleted)") ?: strchr(program, '\0')) = '\0';
  return is_plain && fnmatch("slurmd?(-*)", basename(program), FNM_EXTMATCH) == 0
             ? format("%s", program)
             : NULL;
}

// Anybody can give that name to a process, and through a link to one that is set-uid root.
// A slurmd in a container has more than one pid.
static bool is_a_slurmd(pid_t pid) {
  struct text name = {0}, status = {0};
  char *in_our_namespace = format("\nNSpid:\t%d\n", pid);
  bool is = process_read(&name, pid, "comm") && strcmp(name.bytes, "slurmd\n") == 0 &&
            process_read(&status, pid, "status") && strstr(status.bytes, "\nUid:\t0\t0\t0\t0\n") &&
            strstr(status.bytes, in_our_namespace) &&
            (geteuid() != 0 || slurmd_program(pid) != NULL);
  free(in_our_namespace);
  text_clear(&name);
  text_clear(&status);
  return is;
}

static struct slurmd describe(pid_t pid) {
  static const struct option LONG[] = {{"conf", required_argument, NULL, 'o'}, {0}};
  struct slurmd slurmd = {.pid = pid};
  char **words = process_words(pid, "cmdline");
  int count = 0;
  while (words[count] != NULL) {
    count++;
  }
  optind = opterr = 0;
  for (int flag;
       count > 0 && (flag = getopt_long(count, words, "d:f:F::L:n:N:Z", LONG, NULL)) != -1;) {
    slurmd.name = flag == 'N' ? optarg : slurmd.name;
    slurmd.file = flag == 'f' ? optarg : slurmd.file;
    slurmd.conf = flag == 'o' ? optarg : slurmd.conf;
    slurmd.is_dynamic |= flag == 'Z';
  }
  free(words);
  return slurmd;
}

static struct slurmd if_ours(pid_t pid) {
  struct slurmd slurmd = pid > 0 && is_a_slurmd(pid) ? describe(pid) : (struct slurmd){0};
  const char *node = variable("SLURMD_NODENAME");
  return slurmd.name && node && strcmp(slurmd.name, node) != 0 ? (struct slurmd){0} : slurmd;
}

// For a moment its children look the same, so the oldest counts.
static bool is_better(struct slurmd one, struct slurmd other) {
  return one.pid != 0 && (other.pid == 0 || ((one.name == NULL) != (other.name == NULL)
                                                 ? one.name != NULL
                                                 : process_field(one.pid, START_TICKS) <
                                                       process_field(other.pid, START_TICKS)));
}

struct slurmd slurmd_find(pid_t hint) {
  struct slurmd best = if_ours(hint);
  DIR *all = best.pid ? NULL : opendir("/proc");
  for (struct dirent *entry; all != NULL && (entry = readdir(all)) != NULL;) {
    struct slurmd found = if_ours(atoi(entry->d_name));
    best = is_better(found, best) ? found : best;
  }
  if (all != NULL) {
    closedir(all);
  }
  return best;
}
