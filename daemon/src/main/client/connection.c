#include "connection.h"

#include <errno.h>
#include <pwd.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#include "curl.h"
#include "environment.h"

#define SEND_SECONDS 5

static const char *url;
static struct text token;

// The sockets to try, in order, and the last that was.
static const char *sockets[3], *tried;

// Anyone can make a folder with our name in /tmp.
static const char *socket_of_this_user(void) {
  const char *runtime = variable("XDG_RUNTIME_DIR");
  char *folder = runtime != NULL && *runtime == '/' && access(runtime, W_OK) == 0
                     ? format("%s/zesd", runtime)
                     : format("/tmp/zesd-%u", getuid());
  struct stat status;
  bool ours = getuid() != 0 && lstat(folder, &status) == 0 && status.st_uid == getuid();
  return ours ? format("%s/zesd.sock", folder) : NULL;
}

// A token is printable ASCII, so this drops a byte-order mark, UTF-16's zeros and line ends.
static const char *read_token(const char *path) {
  struct text file = {0};
  if (!text_read_file(&file, path, 1 << 20)) {
    return format("cannot read %s: %m", path);
  }
  for (size_t i = 0; i < file.size; i++) {
    if (file.bytes[i] > ' ' && file.bytes[i] <= '~') {
      text_add(&token, file.bytes + i, 1);
    }
  }
  text_clear(&file);
  return token.size ? NULL : format("the token file %s is empty", path);
}

const char *connection_configure(const struct options *options) {
  const char *token_file = options->token_file ?: variable("ZESD_TOKEN_FILE");
  url = options->url ?: options->socket ? NULL : variable("ZESD_URL");
  if (url != NULL) {
    return token_file != NULL ? read_token(token_file) : NULL;
  }
  connection_use_socket(options->socket);
  return NULL;
}

void connection_use_socket(const char *path) {
  sockets[0] = path ?: variable("ZESD_SOCKET");
  if (sockets[0] == NULL && variable("ZESD_RUN_DIR") != NULL) {
    sockets[0] = format("%s/zesd.sock", variable("ZESD_RUN_DIR"));
  } else if (sockets[0] == NULL) {
    sockets[0] = socket_of_this_user();
    sockets[sockets[0] != NULL] = "/run/zesd/zesd.sock";
  }
}

uid_t connection_daemons_user(void) {
  struct stat status;
  const char *path = sockets[0] ?: "/run/zesd/zesd.sock";
  if (stat(path, &status) == 0 ||
      stat(format("%.*s.", (int)(basename(path) - path), path), &status) == 0) {
    return status.st_uid;
  }
  const struct passwd *packaged = getpwnam("zesd");
  return packaged != NULL ? packaged->pw_uid : 0;
}

static int connect_to(const char *path) {
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  if (strlen(path) >= sizeof address.sun_path) {
    errno = ENAMETOOLONG;
    return -1;
  }
  strcpy(address.sun_path, path);
  int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  struct timeval limit = {.tv_sec = SEND_SECONDS};
  if (fd < 0 || setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &limit, sizeof limit) != 0 ||
      TEMP_FAILURE_RETRY(connect(fd, (struct sockaddr *)&address, sizeof address)) != 0) {
    int cause = errno;
    close(fd);
    errno = cause;
    return -1;
  }
  return fd;
}

char *connection_open(struct connection *connection, const char *path, const struct text *body) {
  *connection = (struct connection){.fd = -1};
  if (url != NULL) {
    return curl_start(connection, url, path, token.bytes, body) ? NULL
                                                                : format("cannot start curl: %m");
  }
  for (const char **each = sockets; *each != NULL && connection->fd < 0; each++) {
    connection->fd = connect_to(tried = *each);
  }
  if (connection->fd < 0) {
    return connection_failure(connection, strerror(errno));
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
    bool has_said = pread(connection->curl_errors, said, sizeof said - 1, 0) > 0;
    said[strcspn(said, "\n")] = '\0';
    return format("no daemon answers at %s (%s); check the URL, and the daemon's --listen", url,
                  has_said ? said : cause);
  }
  return format("no daemon answers at %s (%s); %s", tried, cause,
                access(tried, F_OK) == 0 && access(tried, W_OK) != 0
                    ? "join the group that the daemon's --socket-group names"
                    : "start one with systemctl start zesd or zesd serve, or pass --socket");
}

void connection_close(struct connection *connection) {
  if (connection->curl > 0) {
    kill(connection->curl, SIGKILL);
    TEMP_FAILURE_RETRY(waitpid(connection->curl, NULL, 0));
    close(connection->curl_errors);
  }
  if (connection->fd >= 0) {
    close(connection->fd);
  }
  *connection = (struct connection){.fd = -1};
}
