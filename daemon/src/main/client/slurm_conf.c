#include "slurm_conf.h"

#include <ctype.h>
#include <errno.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>

#include "environment.h"
#include "text.h"

#define MAX_BYTES (16 << 20)
#define MAX_DEPTH 8

typedef void (*taker)(const struct setting_line *);

static bool read_file(const char *path, taker take, int depth);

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

static bool include(const char *from, const char *name, taker take, int depth) {
  const char *cluster = strstr(name, "%c"), *slash = strrchr(from, '/');
  char *pattern =
      format("%.*s%.*s%s%s", *name == '/' || !slash ? 0 : (int)(slash + 1 - from), from,
             (int)(cluster ? (size_t)(cluster - name) : strlen(name)), name,
             cluster ? variable("SLURM_CLUSTER_NAME") ?: "" : "", cluster ? cluster + 2 : "");
  glob_t found = {0};
  bool read = glob(pattern, GLOB_NOMAGIC, NULL, &found) != GLOB_NOSPACE;
  for (size_t i = 0; read && i < found.gl_pathc; i++) {
    read = read_file(format("%s", found.gl_pathv[i]), take, depth + 1);
  }
  globfree(&found);
  free(pattern);
  return read;
}

// Slurm's files are ASCII, so this drops a byte-order mark and the zeros of UTF-16.
static void keep_ascii(struct text *text) {
  size_t kept = 0;
  for (size_t i = 0; i < text->size; i++) {
    unsigned char next = text->bytes[i];
    bool is_blank = next == 0xa0,
         ends_line = next == '\r' &&
                     !memchr(text->bytes + i, '\n', text->size - i > 3 ? 3 : text->size - i);
    if (is_blank || ends_line || (next > 0 && next < 0x80 && next != '\r')) {
      text->bytes[kept++] = is_blank ? ' ' : ends_line ? '\n' : next;
    }
  }
  text->bytes[text->size = kept] = '\0';
}

static bool read_file(const char *path, taker take, int depth) {
  struct text file = {0}, joined = {0};
  errno = ELOOP;
  bool read = depth < MAX_DEPTH && text_read_file(&file, path, MAX_BYTES);
  if (read) {
    text_printf(&file, "\n\n");
    keep_ascii(&file);
  }
  struct setting_line line = {.path = path};
  for (char *rest = file.bytes, *part; read && (part = strsep(&rest, "\n")) != NULL;) {
    line.number++;
    size_t length = strcspn(part, "#");
    while (length > 0 && isblank((unsigned char)part[length - 1])) {
      length--;
    }
    bool goes_on = length > 0 && part[length - 1] == '\\';
    text_add(&joined, part, length - goes_on);
    if (!goes_on) {
      split(joined.bytes, &line.pairs);
      if (line.pairs.count == 2 && strcasecmp(line.pairs.items[0], "include") == 0) {
        read = include(path, line.pairs.items[1], take, depth);
      } else if (line.pairs.count > 0) {
        take(&line);
      }
      words_clear(&line.pairs);
      text_clear(&joined);
    }
  }
  text_clear(&file);
  return read;
}

bool slurm_conf_read(const char *path, taker take) {
  return read_file(path, take, 0);
}
