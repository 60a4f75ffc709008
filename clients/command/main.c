// zesd-client ENVIRONMENT_FD COMMAND...: the commands that start no JVM. bin/zesd starts it.
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "commands.h"
#include "environment.h"

static const struct {
  const char *name;
  int (*carry_out)(const struct options *);
} COMMANDS[] = {{"run", run_command},      {"mark", mark_command}, {"since", since_command},
                {"table", table_command},  {"ps", ps_command},     {"prolog", prolog_command},
                {"epilog", epilog_command}};

// Java has the help, and the words for wrong usage.
static int explain(char **words) {
  words += strcmp(words[1], "table") == 0;  // That name is the launcher's, for no command.
  words[0] = launcher_path();
  setenv("ZESD_EXPLAIN", "1", true);
  execv(words[0], words);
  say("cannot run %s: %m", words[0]);
  return 1;
}

// Our own files must not become the stdin or stderr that the caller has closed.
static void fill_standard_streams(void) {
  int fd;
  while ((fd = open("/dev/null", O_RDONLY | O_CLOEXEC)) >= 0 && fd <= STDERR_FILENO) {
  }
  close(fd);
}

int main(int count, char **words) {
  if (count < 3) {
    say("this program is started by the zesd command");
    return 2;
  }
  if (strcmp(words[1], "-") != 0) {
    environment_restore(atoi(words[1]));
  }
  fill_standard_streams();
  if (strcmp(words[2], "place") == 0) {
    return place_command(words + 3);
  } else if (strcmp(words[2], "listen") == 0 && count > 4) {
    return listen_command(words[3], words + 4);
  } else if (strcmp(words[2], "private") == 0) {
    return private_command(words + 3);
  } else if (strcmp(words[2], "hook-settings") == 0) {
    return hook_settings_command();
  }
  struct options options = {0};
  int code = WRONG_USAGE;
  for (size_t i = 0; i < sizeof COMMANDS / sizeof *COMMANDS; i++) {
    if (strcmp(words[2], COMMANDS[i].name) == 0 && options_parse(words + 2, &options)) {
      code = COMMANDS[i].carry_out(&options);
    }
  }
  return code == WRONG_USAGE ? explain(words + 1) : code;
}
