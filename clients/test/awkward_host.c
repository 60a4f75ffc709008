// Linked into the C example, to put libzesd into a less friendly program.
#include <locale.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

__attribute__((constructor)) static void adopt_locale(void) {
  setlocale(LC_NUMERIC, "");
}

// With HANG_UP set, a write meets a closed connection, without a race against a real peer.
int connect(int fd, const struct sockaddr *address, socklen_t size) {
  int result = syscall(SYS_connect, fd, address, size);
  if (getenv("HANG_UP")) shutdown(fd, SHUT_WR);
  return result;
}
