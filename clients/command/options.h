// The flags of the commands in C. The Java classes of those commands have their help.
#pragma once

#include "text.h"

struct options {
  struct text devices;
  const char *output, *trace, *job_id, *socket, *url, *token_file, *simulate;
  bool json;
  bool is_local;    // A rank is placed on its own node, whatever ZESD_URL says.
  char **operands;  // Ends in NULL.
};

// Takes the words from the command's name on. Returns false for help and for wrong usage.
bool options_parse(char **words, struct options *options);
