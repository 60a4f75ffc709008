// Prints the power of the process's own device, to the nearest 100 W, or why it cannot.
#include <zesd.h>

int main(void) {
  double watts;
  zesd_error error;
  if (zesd_read(NULL, "power_watts", 5000, &watts, &error) == 0) {
    printf("%d\n", (int)(watts + 50) / 100 * 100);
  } else {
    puts(error.text);
  }
}
