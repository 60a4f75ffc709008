// Each returns its exit code, or WRONG_USAGE for Java to explain.
#pragma once

#include "options.h"

enum { WRONG_USAGE = -1 };

// How long to try for a daemon that has not been heard from, and may not exist.
#define UNSEEN_SECONDS 2

int run_command(const struct options *options);
int mark_command(const struct options *options);
int since_command(const struct options *options);
int table_command(const struct options *options);
int ps_command(const struct options *options);
// For the Java commands. It prints a private daemon's folder, or exits with 3 if another is named,
// installed or running. With a pid, and any node to simulate, it also joins or starts the daemon.
int private_command(char **words);
int listen_command(const char *path, char **probe);
int place_command(char **words);
int prolog_command(const struct options *options);
int epilog_command(const struct options *options);
int hook_settings_command(void);
