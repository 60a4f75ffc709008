// What this process was started with.
#pragma once

#include "../common/variables.h"

// Replaces the environment with the one that the launcher's shell was given, which it sends in
// base64. A shell drops and adds variables, and a measured command must not notice.
void environment_restore(int fd);

const char *node_name(void);
// bin/zesd of the installation that this program belongs to.
char *launcher_path(void);
