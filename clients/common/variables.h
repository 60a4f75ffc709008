#pragma once

// NULL if the variable is unset or empty.
const char *variable(const char *name);

const char *jobs_folder(void);
