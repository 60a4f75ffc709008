#include "options.h"

#include <string.h>

#define EVERY_COMMAND "run mark since table ps"

// Returns NULL if the command has no such flag.
static const char **field_of(struct options *options, const char *command, const char *flag,
                             size_t length, const char **device) {
  const struct {
    const char *name, *commands, **field;
  } flags[] = {
      {"--device", "run mark", device},
      {"--output", "run mark since", &options->output},
      {"--trace", "run", &options->trace},
      {"--job-id", "since", &options->job_id},
      {"--socket", EVERY_COMMAND, &options->socket},
      {"--url", EVERY_COMMAND, &options->url},
      {"--token-file", EVERY_COMMAND, &options->token_file},
      {"--simulate", EVERY_COMMAND, &options->simulate},
  };
  for (size_t i = 0; i < sizeof flags / sizeof *flags; i++) {
    if (strlen(flags[i].name) == length && strncmp(flags[i].name, flag, length) == 0 &&
        strstr(flags[i].commands, command) != NULL) {
      return flags[i].field;
    }
  }
  return NULL;
}

bool options_parse(char **words, struct options *options) {
  const char *command = *words++;
  struct text operands = {0};
  bool flags_ended = false;
  for (; *words != NULL; words++) {
    if (flags_ended || **words != '-') {
      text_add(&operands, (char *)words, sizeof *words);
      flags_ended |= strcmp(command, "run") == 0;
    } else if (strcmp(*words, "--") == 0) {
      flags_ended = true;
    } else if (strcmp(*words, "--json") == 0) {
      options->json = true;
    } else {
      size_t length = strcspn(*words, "=");
      const char *device = NULL, **field = field_of(options, command, *words, length, &device);
      const char *value = (*words)[length] ? *words + length + 1 : *++words;
      if (field == NULL || value == NULL || !*value ||
          (value == *words && strncmp(value, "--", 2) == 0)) {
        return false;
      }
      *field = value;
      if (device != NULL) {
        text_printf(&options->devices, "%s%s", options->devices.size ? "," : "", device);
      }
    }
  }
  text_add(&operands, (char *)words, sizeof *words);
  options->operands = (char **)operands.bytes;
  return options->simulate == NULL || (options->socket == NULL && options->url == NULL);
}
