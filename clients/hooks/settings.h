// jobs.conf: lines of NAME=VALUE, which become variables. Nothing in them is evaluated.
#pragma once

struct settings {
  const char *fault;   // A wrong line that could bill the wrong cards, or NULL.
  const char *notice;  // Any other line that has no effect, or NULL.
};

// A file that does not exist has no settings.
struct settings settings_apply(void);
