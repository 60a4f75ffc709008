// The words of a node file: comments, strings, numbers and addresses.
#pragma once

#include "node/node.h"

// These three change the text in place.
char *syntax_trim(char *text);
void syntax_strip_comment(char *line);
// Returns NULL, or what is wrong. Text that does not start with a quote is left alone.
const char *syntax_unquote(char *text);

// Ends text after its first word, and returns the rest.
char *syntax_split_word(char *text);

// Decimal, or hexadecimal after 0x.
bool syntax_integer(const char *text, int64_t *value);
bool syntax_real(const char *text, double *value);

// The position of text in a list such as "no|yes", or -1.
int syntax_choice(const char *text, const char *choices);

// PID:BYTES,PID:BYTES
bool syntax_processes(const char *text, struct processes *processes);

bool syntax_address(const char *text, struct address *address);
// ADDRESS@TILE:NUMBER
bool syntax_port(const char *text, struct port_id *port);
