/* The Xe Link kernel driver's netlink family, answered from the tree's /fabric folder.
 *
 * /fabric/N/T/P describes port P of tile T of card N. Only queries are emulated.
 */
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

#include "netlink.h"

/* The numbers of the kernel's interface, iaf_netlink.h. */
enum command {
  LIST_DEVICES = 1,
  DEVICE_PROPERTIES = 14,
  TILE_PROPERTIES = 15,
  PORT_STATUS = 16,
  PORT_PROPERTIES = 18,
  PORT_TRAFFIC = 19,
  TRAFFIC_OF_PORTS = 20,
};
enum attribute {
  MESSAGE_TYPE = 1,
  CONTEXT = 2,
  RESULT = 3,
  FABRIC_ID = 4,
  TILE = 5,
  DEVICE = 8,
  TILE_COUNT = 13,
  GUID = 17,
  PORT = 24,
  PORT_NUMBER = 25,
  PORT_TYPE = 26,
  HEALTH = 31,
  LOST_LANES = 33,
  LINK_DOWN = 38,
  PEER_GUID = 47,
  PEER_PORT = 49,
  LANES_ENABLED = 60,
  LANES_ACTIVE = 61,
  RATE_ACTIVE = 72,
  BYTES_SENT = 74,
  BYTES_RECEIVED = 75,
  RATE_MAX = 76,
  TRAFFIC_OF_PORT = 85,
};
enum result { SUCCESS = 0, FAILURE = 1, NO_SUCH_DEVICE = 9, NO_SUCH_PORT = 11 };
enum { RESPONSE = 1, FIXED_PORT = 2, FAILED = 1, DEGRADED = 2 };

enum { FIRST_FABRIC_ID = 0x10000, MAX_CARDS = 8, TILES = 2, MAX_PORTS = 8, MAX_LANES = 4 };
#define LANE_BITS_PER_SECOND 53125000000ull

/* A query about a port takes this long. The figure is a guess: it stands for the round trip to the
 * fabric's firmware, and makes a caller's collisions independent of the number of cores. */
enum { PORT_QUERY_MICROSECONDS = 200 };

static bool card_exists(unsigned card) {
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/fabric/%u", tree_root(), card);
  return access(path, F_OK) == 0;
}

bool fabric_exists(void) {
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/fabric", tree_root());
  return access(path, F_OK) == 0;
}

static bool port_read(unsigned card, unsigned tile, unsigned number, struct card *port) {
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/fabric/%u/%u/%u", tree_root(), card, tile, number);
  return card_load(path, port);
}

static uint64_t guid_of(unsigned card, unsigned tile) {
  return 0x8086000000000000ull | card << 8 | tile;
}

/* One bit, whose position is the count. */
static int lane_mask(int lanes) {
  return lanes ? 1 << (lanes - 1) : 0;
}

static void list_devices(struct message *reply) {
  for (unsigned card = 0; card < MAX_CARDS; card++) {
    if (card_exists(card)) {
      struct nlattr *nest = nest_start(reply, DEVICE);
      number_put(reply, FABRIC_ID, FIRST_FABRIC_ID + card, 4);
      nest_end(reply, nest);
    }
  }
}

static void describe_tile(struct message *reply, unsigned card, unsigned tile) {
  struct card port;
  number_put(reply, GUID, guid_of(card, tile), 8);
  for (unsigned number = 1; number <= MAX_PORTS; number++) {
    if (port_read(card, tile, number, &port)) {
      struct nlattr *nest = nest_start(reply, PORT);
      number_put(reply, PORT_NUMBER, number, 1);
      number_put(reply, PORT_TYPE, FIXED_PORT, 1);
      nest_end(reply, nest);
    }
  }
}

static void port_status(struct message *reply, const struct card *port) {
  int health = card_value(port, "health");
  struct nlattr *nest = nest_start(reply, PORT);
  number_put(reply, HEALTH, health, 1);
  number_put(reply, LINK_DOWN, health == FAILED, 1);
  number_put(reply, LOST_LANES, health == DEGRADED, 1);
  nest_end(reply, nest);
}

static void port_properties(struct message *reply, const struct card *port) {
  int lanes = card_value(port, "lanes"), peer_port = card_value(port, "peer_port");
  uint64_t peer = guid_of(card_value(port, "peer_card"), card_value(port, "peer_tile"));
  struct nlattr *nest = nest_start(reply, PORT);
  number_put(reply, PEER_GUID, peer_port ? peer : 0, 8);
  number_put(reply, PEER_PORT, peer_port, 1);
  number_put(reply, LANES_ENABLED, lane_mask(MAX_LANES), 1);
  number_put(reply, LANES_ACTIVE, lane_mask(lanes), 1);
  number_put(reply, RATE_MAX, LANE_BITS_PER_SECOND, 8);
  number_put(reply, RATE_ACTIVE, lanes ? LANE_BITS_PER_SECOND : 0, 8);
  nest_end(reply, nest);
}

/* A port that has a peer carries 1 GB/s each way. */
static void port_traffic(struct message *reply, const struct card *port) {
  uint64_t bytes = card_value(port, "peer_port") ? now_nanos() : 0;
  number_put(reply, BYTES_SENT, bytes, 8);
  number_put(reply, BYTES_RECEIVED, bytes, 8);
}

/* Each port still takes its time. */
static enum result traffic_of_ports(const struct message *request, struct message *reply) {
  for (const struct nlattr *at = NULL; (at = attribute_after(request, at, PORT));) {
    struct message named;
    struct card port;
    nest_open(&named, at);
    uint64_t id = number_get(&named, FABRIC_ID), tile = number_get(&named, TILE);
    uint64_t number = number_get(&named, PORT_NUMBER);
    if (!port_read(id - FIRST_FABRIC_ID, tile, number, &port)) {
      return NO_SUCH_PORT;
    }
    usleep(PORT_QUERY_MICROSECONDS);
    struct nlattr *nest = nest_start(reply, TRAFFIC_OF_PORT);
    number_put(reply, FABRIC_ID, id, 4);
    number_put(reply, TILE, tile, 1);
    number_put(reply, PORT_NUMBER, number, 1);
    port_traffic(reply, &port);
    nest_end(reply, nest);
  }
  return SUCCESS;
}

static enum result answer(const struct message *request, struct message *reply) {
  enum command command = message_command_of(request);
  unsigned card = number_get(request, FABRIC_ID) - FIRST_FABRIC_ID;
  unsigned tile = number_get(request, TILE);
  void (*about_port)(struct message *, const struct card *);
  switch (command) {
    case LIST_DEVICES:
      list_devices(reply);
      return SUCCESS;
    case DEVICE_PROPERTIES:
      number_put(reply, TILE_COUNT, TILES, 1);
      return card_exists(card) ? SUCCESS : NO_SUCH_DEVICE;
    case TILE_PROPERTIES:
      describe_tile(reply, card, tile);
      return card_exists(card) ? SUCCESS : NO_SUCH_DEVICE;
    case TRAFFIC_OF_PORTS:
      return traffic_of_ports(request, reply);
    case PORT_STATUS:
      about_port = port_status;
      break;
    case PORT_PROPERTIES:
      about_port = port_properties;
      break;
    case PORT_TRAFFIC:
      about_port = port_traffic;
      break;
    default:
      return FAILURE;
  }
  struct card port;
  if (!port_read(card, tile, number_get(request, PORT_NUMBER), &port)) {
    return NO_SUCH_PORT;
  }
  usleep(PORT_QUERY_MICROSECONDS);
  about_port(reply, &port);
  return SUCCESS;
}

void fabric_answer(const struct message *request, struct message *reply) {
  char label[LABEL_SIZE];
  message_command(reply, message_command_of(request));
  number_put(reply, MESSAGE_TYPE, RESPONSE, 1);
  number_put(reply, CONTEXT, number_get(request, CONTEXT), 8);
  enum result result = answer(request, reply);
  number_put(reply, RESULT, result, 1);
  snprintf(label, sizeof label, "%d%s", message_command_of(request), result ? "(refused)" : "");
  trace("iaf_ze", label, false);
}
