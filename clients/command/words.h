// Lists of names, and Slurm's way of writing them.
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct words {
  char **items;
  size_t count;
};

void words_add(struct words *words, const char *word);

// Adds the names in a list such as "a[1-3,7], b". Returns false if it is malformed or huge.
bool words_expand(struct words *words, const char *list);

bool words_have(const struct words *words, const char *word);

// With commas.
char *words_join(const struct words *words);

// Takes the items, and ends them with NULL, as exec wants.
char **words_ended(struct words words);

void words_clear(struct words *words);
