// Reads node files: sections, includes, links and faults.
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "node/keys.h"
#include "node/node.h"
#include "node/syntax.h"

#define MAX_FILE_BYTES (1 << 20)
#define BOM "\xef\xbb\xbf"

enum section { SECTION_TOP, SECTION_DEVICE, SECTION_LINKS, SECTION_PORT, SECTION_FAULTS };

struct parser {
  struct node *node;
  const char *builtin_dir;
  char *error;
  struct location at;
  enum section section;
  int first_device, end_device;  // the devices that a [device] section sets
  struct port *port;             // the port that a [port] section sets
  // A later line may settle a conflict between keys, so it is reported only at the end.
  struct location conflict_since[MAX_DEVICES];
  struct location virtual_since[MAX_DEVICES];
};

static bool parse_file(struct parser *p, const char *path);

__attribute__((format(printf, 2, 3))) static bool fail(struct parser *p, const char *format, ...) {
  int used = p->at.file ? snprintf(p->error, ERROR_SIZE, "%s:%d: ", p->at.file, p->at.line) : 0;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(p->error + used, ERROR_SIZE - used, format, arguments);
  va_end(arguments);
  return false;
}

static struct device *declared_device(struct parser *p, const char *text) {
  char id[ID_SIZE] = NPU_ID;
  struct address address;
  bool is_card = syntax_address(text, &address);
  if (is_card) address_format(address, id);
  struct device *device = is_card || strcmp(text, NPU_ID) == 0 ? node_device(p->node, id) : NULL;
  if (!device) fail(p, "no device '%.60s' has been declared", text);
  return device;
}

static struct port *declared_port(struct parser *p, const char *text, struct port_id *id) {
  if (!syntax_port(text, id)) {
    fail(p, "'%.60s' is not a port such as 0000:18:00.0@0:1", text);
    return NULL;
  }
  char card[ID_SIZE];
  address_format(id->card, card);
  struct device *device = declared_device(p, card);
  if (!device) return NULL;
  if (id->tile >= device_parts(device) || id->index < 0 || id->index >= device->ports_per_tile) {
    fail(p, "no port %s: see the card's tiles and ports_per_tile; ports count from 1", text);
    return NULL;
  }
  return node_port(p->node, *id);
}

static bool open_device(struct parser *p, const char *name) {
  struct node *node = p->node;
  if (strcmp(name, "*") == 0) {
    p->first_device = 0;
    p->end_device = node->device_count;
    return true;
  }
  struct address address;
  bool npu = strcmp(name, NPU_ID) == 0;
  if (!npu && !syntax_address(name, &address)) {
    return fail(p, "'%.60s' is not npu, * or a PCI address such as 0000:18:00.0", name);
  }
  struct device fresh = device_with_defaults(npu ? NULL : &address);
  struct device *device = node_device(node, fresh.id);
  if (!device) {
    int cards = node->device_count - (node_device(node, NPU_ID) ? 1 : 0);
    if (!npu && cards == MAX_CARDS) return fail(p, "more than %d cards", MAX_CARDS);
    device = &node->devices[node->device_count++];
    *device = fresh;
  }
  p->first_device = (int)(device - node->devices);
  p->end_device = p->first_device + 1;
  return true;
}

static bool open_section(struct parser *p, char *line) {
  char *last = line + strlen(line) - 1;
  if (*last != ']') return fail(p, "a section's heading must end with ]");
  *last = '\0';
  char *name = syntax_trim(line + 1);
  char *argument = syntax_split_word(name);
  p->section = SECTION_DEVICE + syntax_choice(name, "device|links|port|faults");
  struct port_id id;
  switch (p->section) {
    case SECTION_DEVICE:
      return open_device(p, argument);
    case SECTION_PORT:
      p->port = declared_port(p, argument, &id);
      return p->port != NULL;
    case SECTION_LINKS:
    case SECTION_FAULTS:
      return !*argument || fail(p, "[%s] takes no argument", name);
    default:
      return fail(p, "unknown section '%.60s'; use device, links, port or faults", name);
  }
}

static bool set_top(struct parser *p, const char *key, const char *value) {
  char dir[PATH_MAX];
  path_parent(p->at.file, dir);
  if (syntax_choice(key, "include|host|trace|core_order") < 0) {
    return fail(
        p, "unknown key '%.60s'; before any section, use include, host, trace or core_order", key);
  }
  if (strcmp(key, "include") == 0) {
    char path[PATH_MAX];
    if (!node_locate(value, p->builtin_dir, dir, path)) return fail(p, "the path is too long");
    return parse_file(p, path);
  }
  if (strcmp(key, "core_order") == 0) {
    int order = syntax_choice(value, "address|reversed");
    p->node->core_order_reversed = order == 1;
    return order >= 0 || fail(p, "core_order must be address|reversed, not '%.60s'", value);
  }
  char *path = p->node->trace;
  if (strcmp(key, "host") == 0) {
    path = p->node->host;
    p->node->host_location = p->at;
  }
  *path = '\0';
  return strcmp(value, "none") == 0 || path_join(dir, value, path) ||
         fail(p, "the path is too long");
}

static bool set_device(struct parser *p, const char *key, const char *value) {
  char cause[256];
  // Checked on a spare device first, because [device *] may match none.
  struct device spare = device_with_defaults(NULL);
  if (!device_set(&spare, key, value, cause, sizeof cause)) return fail(p, "%s", cause);
  for (int i = p->first_device; i < p->end_device; i++) {
    struct device *device = &p->node->devices[i];
    const char *before = device_conflict(device);
    device_set(device, key, value, cause, sizeof cause);
    if (device_conflict(device) != before) p->conflict_since[i] = p->at;
    if (strcmp(key, "physical_function") == 0) p->virtual_since[i] = p->at;
  }
  return true;
}

static void unplug(struct node *node, struct port *port) {
  if (port->wired) *node_port(node, port->peer) = (struct port){0};
  *port = (struct port){0};
}

static bool set_link(struct parser *p, const char *key, const char *value) {
  struct port_id near_id, far_id;
  struct port *near = declared_port(p, key, &near_id);
  if (!near) return false;
  unplug(p->node, near);
  if (strcmp(value, "none") == 0) return true;
  struct port *far = declared_port(p, value, &far_id);
  if (!far) return false;
  if (far == near) return fail(p, "a port cannot be linked to itself");
  unplug(p->node, far);
  *near = (struct port){.status = PORT_HEALTHY, .wired = true, .peer = far_id};
  *far = (struct port){.status = PORT_HEALTHY, .wired = true, .peer = near_id};
  return true;
}

static bool set_port(struct parser *p, const char *key, const char *value) {
  struct port *far = p->port->wired ? node_port(p->node, p->port->peer) : p->port;
  if (strcmp(key, "status") == 0) {
    const char *choices = "disabled|healthy|degraded|failed";
    int status = syntax_choice(value, choices);
    if (status < 0) return fail(p, "status must be %s, not '%.60s'", choices, value);
    p->port->status = far->status = status;
    return true;
  }
  if (strcmp(key, "width") == 0) {
    int64_t width;
    if (!syntax_integer(value, &width) || width < 1 || width > MAX_LANES) {
      return fail(p, "width must be an integer from 1 to %d, not '%.60s'", MAX_LANES, value);
    }
    p->port->lanes_down = far->lanes_down = MAX_LANES - (int)width;
    return true;
  }
  if (strcmp(key, "link_failures") == 0) {
    return syntax_integer(value, &p->port->link_failures) ||
           fail(p, "link_failures must be an integer from 0, not '%.60s'", value);
  }
  return fail(p, "unknown port key '%.60s'; use status, width or link_failures", key);
}

static bool set_fault(struct parser *p, char *key, const char *value) {
  struct fault fault = {0};
  const char *target = syntax_split_word(key);
  if (!call_by_name(key, &fault.call)) return fail(p, "the simulator has no call '%.60s'", key);
  if (*target && strcmp(target, "*") != 0) {
    const struct device *device = declared_device(p, target);
    if (!device) return false;
    if (!call_is_on_device(fault.call) && !device->npu) {
      return fail(p, "%s concerns a whole driver, not one card", key);
    }
    strcpy(fault.device, device->id);
  }
  static const enum action actions[] = {ACTION_NONE,       ACTION_HANG,  ACTION_CRASH,
                                        ACTION_CRASH_ONCE, ACTION_ABORT, ACTION_SLOW};
  const char *choices = "none|hang|crash|crash_once|abort|slow";
  int choice = syntax_choice(value, choices);
  if (choice < 0 && !result_by_name(value, &fault.result)) {
    return fail(p, "a fault must be %s or a result such as DEVICE_LOST, not '%.60s'", choices,
                value);
  }
  fault.action = choice < 0 ? ACTION_RESULT : actions[choice];
  if (p->node->fault_count == MAX_FAULTS) return fail(p, "more than %d faults", MAX_FAULTS);
  p->node->faults[p->node->fault_count++] = fault;
  return true;
}

static bool parse_line(struct parser *p, char *line) {
  syntax_strip_comment(line);
  line = syntax_trim(line);
  if (!*line) return true;
  if (*line == '[') return open_section(p, line);

  char *equals = strchr(line, '=');
  if (!equals) return fail(p, "expected 'key = value' or a [section]");
  *equals = '\0';
  char *key = syntax_trim(line);
  char *value = syntax_trim(equals + 1);
  if (!*value) return fail(p, "'%.60s' has no value", key);
  const char *cause = syntax_unquote(value);
  if (cause) return fail(p, "%s", cause);

  switch (p->section) {
    case SECTION_DEVICE:
      return set_device(p, key, value);
    case SECTION_LINKS:
      return set_link(p, key, value);
    case SECTION_PORT:
      return set_port(p, key, value);
    case SECTION_FAULTS:
      return set_fault(p, key, value);
    default:
      return set_top(p, key, value);
  }
}

static bool parse_lines(struct parser *p, FILE *file) {
  char *line = NULL;
  size_t capacity = 0;
  ssize_t length;
  bool ok = true;
  while (ok && (length = getline(&line, &capacity, file)) >= 0) {
    bool has_bom = ++p->at.line == 1 && strncmp(line, BOM, strlen(BOM)) == 0;
    const char *carriage_return = strchr(line, '\r');
    if (carriage_return && carriage_return[strspn(carriage_return, "\r\n")]) {
      ok = fail(p, "a carriage return inside a line; save the file with LF or CRLF line ends");
      break;
    }
    ok = strlen(line) == (size_t)length ? parse_line(p, line + (has_bom ? strlen(BOM) : 0))
                                        : fail(p, "a NUL byte; node files are UTF-8 text");
  }
  free(line);
  return ok && (!ferror(file) || fail(p, "reading failed"));
}

static FILE *open_source(struct parser *p, struct source *source) {
  // O_NONBLOCK, or a FIFO would block before it could be refused.
  int fd = open(source->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  const char *cause = NULL;
  FILE *file = NULL;
  if (fd < 0 || fstat(fd, &source->status) != 0) {
    cause = strerror(errno);
  } else if (!S_ISREG(source->status.st_mode)) {
    cause = "not a regular file";
  } else if (source->status.st_size > MAX_FILE_BYTES) {
    cause = "larger than 1 MiB";
  } else if (!(file = fdopen(fd, "r"))) {
    cause = strerror(errno);
  }
  if (!file) {
    fail(p, "%s: %s", source->path, cause);
    if (fd >= 0) close(fd);
  }
  return file;
}

static bool parse_file(struct parser *p, const char *path) {
  if (p->node->source_count == MAX_FILES) {
    return fail(p, "more than %d files; does one include itself?", MAX_FILES);
  }
  struct source *source = &p->node->sources[p->node->source_count++];
  snprintf(source->path, sizeof source->path, "%s", path);
  FILE *file = open_source(p, source);
  if (!file) return false;
  struct location includer = p->at;
  p->at = (struct location){source->path, 0};
  bool ok = parse_lines(p, file);
  fclose(file);
  p->at = includer;
  p->section = SECTION_TOP;
  return ok;
}

static void fail_links_to(struct node *node, const struct device *absent) {
  for (int tile = 0; tile < MAX_TILES; tile++) {
    for (int index = 0; index < MAX_PORTS; index++) {
      const struct port *port = &absent->ports[tile][index];
      if (port->wired && port->status != PORT_DISABLED) {
        node_port(node, port->peer)->status = PORT_FAILED;
      }
    }
  }
}

static const struct device *physical_function(const struct node *node,
                                              const struct device *device) {
  for (int i = 0; i < node->device_count; i++) {
    if (device_is_function_of(device, &node->devices[i])) return &node->devices[i];
  }
  return NULL;
}

static bool finish(struct parser *p) {
  for (int i = 0; i < p->node->device_count; i++) {
    struct device *device = &p->node->devices[i];
    const char *conflict = device_conflict(device);
    if (conflict) {
      p->at = p->conflict_since[i];
      return fail(p, "%s on %s", conflict, device->id);
    }
    if (device_is_virtual(device)) {
      const struct device *card = physical_function(p->node, device);
      if (!card || device_is_virtual(card) || device->npu) {
        p->at = p->virtual_since[i];
        return fail(p,
                    "physical_function on %s must tie a GPU to a declared card that is not virtual",
                    device->id);
      }
      device->ports_per_tile = 0;
      device->upstream_gen = card->upstream_gen;
      device->upstream_width = card->upstream_width;
    }
    if (!device->present || device_is_virtual(device)) fail_links_to(p->node, device);
  }
  return true;
}

struct node *node_read(const char *path, const char *builtin_dir, char error[ERROR_SIZE]) {
  struct parser p = {.node = calloc(1, sizeof *p.node), .builtin_dir = builtin_dir, .error = error};
  bool ok = p.node ? parse_file(&p, path) && finish(&p) : fail(&p, "out of memory");
  if (ok) return p.node;
  free(p.node);
  return NULL;
}
