// Linked into the C example with -Wl,--wrap=connect, to put zesd.h into a less friendly program.
#include <locale.h>
#include <stdlib.h>
#include <sys/socket.h>

int __real_connect(int fd, const struct sockaddr *address, socklen_t size);

__attribute__((constructor)) static void adopt_locale(void) {
  setlocale(LC_NUMERIC, "");
}

// With HANG_UP set, a write meets a closed connection, without a race against a real peer.
int __wrap_connect(int fd, const struct sockaddr *address, socklen_t size) {
  int result = __real_connect(fd, address, size);
  if (getenv("HANG_UP")) shutdown(fd, SHUT_WR);
  return result;
}
