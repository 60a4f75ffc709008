// The file of a report or a trace, which other ranks may have been given too.
#pragma once

#include "text.h"

// Replaces %h with the node's name and %r with the rank.
char *output_expand(const char *pattern);

// Returns the path to write to, and holds it until the process ends. That is the expanded pattern,
// or a numbered path beside it if another rank has that.
char *output_claim(const char *pattern);

// Names the numbered files beside the path that no rank of this launch has written.
void output_warn_of_leftovers(const char *path);

// Whether the path is a pipe, a terminal or the like, which can be written only once.
bool output_is_stream(const char *path);

// Opens it for writing, and empties it. Returns -1, with errno set, on failure.
int output_open(const char *path);

// Says why, and returns false, if it cannot write.
bool output_write(const char *path, const struct text *text);
