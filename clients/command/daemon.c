#include "daemon.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "connection.h"
#include "moment.h"

#define MAX_REPLY_BYTES (16 << 20)

// A request may wait this long for a sample, as long as the daemon shows that it is alive.
#define NEXT_SAMPLE_SECONDS 80
#define SILENCE_SECONDS 3
#define ALIVE_SECONDS 5

#define RESTART_SECONDS 10
#define DISCOVERY_SECONDS 30
#define PAUSE_SECONDS 0.2

static bool heard_from;

const char *body_of(const struct text *http, int *status) {
  const char *end = http->bytes ? strstr(http->bytes, "\r\n\r\n") : NULL;
  return end != NULL && sscanf(http->bytes, "HTTP/%*s %3d", status) == 1 ? end + 4 : NULL;
}

// Returns whether the other side has closed the connection before the deadline.
static bool receive(int fd, struct text *http, double deadline) {
  char chunk[16384];
  while (http->size < MAX_REPLY_BYTES && moment_now() < deadline) {
    int millis = (deadline - moment_now()) * 1e3;
    if (poll(&(struct pollfd){fd, POLLIN, 0}, 1, millis > 0 ? millis : 1) > 0) {
      ssize_t count = TEMP_FAILURE_RETRY(read(fd, chunk, sizeof chunk));
      if (count <= 0) {
        return true;
      }
      text_add(http, chunk, count);
    }
  }
  return http->size >= MAX_REPLY_BYTES;
}

static bool is_alive(void) {
  struct connection connection;
  struct text http = {0};
  char *failure = connection_open(&connection, "/healthz", NULL);
  // A daemon that has gone will close the other connection too.
  bool alive = failure != NULL || receive(connection.fd, &http, moment_now() + ALIVE_SECONDS);
  free(failure);
  text_clear(&http);
  connection_close(&connection);
  return alive;
}

static struct reply failure(int status, char *why) {
  return (struct reply){status, {why, strlen(why)}};
}

static struct reply parse(const struct connection *connection, const struct text *http) {
  struct reply reply = {0};
  const char *body = body_of(http, &reply.status);
  if (body == NULL) {
    const char *cause = http->size ? "the answer is not HTTP" : "the connection was closed";
    return failure(NO_ANSWER, connection_failure(connection, cause));
  }
  size_t size = http->bytes + http->size - body, announced = 0;
  const char *length = strcasestr(http->bytes, "\r\nContent-Length:");
  if (length != NULL && length < body && sscanf(length, "%*[^:]:%zu", &announced) == 1 &&
      size < announced) {
    return failure(NO_ANSWER, format("the daemon's reply was cut short after %zu of %zu bytes",
                                     size, announced));
  }
  heard_from = true;
  text_add(&reply.body, body, reply.status == OK ? size : strcspn(body, "\n"));
  return reply;
}

struct reply daemon_ask_once(const struct request *request) {
  struct text path = {0}, http = {0};
  text_printf(&path, "%s?%s", request->route, request->query ?: "");
  if (request->moment != NULL) {
    moment_add_parameters(&path, *request->moment);
  }
  struct connection connection;
  char *refused = connection_open(&connection, path.bytes, request->body);
  text_clear(&path);
  if (refused != NULL) {
    return failure(NO_ANSWER, refused);
  }
  double deadline = moment_now() + NEXT_SAMPLE_SECONDS;
  bool whole;
  do {
    whole = receive(connection.fd, &http, moment_now() + SILENCE_SECONDS);
  } while (!whole && moment_now() < deadline && is_alive());
  struct reply reply = whole || receive(connection.fd, &http, moment_now() + PAUSE_SECONDS)
                           ? parse(&connection, &http)
                           : failure(FROZEN, connection_failure(&connection, "it is silent"));
  text_clear(&http);
  connection_close(&connection);
  return reply;
}

bool is_away(const struct reply *reply) {
  return reply->status == NO_ANSWER || reply->status == FROZEN || reply->status == STARTING;
}

struct reply daemon_ask(const struct request *request, double patience_seconds) {
  struct reply reply = daemon_ask_once(request);
  double first_failure = moment_now();
  while (is_away(&reply) && reply.status != FROZEN) {
    double patience = reply.status == STARTING ? DISCOVERY_SECONDS
                      : heard_from             ? RESTART_SECONDS
                                               : 0;
    if (moment_now() - first_failure >
        (patience > patience_seconds ? patience : patience_seconds)) {
      break;
    }
    text_clear(&reply.body);
    pause_for(PAUSE_SECONDS);
    reply = daemon_ask_once(request);
  }
  return reply;
}
