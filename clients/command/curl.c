#include "curl.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

// A file that curl inherits, since any user can read a command line.
static char *as_file(const char *bytes, size_t size) {
  int fd = memfd_create("zesd", 0);
  write_all(fd, bytes, size);
  return format("@/proc/self/fd/%d", fd);
}

static void become_curl(const char *url, const char *path, const char *token,
                        const struct text *body) {
  char *headers =
      format("Accept: text/plain\n%s%s\n", token ? "Authorization: Bearer " : "", token ?: "");
  int base = strlen(url);
  while (base > 0 && url[base - 1] == '/') {
    base--;
  }
  execlp("curl", "curl", "-q", "-sSiN", "--http1.0", "--globoff", "--noproxy", "*", "--proto",
         "=http,https", "--header", as_file(headers, strlen(headers)), "--url",
         format("%.*s%s", base, url, path), body ? "--data-binary" : NULL,
         body ? as_file(body->bytes, body->size) : NULL, NULL);
  dprintf(STDERR_FILENO, "curl is needed for a URL: %m\n");
  _exit(1);
}

int curl_start(struct curl *curl, const char *url, const char *path, const char *token,
               const struct text *body) {
  int reply[2];
  if (pipe2(reply, O_CLOEXEC) != 0) {
    return -1;
  }
  int errors = memfd_create("curl", MFD_CLOEXEC);
  pid_t pid = fork();
  if (pid == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(reply[1], STDOUT_FILENO);
    dup2(errors, STDERR_FILENO);
    become_curl(url, path, token, body);
  }
  close(reply[1]);
  if (pid < 0) {
    close(reply[0]);
    close(errors);
    return -1;
  }
  *curl = (struct curl){pid, errors};
  return reply[0];
}
