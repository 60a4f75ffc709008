// What this process was started with.
#pragma once

// Replaces the environment with the one that the launcher's shell was given, which it sends in
// base64. A shell drops and adds variables, and a measured command must not notice.
void environment_restore(int fd);

// NULL if the variable is unset or empty.
const char *variable(const char *name);

const char *node_name(void);

const char *jobs_folder(void);
