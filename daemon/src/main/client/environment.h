// What this process was started with.
#pragma once

#include "text.h"

// Replaces the environment with the one that the launcher's shell was given, which it sends in
// base64. A shell drops and adds variables, and a measured command must not notice.
void environment_restore(int fd);

// NULL if the variable is unset or empty.
const char *variable(const char *name);

// Adds what the daemon needs to tell which GPUs this process can use.
void environment_add_parameters(struct text *query);

const char *node_name(void);

// Replaces %h with the node's name and %r with the rank.
char *expand_path(const char *pattern);
