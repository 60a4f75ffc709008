#include "slurm_conf.h"

#include <ctype.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "environment.h"
#include "text.h"

#define MAX_BYTES (16 << 20)
#define MAX_DEPTH 8

typedef void (*taker)(const struct setting_line *);

static char *read_file(const char *path, taker take, int depth);

const char *setting(const struct setting_line *line, const char *key) {
  for (size_t i = 0; i < line->pairs.count; i++) {
    const char *pair = line->pairs.items[i];
    if (strncasecmp(pair, key, strlen(key)) == 0 && pair[strlen(key)] == '=') {
      return pair + strlen(key) + 1;
    }
  }
  return NULL;
}

// Blanks divide the pairs, except within quotes and beside "=" or ",".
static void split(const char *text, struct words *pairs) {
  struct text pair = {0};
  bool quoted = false;
  for (const char *at = text; at == text || at[-1]; at++) {
    char next = at[strspn(at, " \t")], last = pair.size ? pair.bytes[pair.size - 1] : '=';
    if (*at == '"') {
      quoted = !quoted;
    } else if (*at != '\0' && (quoted || !isblank((unsigned char)*at))) {
      text_add(&pair, at, 1);
    } else if (pair.size && (!next || (!strchr("=,", next) && !strchr("=,", last)))) {
      words_add(pairs, pair.bytes);
      text_clear(&pair);
    }
  }
}

static char *include(const char *from, const char *name, taker take, int depth) {
  const char *cluster = strstr(name, "%c"), *slash = strrchr(from, '/');
  char *pattern =
      format("%.*s%.*s%s%s", *name == '/' || !slash ? 0 : (int)(slash + 1 - from), from,
             (int)(cluster ? (size_t)(cluster - name) : strlen(name)), name,
             cluster ? variable("SLURM_CLUSTER_NAME") ?: "" : "", cluster ? cluster + 2 : "");
  glob_t found = {0};
  char *fault = glob(pattern, GLOB_NOMAGIC, NULL, &found) == GLOB_NOSPACE ? format("%m") : NULL;
  for (size_t i = 0; fault == NULL && i < found.gl_pathc; i++) {
    fault = read_file(format("%s", found.gl_pathv[i]), take, depth + 1);
  }
  globfree(&found);
  free(pattern);
  return fault;
}

static char *read_file(const char *path, taker take, int depth) {
  struct text file = {0}, joined = {0};
  char *fault = depth < MAX_DEPTH ? text_read_settings(&file, path, MAX_BYTES)
                                  : format("%s is included too deeply", path);
  text_printf(&file, "\n\n");
  struct setting_line line = {.path = path};
  for (char *rest = file.bytes, *part; !fault && (part = strsep(&rest, "\n")) != NULL;) {
    line.number++;
    size_t length = strcspn(part, "#");
    while (length > 0 && isspace((unsigned char)part[length - 1])) {
      length--;
    }
    bool goes_on = length > 0 && part[length - 1] == '\\';
    text_add(&joined, part, length - goes_on);
    if (!goes_on) {
      split(joined.bytes, &line.pairs);
      if (line.pairs.count == 2 && strcasecmp(line.pairs.items[0], "include") == 0) {
        fault = include(path, line.pairs.items[1], take, depth);
      } else if (line.pairs.count > 0) {
        take(&line);
      }
      words_clear(&line.pairs);
      text_clear(&joined);
    }
  }
  text_clear(&file);
  return fault;
}

char *slurm_conf_read(const char *path, taker take) {
  return read_file(path, take, 0);
}

char *gres_conf_beside(const char *slurm_conf) {
  return format("%.*sgres.conf", (int)(basename(slurm_conf) - slurm_conf), slurm_conf);
}

const char *slurm_conf_path(void) {
  static const char *const USUAL[] = {"/etc/slurm/slurm.conf", "/run/slurm/conf/slurm.conf",
                                      "/etc/slurm-llnl/slurm.conf", NULL};
  const char *path = variable("SLURM_CONF");
  for (const char *const *usual = USUAL; path == NULL && *usual != NULL; usual++) {
    path = access(*usual, F_OK) == 0 ? *usual : NULL;
  }
  return path;
}
