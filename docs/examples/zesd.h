// Reads one number from zesd: call zesd_read. For C99 and C++ on Linux, from any thread.
// Under a strict -std=c99, define _POSIX_C_SOURCE as 200809L.
#ifndef ZESD_H
#define ZESD_H

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/un.h>
#include <time.h>
#include <unistd.h>

typedef struct {
  char text[256];
} zesd_error;

static inline int zesd_fail(zesd_error *error, const char *what, const char *why) {
  snprintf(error->text, sizeof error->text, "%.107s: %.146s", what, why);
  return -1;
}

static inline long long zesd_now_ms(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000LL + now.tv_nsec / 1000000;
}

// Returns the time that is left, or 0 with errno set.
static inline int zesd_left_ms(long long deadline) {
  long long left = deadline - zesd_now_ms();
  if (left > 0) return (int)left;
  errno = ETIMEDOUT;
  return 0;
}

static inline int zesd_connect(int fd, const char *path, long long deadline) {
  struct sockaddr_un address;
  if (strlen(path) >= sizeof address.sun_path) {
    errno = ENAMETOOLONG;
    return -1;
  }
  memset(&address, 0, sizeof address);
  address.sun_family = AF_UNIX;
  memcpy(address.sun_path, path, strlen(path));
  for (int left; (left = zesd_left_ms(deadline));) {
    // This also limits connect, which blocks while the daemon's backlog is full.
    struct timeval limit = {left / 1000, left % 1000 * 1000};
    if (setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &limit, sizeof limit) < 0) return -1;
    if (connect(fd, (struct sockaddr *)&address, sizeof address) == 0) return 0;
    if (errno != EINTR && errno != EAGAIN) return -1;
  }
  return -1;
}

// Reads until the daemon closes the connection or the buffer is full.
static inline int zesd_receive(int fd, char *reply, size_t size, long long deadline) {
  struct pollfd readable = {fd, POLLIN, 0};
  size_t length = 0;
  for (int left; (left = zesd_left_ms(deadline));) {
    poll(&readable, 1, left);
    ssize_t count = recv(fd, reply + length, size - 1 - length, MSG_DONTWAIT);
    if (count < 0 && errno != EINTR && errno != EAGAIN) return -1;
    if (count > 0) length += (size_t)count;
    reply[length] = '\0';
    if (count == 0 || length == size - 1) return 0;
  }
  return -1;
}

// Not strtod, which stops at the point in a locale that has a decimal comma. The line end shows
// that the number is whole.
static inline int zesd_parse(const char *text, double *value) {
  double digits = 0, divisor = *text == '-' ? -1 : 1;
  if (*text == '-') text++;
  if (*text < '0' || *text > '9') return -1;
  for (; *text >= '0' && *text <= '9'; text++) digits = digits * 10 + (*text - '0');
  if (*text == '.') {
    for (text++; *text >= '0' && *text <= '9'; text++) {
      digits = digits * 10 + (*text - '0');
      divisor *= 10;
    }
  }
  if (*text != '\n') return -1;
  *value = digits / divisor;
  return 0;
}

static inline int zesd_interpret(char *reply, const char *field, double *value, zesd_error *error) {
  static const char key[] = "\"detail\":\"";
  const char *body = strstr(reply, "\r\n\r\n");
  if (body && strncmp(reply + strcspn(reply, " "), " 200 ", 5) == 0 &&
      zesd_parse(body + 4, value) == 0) {
    return 0;
  }
  char *detail = strstr(reply, key);
  if (!detail) return zesd_fail(error, field, "the reply is not a number");
  detail += strlen(key);
  detail[strcspn(detail, "\"")] = '\0';
  return zesd_fail(error, "zesd", detail);
}

// Reads a field, such as "energy_joules", of a device, such as "0000:18:00.0", "0000:18:00.0@1" (a
// tile) or "/dev/dri/renderD128". Returns 0; or -1, with *value untouched and the cause in *error.
static inline int zesd_read(const char *device, const char *field, int timeout_ms, double *value,
                            zesd_error *error) {
  long long deadline = zesd_now_ms() + timeout_ms;
  const char *path = getenv("ZESD_SOCKET");
  if (!path || !*path) path = "/run/zesd/zesd.sock";
  if (strrchr(device, '/')) device = strrchr(device, '/') + 1;

  // In HTTP/1.0 a reply is never chunked, and ends with its connection.
  char request[256], reply[1024];
  int length = snprintf(request, sizeof request,
                        "GET /v1/devices/%s/telemetry/%s HTTP/1.0\r\nHost: localhost\r\n\r\n",
                        device, field);
  if (length >= (int)sizeof request || strpbrk(device, " \r\n?#") || strpbrk(field, " \r\n?#")) {
    return zesd_fail(error, "zesd_read", "not the name of a device and a field");
  }

  int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (fd < 0) return zesd_fail(error, path, strerror(errno));
  int answered = zesd_connect(fd, path, deadline) == 0 &&
                 send(fd, request, (size_t)length, MSG_NOSIGNAL) == length &&
                 zesd_receive(fd, reply, sizeof reply, deadline) == 0;
  int cause = errno;
  close(fd);
  return answered ? zesd_interpret(reply, field, value, error)
                  : zesd_fail(error, path, strerror(cause));
}

#endif
