// Prints a field as libzesd reads it, or why it cannot.
#include <zesd.h>

int main(void) {
  char text[64];
  zesd_error error;
  puts(zesd_read_text("ze0", "any", 5000, text, sizeof text, &error) == 0 ? text : error.text);
}
