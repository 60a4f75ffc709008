#include "node/syntax.h"

#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r\n"
#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "abcdefABCDEF"

char *syntax_trim(char *text) {
  text += strspn(text, BLANKS);
  size_t length = strlen(text);
  while (length > 0 && strchr(BLANKS, text[length - 1])) text[--length] = '\0';
  return text;
}

void syntax_strip_comment(char *line) {
  bool quoted = false;
  char last = '\0';  // the last character that is not blank
  for (char *c = line; *c; c++) {
    if (quoted && *c == '\\' && c[1]) {
      c++;
    } else if (*c == '"') {
      quoted = !quoted && last == '=';
    } else if (!quoted && *c == '#' && (c == line || strchr(BLANKS, c[-1]))) {
      *c = '\0';
      return;
    }
    if (!strchr(BLANKS, *c)) last = *c;
  }
}

const char *syntax_unquote(char *text) {
  if (*text != '"') return NULL;
  const char *in = text + 1;
  while (*in != '"') {
    if (!*in) return "the closing quote is missing";
    char c = *in++;
    if (c == '\\') {
      c = *in++;
      if (c == 'x' && strspn(in, HEX_DIGITS) >= 2) {
        c = (char)strtol((char[]){in[0], in[1], '\0'}, NULL, 16);
        if (!c) return "a value cannot hold \\x00";
        in += 2;
      } else if (c == 'n' || c == 't') {
        c = c == 'n' ? '\n' : '\t';
      } else if (c != '"' && c != '\\') {
        return "unknown escape; use \\xNN, \\n, \\t, \\\" or \\\\";
      }
    }
    *text++ = c;
  }
  *text = '\0';
  return in[1] ? "text follows the closing quote" : NULL;
}

char *syntax_split_word(char *text) {
  char *rest = text + strcspn(text, BLANKS);
  if (*rest) *rest++ = '\0';
  return syntax_trim(rest);
}

// Takes up to max_digits digits and the character after them, which must be `end`.
static bool take(const char **text, int base, size_t max_digits, char end, int64_t *value) {
  size_t digits = strspn(*text, base == 16 ? HEX_DIGITS : DIGITS);
  if (digits == 0 || digits > max_digits || (*text)[digits] != end) return false;
  *value = strtoll(*text, NULL, base);
  *text += digits + 1;
  return true;
}

bool syntax_integer(const char *text, int64_t *value) {
  if (strncmp(text, "0x", 2) != 0) return take(&text, 10, 18, '\0', value);
  text += 2;
  return take(&text, 16, 15, '\0', value);
}

// Not strtod: a JVM sets the process's locale, whose decimal mark may be a comma.
bool syntax_real(const char *text, double *value) {
  int64_t whole, fraction = 0;
  double scale = 1;
  if (take(&text, 10, 18, '.', &whole)) {
    for (const char *digit = text; *digit; digit++) scale *= 10;
    if (!take(&text, 10, 18, '\0', &fraction)) return false;
  } else if (!take(&text, 10, 18, '\0', &whole)) {
    return false;
  }
  *value = (double)whole + (double)fraction / scale;
  return true;
}

int syntax_choice(const char *text, const char *choices) {
  for (int position = 0;; position++) {
    size_t length = strcspn(choices, "|");
    if (strlen(text) == length && strncmp(text, choices, length) == 0) return position;
    if (!choices[length]) return -1;
    choices += length + 1;
  }
}

bool syntax_processes(const char *text, struct processes *processes) {
  for (processes->count = 0; processes->count < MAX_PROCESSES;) {
    struct process *process = &processes->list[processes->count++];
    if (!take(&text, 10, 9, ':', &process->id)) return false;
    process->percent = 0;
    int64_t *last = take(&text, 10, 18, ':', &process->bytes) ? &process->percent : &process->bytes;
    bool is_last = take(&text, 10, 18, '\0', last);
    if ((!is_last && !take(&text, 10, 18, ',', last)) || process->percent > 100) return false;
    if (is_last) return true;
    text += strspn(text, BLANKS);
  }
  return false;
}

static bool take_address(const char **text, char end, struct address *address) {
  int64_t domain, bus, device, function;
  if (!take(text, 16, 8, ':', &domain) || !take(text, 16, 2, ':', &bus) ||
      !take(text, 16, 2, '.', &device) || !take(text, 16, 1, end, &function)) {
    return false;
  }
  *address = (struct address){domain, bus, device, function};
  return device <= 0x1f && function <= 7;
}

bool syntax_address(const char *text, struct address *address) {
  return take_address(&text, '\0', address);
}

bool syntax_port(const char *text, struct port_id *port) {
  int64_t tile, number;
  if (!take_address(&text, '@', &port->card) || !take(&text, 10, 3, ':', &tile) ||
      !take(&text, 10, 3, '\0', &number)) {
    return false;
  }
  port->tile = (int)tile;
  port->index = (int)number - 1;
  return true;
}
