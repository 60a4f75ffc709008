// Reads slurm.conf and gres.conf, with the files that they include.
#pragma once

#include "words.h"

struct setting_line {
  struct words pairs;  // Each is "key=value", without quotes.
  const char *path;
  int number;
};

// The value of a key in any letter case, or NULL.
const char *setting(const struct setting_line *line, const char *key);

// Returns NULL, or why a file cannot be read.
char *slurm_conf_read(const char *path, void (*take)(const struct setting_line *line));

char *gres_conf_beside(const char *slurm_conf);

// NULL if there is none.
const char *slurm_conf_path(void);
