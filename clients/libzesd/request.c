#include "request.h"

#include <errno.h>
#include <locale.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

static locale_t plain_locale;

static void make_plain_locale(void) {
  plain_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
}

// The program's own may have a decimal comma.
static locale_t plain(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, make_plain_locale);
  return plain_locale;
}

int fail(zesd_error *error, const char *pattern, ...) {
  if (error != NULL) {
    va_list values;
    va_start(values, pattern);
    vsnprintf(error->text, sizeof error->text, pattern, values);
    va_end(values);
  }
  return -1;
}

int64_t monotonic_nanos(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

bool start_quiet_thread(void *(*run)(void *)) {
  sigset_t all, before;
  pthread_t thread;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  bool started = pthread_create(&thread, NULL, run, NULL) == 0;
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  return started && pthread_detach(thread) == 0;
}

// Returns 0, with errno set, once the deadline has passed.
static int millis_until(int64_t deadline) {
  int64_t left = deadline - monotonic_nanos();
  errno = ETIMEDOUT;
  return left > 0 ? (int)((left + 999999) / 1000000) : 0;
}

// Returns -1, with errno set, if it cannot.
static int connect_to(const char *path, int64_t deadline) {
  for (int left; (left = millis_until(deadline));) {
    int fd = sockets_connect(path, left);
    if (fd >= 0 || (errno != EINTR && errno != EAGAIN)) {
      return fd;
    }
  }
  return -1;
}

// Returns the body, once all of it is there.
static char *whole_body(char *reply) {
  static const char key[] = "\r\nContent-Length:";
  char *body = strstr(reply, "\r\n\r\n"), *length = strstr(reply, key);
  return body && length && strlen(body + 4) >= strtoul(length + strlen(key), NULL, 10) ? body + 4
                                                                                       : NULL;
}

static char *receive(int fd, char *reply, size_t size, int64_t deadline) {
  size_t length = 0;
  for (int left; (left = millis_until(deadline));) {
    poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, left);
    ssize_t count = recv(fd, reply + length, size - 1 - length, MSG_DONTWAIT);
    if (count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN)) {
      errno = count == 0 ? EPROTO : errno;
      return NULL;
    }
    length += count > 0 ? count : 0;
    reply[length] = '\0';
    if (whole_body(reply) != NULL) {
      return whole_body(reply);
    }
  }
  return NULL;
}

// Closes the connection. Returns NULL, with errno set, unless there is a whole reply.
static char *exchange(int fd, const char *text, char *reply, size_t size, int64_t deadline) {
  ssize_t length = strlen(text);
  bool sent = TEMP_FAILURE_RETRY(send(fd, text, length, MSG_NOSIGNAL)) == length;
  char *body = sent ? receive(fd, reply, size, deadline) : NULL;
  int cause = errno;
  close(fd);
  errno = cause;
  return body;
}

static char *ask_the_first_that_listens(const struct sockets *sockets, const char *text,
                                        char *reply, size_t size, int64_t deadline,
                                        zesd_error *error) {
  zesd_error tried = {""};
  for (int i = 0, fd = -1; i < sockets->count && fd < 0; i++) {
    fd = connect_to(sockets->paths[i], deadline);
    char *body = fd < 0 ? NULL : exchange(fd, text, reply, size, deadline);
    if (body != NULL) {
      return body;
    }
    int cause = errno;
    zesd_error before = tried;
    fail(&tried, "%s%s%s (%s)", before.text, i ? " or " : "", sockets->paths[i],
         strerror_l(cause, plain()));
  }
  fail(error, "no daemon answers at %s", tried.text);
  return NULL;
}

int request(const struct subject *subject, const char *route, int timeout_ms, char *reply,
            size_t size, zesd_error *error) {
  if (strlen(subject->query) == sizeof subject->query - 1) {
    fail(error, "the name of the device or the field is too long");
    return BAD_REQUEST;
  }
  int64_t deadline = monotonic_nanos() + timeout_ms * INT64_C(1000000);
  char text[sizeof subject->query + 128];
  snprintf(text, sizeof text,
           "GET %.32s?%s HTTP/1.1\r\nHost: localhost\r\nAccept: text/plain\r\n\r\n", route,
           subject->query + 1);
  char *body = ask_the_first_that_listens(&subject->sockets, text, reply, size, deadline, error);
  if (body == NULL) {
    return NO_ANSWER;
  }
  int status = (int)strtol(reply + strcspn(reply, " "), NULL, 10);
  if (status != OK) {
    fail(error, "%.*s", (int)strcspn(body, "\n"), body);
  }
  memmove(reply, body, strlen(body) + 1);
  return status;
}

int request_numbers(struct subject *subject, const char *fields, int timeout_ms, double *values,
                    int count, zesd_error *error) {
  char reply[4096], *at = reply;
  subject_add(subject, "field", fields);
  int status = request(subject, "/v1/read", timeout_ms, reply, sizeof reply, error);
  for (int i = 0; status == OK && i < count; i++) {
    char *end;
    values[i] = strtod_l(at, &end, plain());
    if (end == at || *end != '\n' || (i == count - 1 && end[1] != '\0')) {
      fail(error, "%s is not a number", fields);
      return NOT_FOUND;
    }
    at = end + 1;
  }
  return status;
}
