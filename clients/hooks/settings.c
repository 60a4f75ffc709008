#include "settings.h"

#include <ctype.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "environment.h"
#include "text.h"

#define MAX_BYTES 65536
#define BLANKS " \t"
#define NOT_AN_ASSIGNMENT "it is not NAME=VALUE; put a value with blanks in plain quotes"

static bool fits(const char *name, const char *pattern) {
  return fnmatch(pattern, name, FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

// Returns NULL if the text is not one word, which may have quoted parts and a comment after it.
static char *value_of(const char *at, bool *needs_a_shell) {
  struct text value = {0};
  text_add(&value, "", 0);
  char quote = 0;
  for (; *at && (quote || *at != '#' || value.size); at++) {
    const char *next = at + strspn(at, BLANKS);
    bool is_beside_a_comma = *next == ',' || (value.size && value.bytes[value.size - 1] == ',');
    *needs_a_shell |= quote != '\'' && strchr("$`\\", *at) != NULL;
    if (quote ? *at == quote : *at == '"' || *at == '\'') {
      quote = quote ? 0 : *at;
    } else if (quote || next == at) {
      text_add(&value, at, 1);
    } else if (*next == '\0' || *next == '#') {
      break;
    } else if (!is_beside_a_comma) {
      return NULL;
    }
  }
  return quote ? NULL : value.bytes;
}

// Returns NULL, or what is wrong with the line.
static const char *apply(char *line, bool *concerns_cards) {
  if (fits(line, "export[" BLANKS "]*")) {
    line += strlen("export") + strspn(line + strlen("export"), BLANKS);
  }
  char *name = format("%.*s", (int)strcspn(line, BLANKS "="), line), *rest = line + strlen(name);
  rest += strspn(rest, BLANKS);
  if (*rest++ != '=' || !fits(name, "[a-z_]*([a-z0-9_])")) {
    return NOT_AN_ASSIGNMENT;
  }
  for (char *letter = name; *letter && fits(name, "zesd_*"); letter++) {
    *letter = toupper(*letter);
  }
  bool is_known = fits(name, "ZESD_@(JOBS_@(LOG|DIR|TIMEOUT)|GRES_DEVICES|WITHOUT_GRES)");
  if (!is_known && fits(name, "ZESD_@(JOB|GRES|WITH)*")) {
    return format("there is no setting %s", name);
  }
  bool needs_a_shell = false;
  const char *value = value_of(rest + strspn(rest, BLANKS), &needs_a_shell);
  *concerns_cards = fits(name, "@(ZESD_GRES*|ZESD_WITH*|SLURM_CONF|SLURM_CLUSTER_NAME)");
  if (needs_a_shell) {
    return format("$, ` and \\ are not evaluated; give %s its plain value", name);
  } else if (value == NULL) {
    return NOT_AN_ASSIGNMENT;
  } else if (fits(name, "ZESD_WITHOUT_GRES") && !fits(value, "?(all|none)")) {
    return "ZESD_WITHOUT_GRES must be all or none";
  } else if (fits(name, "ZESD_BIN") && *value && access(value, X_OK) != 0) {
    return "ZESD_BIN names no program";
  }
  setenv(name, value, true);
  return NULL;
}

static void turn_into_plain_blanks_and_breaks(char *text) {
  char *to = text;
  for (const char *at = text; *at; at++) {
    if (strncmp(at, "\xc2\xa0", 2) == 0) {
      *to++ = ' ';
      at++;
    } else if (*at != '\r' || at[1] != '\n') {
      *to++ = *at == '\r' ? '\n' : *at;
    }
  }
  *to = '\0';
}

struct settings settings_apply(void) {
  const char *path = variable("ZESD_JOBS_CONF") ?: "/etc/zesd/jobs.conf";
  struct text file = {0};
  struct settings settings = {text_read_settings(&file, path, MAX_BYTES), NULL};
  if (settings.fault != NULL) {
    return errno == ENOENT ? (struct settings){0} : settings;
  }
  turn_into_plain_blanks_and_breaks(file.bytes);
  char *rest = file.bytes, *line;
  for (int number = 1; (line = strsep(&rest, "\n")) != NULL; number++) {
    line += strspn(line, BLANKS);
    bool concerns_cards = true;
    const char *wrong = *line && *line != '#' ? apply(line, &concerns_cards) : NULL;
    const char **first = concerns_cards ? &settings.fault : &settings.notice;
    if (wrong != NULL && *first == NULL) {
      *first = format("%s:%d: %s", path, number, wrong);
    }
  }
  return settings;
}
