#include "words.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "text.h"

#ifndef MAX_WORDS  // The fuzzer has no time for so many.
#define MAX_WORDS 1000000
#endif

void words_add(struct words *words, const char *word) {
  // The room doubles whenever the count reaches a power of two.
  if ((words->count & (words->count - 1)) == 0) {
    words->items = reallocate(words->items, (words->count ? 2 * words->count : 1) * sizeof(char *));
  }
  words->items[words->count++] = format("%s", word);
}

static bool expand_name(struct words *words, const char *name) {
  const char *open = strchr(name, '['), *close = strchr(name, ']');
  // Each range takes a level of the stack.
  if (strlen(name) > PATH_MAX) {
    return false;
  } else if (open == NULL || close < open) {
    words_add(words, name);
    return open == NULL && close == NULL && words->count < MAX_WORDS;
  }
  for (char *at = (char *)open; at != close;) {
    const char *digits = ++at;
    long first = strtol(digits, &at, 10), last = first;
    int width = at - digits;
    if (*at == '-' && isdigit((unsigned char)at[1])) {
      last = strtol(at + 1, &at, 10);
    }
    if (!isdigit((unsigned char)*digits) || last < first || last == LONG_MAX ||
        (*at != ',' && at != close)) {
      return false;
    }
    for (long number = first; number <= last; number++) {
      char *one = format("%.*s%0*ld%s", (int)(open - name), name, width, number, close + 1);
      bool expanded = expand_name(words, one);
      free(one);
      if (!expanded) {
        return false;
      }
    }
  }
  return true;
}

bool words_expand(struct words *words, const char *list) {
  struct text name = {0};
  bool in_range = false, sound = true;
  for (const char *at = list; sound && (at == list || at[-1]); at++) {
    in_range = *at == '[' || (in_range && *at != ']');
    if (*at == '\0' || (*at == ',' && !in_range)) {
      sound = name.size == 0 || expand_name(words, name.bytes);
      text_clear(&name);
    } else if (!isspace((unsigned char)*at)) {
      text_add(&name, at, 1);
    }
  }
  return sound;
}

bool words_have(const struct words *words, const char *word) {
  for (size_t i = 0; i < words->count; i++) {
    if (strcmp(words->items[i], word) == 0) {
      return true;
    }
  }
  return false;
}

char **words_ended(struct words words) {
  char **ended = reallocate(words.items, (words.count + 1) * sizeof *ended);
  ended[words.count] = NULL;
  return ended;
}

void words_clear(struct words *words) {
  while (words->count > 0) {
    free(words->items[--words->count]);
  }
  free(words->items);
  words->items = NULL;
}

char *words_join(const struct words *words) {
  struct text list = {0};
  text_add(&list, "", 0);
  for (size_t i = 0; i < words->count; i++) {
    text_printf(&list, "%s%s", i ? "," : "", words->items[i]);
  }
  return list.bytes;
}
