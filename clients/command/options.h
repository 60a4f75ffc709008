// The flags of run, mark and since. The Java classes of those commands have their help.
#pragma once

#include "text.h"

struct options {
  struct text devices;
  const char *output, *trace, *job_id, *socket, *url, *token_file;
  bool json;
  char **operands;  // Ends in NULL.
};

// Takes the words from the command's name on. Returns false for help and for wrong usage.
bool options_parse(char **words, struct options *options);
