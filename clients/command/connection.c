#include "connection.h"

#include <errno.h>
#include <pwd.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../common/sockets.h"
#include "environment.h"

#define SEND_MS 5000

static const char *url;
static struct text token;

static const char *socket_flag;
static struct sockets sockets;
static const char *connected_to = "";

static const char *read_token(const char *path) {
  static const char blanks[] = " \t\r\n\xc2\xa0";
  struct text file = {0};
  const char *fault = text_read_settings(&file, path, 1 << 20);
  if (fault != NULL) {
    return fault;
  }
  const char *word = file.bytes + strspn(file.bytes, blanks), *end = word;
  while (*end > ' ' && *end <= '~') {
    end++;
  }
  text_add(&token, word, end - word);
  fault = end[strspn(end, blanks)] ? format("the token file %s must hold one ASCII word", path)
          : token.size == 0        ? format("the token file %s is empty", path)
                                   : NULL;
  text_clear(&file);
  return fault;
}

const char *connection_configure(const struct options *options) {
  const char *token_file = options->token_file ?: variable("ZESD_TOKEN_FILE");
  url = options->url ?: options->socket || options->is_local ? NULL : variable("ZESD_URL");
  if (url != NULL) {
    return token_file != NULL ? read_token(token_file) : NULL;
  }
  connection_use_socket(options->socket);
  return NULL;
}

bool connection_uses_a_url(void) {
  return url != NULL;
}

void connection_use_socket(const char *path) {
  socket_flag = path;
}

char *connection_run_folder(void) {
  sockets_find(&sockets, socket_flag);
  const char *path = sockets.paths[0];
  return format("%.*s", (int)(basename(path) - path), path);
}

uid_t connection_daemons_user(void) {
  struct stat status;
  char *folder = format("%s.", connection_run_folder());
  if (stat(sockets.paths[0], &status) == 0 || stat(folder, &status) == 0) {
    return status.st_uid;
  }
  const struct passwd *packaged = getpwnam("zesd");
  return packaged != NULL ? packaged->pw_uid : 0;
}

static char *no_daemon_at(const char *places, bool is_closed_to_us) {
  return format("no daemon answers at %s; %s", places,
                is_closed_to_us ? "join the group that the daemon's --socket-group names"
                : access("/run/systemd/system", F_OK) == 0
                    ? "start one with systemctl start zesd or zesd serve, or pass --socket"
                    : "start one with zesd serve, or pass --socket");
}

// The places are looked for anew each time, since a daemon that starts makes its folder.
static char *connect_to_a_socket(struct connection *connection) {
  struct text tried = {0};
  bool is_closed_to_us = false;
  sockets_find(&sockets, socket_flag);
  for (int i = 0; i < sockets.count && connection->fd < 0; i++) {
    connected_to = sockets.paths[i];
    connection->fd = TEMP_FAILURE_RETRY(sockets_connect(connected_to, SEND_MS));
    is_closed_to_us |= errno == EACCES;
    text_printf(&tried, "%s%s (%m)", i ? " or " : "", connected_to);
  }
  char *failure = connection->fd < 0 ? no_daemon_at(tried.bytes, is_closed_to_us) : NULL;
  text_clear(&tried);
  return failure;
}

char *connection_open(struct connection *connection, const char *path, const struct text *body) {
  *connection = (struct connection){.fd = -1};
  if (url != NULL) {
    connection->fd = curl_start(&connection->curl, url, path, token.bytes, body);
    return connection->fd >= 0 ? NULL : format("cannot start curl: %m");
  }
  char *failure = connect_to_a_socket(connection);
  if (failure != NULL) {
    return failure;
  }
  // HTTP/1.0 has no chunks. If the daemon stops reading, its reply says why.
  struct text request = {0};
  text_printf(&request, "%s %s HTTP/1.0\r\nAccept: text/plain\r\n", body ? "POST" : "GET", path);
  if (body != NULL) {
    text_printf(&request, "Content-Length: %zu\r\n\r\n", body->size);
    text_add(&request, body->bytes, body->size);
  } else {
    text_printf(&request, "\r\n");
  }
  write_all(connection->fd, request.bytes, request.size);
  text_clear(&request);
  return NULL;
}

char *connection_failure(const struct connection *connection, const char *cause) {
  if (url != NULL) {
    char said[256] = "";
    bool has_said = pread(connection->curl.errors, said, sizeof said - 1, 0) > 0;
    said[strcspn(said, "\n")] = '\0';
    return format("no daemon answers at %s (%s); check the URL, and the daemon's --listen", url,
                  has_said ? said : cause);
  }
  char *place = format("%s (%s)", connected_to, cause), *failure = no_daemon_at(place, false);
  free(place);
  return failure;
}

void connection_close(struct connection *connection) {
  if (connection->curl.pid > 0) {
    kill(connection->curl.pid, SIGKILL);
    TEMP_FAILURE_RETRY(waitpid(connection->curl.pid, NULL, 0));
    close(connection->curl.errors);
  }
  if (connection->fd >= 0) {
    close(connection->fd);
  }
  *connection = (struct connection){.fd = -1};
}
