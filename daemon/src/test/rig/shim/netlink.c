/* Generic netlink sockets and their controller, beneath the real libnl.
 *
 * Each socket is one end of a local pair, whose other end we write the replies to. So waiting,
 * peeking and truncation are the kernel's own, and no request leaves the process.
 */
#include "netlink.h"

#include <sys/socket.h>
#include <unistd.h>

enum { FABRIC_FAMILY = 0x40 };
static const char FABRIC_NAME[] = "iaf_ze";

/* By descriptor. */
static struct {
  bool open;
  int far_end;
  uint32_t port;
} sockets[MAX_FD];

static bool is_ours(int fd) {
  return fd >= 0 && fd < MAX_FD && sockets[fd].open;
}

static void deliver(int fd, const struct message *reply) {
  send(sockets[fd].far_end, reply, reply->header.nlmsg_len, MSG_DONTWAIT);
}

/* Lists or looks up families. The fabric's is the only one. Returns an errno, or zero. */
static int control(int fd, const struct message *request, bool dump) {
  const struct nlattr *name = attribute_find(request, CTRL_ATTR_FAMILY_NAME);
  if (message_command_of(request) != CTRL_CMD_GETFAMILY) {
    return EOPNOTSUPP;
  }
  bool wanted = dump || (name && strcmp((const char *)(name + 1), FABRIC_NAME) == 0);
  if (!wanted || !fabric_exists()) {
    return dump ? 0 : ENOENT;
  }
  struct message reply;
  message_start(&reply, request, GENL_ID_CTRL);
  reply.header.nlmsg_flags = dump ? NLM_F_MULTI : 0;
  message_command(&reply, CTRL_CMD_NEWFAMILY);
  attribute_put(&reply, CTRL_ATTR_FAMILY_NAME, FABRIC_NAME, sizeof FABRIC_NAME);
  number_put(&reply, CTRL_ATTR_FAMILY_ID, FABRIC_FAMILY, 2);
  number_put(&reply, CTRL_ATTR_VERSION, 1, 4);
  deliver(fd, &reply);
  return 0;
}

/* Delivers the answer, and then the end of a dump, an error or the acknowledgement. */
static void serve(int fd, const struct message *request) {
  struct message reply;
  bool dump = (request->header.nlmsg_flags & NLM_F_DUMP) == NLM_F_DUMP;
  int error = 0;
  if (request->header.nlmsg_type == GENL_ID_CTRL) {
    error = control(fd, request, dump);
  } else if (request->header.nlmsg_type == FABRIC_FAMILY) {
    message_start(&reply, request, FABRIC_FAMILY);
    fabric_answer(request, &reply);
    deliver(fd, &reply);
  } else {
    error = ENOENT;
  }
  if (dump && !error) {
    message_start(&reply, request, NLMSG_DONE);
    message_append(&reply, &error, sizeof error);
    deliver(fd, &reply);
  } else if (error || request->header.nlmsg_flags & NLM_F_ACK) {
    struct nlmsgerr outcome = {.error = -error, .msg = request->header};
    message_start(&reply, request, NLMSG_ERROR);
    message_append(&reply, &outcome, sizeof outcome);
    deliver(fd, &reply);
  }
}

static void give_address(uint32_t port, void *out, socklen_t *size) {
  struct sockaddr_nl address = {.nl_family = AF_NETLINK, .nl_pid = port};
  memcpy(out, &address, *size < sizeof address ? *size : sizeof address);
  *size = sizeof address;
}

int socket(int domain, int type, int protocol) {
  if (domain != AF_NETLINK || protocol != NETLINK_GENERIC || !tree_root()) {
    return NEXT(socket)(domain, type, protocol);
  }
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC | (type & SOCK_NONBLOCK), 0, ends) != 0) {
    return -1;
  }
  if (ends[0] >= MAX_FD) {
    NEXT(close)(ends[0]);
    NEXT(close)(ends[1]);
    return fail(EMFILE);
  }
  sockets[ends[0]].far_end = ends[1];
  sockets[ends[0]].port = 0;
  sockets[ends[0]].open = true;
  return ends[0];
}

int bind(int fd, __CONST_SOCKADDR_ARG address, socklen_t size) {
  if (!is_ours(fd)) {
    return NEXT(bind)(fd, address, size);
  }
  uint32_t asked = ((const struct sockaddr_nl *)address.__sockaddr__)->nl_pid;
  sockets[fd].port = asked ? asked : fresh_id();
  return 0;
}

int getsockname(int fd, __SOCKADDR_ARG out, socklen_t *size) {
  if (!is_ours(fd)) {
    return NEXT(getsockname)(fd, out, size);
  }
  give_address(sockets[fd].port, out.__sockaddr__, size);
  return 0;
}

/* As in the kernel, the request is served before the call returns. libnl sends it in one piece. */
ssize_t sendmsg(int fd, const struct msghdr *envelope, int flags) {
  if (!is_ours(fd)) {
    return NEXT(sendmsg)(fd, envelope, flags);
  }
  struct message request = {0};
  if (envelope->msg_iovlen != 1 || envelope->msg_iov->iov_len >= sizeof request) {
    return fail(EMSGSIZE);
  }
  size_t size = envelope->msg_iov->iov_len;
  memcpy(&request, envelope->msg_iov->iov_base, size);
  if (request.header.nlmsg_len > size) {
    return fail(EINVAL);
  }
  serve(fd, &request);
  return size;
}

/* Replies come from port 0, the kernel's. */
ssize_t recvmsg(int fd, struct msghdr *envelope, int flags) {
  socklen_t room = is_ours(fd) && envelope->msg_name ? envelope->msg_namelen : 0;
  ssize_t size = NEXT(recvmsg)(fd, envelope, flags);
  if (room && size >= 0) {
    envelope->msg_namelen = room;
    give_address(0, envelope->msg_name, &envelope->msg_namelen);
  }
  return size;
}

void netlink_forget(int fd) {
  if (is_ours(fd)) {
    sockets[fd].open = false;
    NEXT(close)(sockets[fd].far_end);
  }
}
