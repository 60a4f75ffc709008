// A plug-in for a launcher's PMIx server, which answers queries for keys such as zesd.power_watts.
// A rank can ask only the server that launched it, and PMIx has no place for a new kind of query.
// So this poses as a sensor, and puts itself before the launcher's own function for queries.
#include <dlfcn.h>
#include <limits.h>
#include <pmix_server.h>
#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

#include "../request.h"

#define PREFIX "zesd."
#define TIMEOUT_MS 2000

// Those whose pmix_host_server and components are known to be laid out as assumed here.
static const char *const KNOWN_VERSIONS[] = {"PMIx 4.2.", "PMIx 5.0.", "PMIx 6.1.", NULL};

struct question {
  struct question *next;
  int64_t deadline;
  pmix_info_cbfunc_t reply;
  void *reply_data;
  pmix_status_t status;
  pmix_info_t *results;  // The keys that are asked for, and then those that are answered.
  char **devices;
  size_t count, answered;
};

static pmix_server_query_fn_t launchers_query;
static __typeof__(PMIx_server_register_resources) *register_resources;
static struct subject daemon_of_node;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t arrived = PTHREAD_COND_INITIALIZER;
static struct question *waiting, **end_of_queue = &waiting;
static bool worker_runs;

static void release(void *data) {
  struct question *question = data;
  for (size_t i = 0; i < question->count; i++) {
    free(question->devices[i]);
  }
  free(question->devices);
  free(question->results);
  free(question);
}

// Slurm runs us as root and does not say who asks, so we may pass on only what anybody can read.
// Root has no run folder of its own, so it has one socket to try.
static bool is_closed_to_some(const char *socket) {
  char path[PATH_MAX];
  struct stat status;
  if ((getuid() != 0 && geteuid() != 0) || realpath(socket, path) == NULL) {
    return false;
  }
  for (mode_t needed = S_IWOTH; *path; needed = S_IXOTH, *strrchr(path, '/') = '\0') {
    if (stat(path, &status) != 0 || !(status.st_mode & needed)) {
      return true;
    }
  }
  return false;
}

static pmix_status_t read_one(const char *device, const char *key, int64_t deadline,
                              double *value) {
  struct subject subject = daemon_of_node;
  if (strncmp(key, PREFIX, strlen(PREFIX)) != 0) {
    return PMIX_ERR_NOT_FOUND;
  } else if (device == NULL || !*device) {
    return PMIX_ERR_BAD_PARAM;
  } else if (is_closed_to_some(subject.sockets.paths[subject.sockets.count - 1])) {
    return PMIX_ERR_NO_PERMISSIONS;
  }
  subject_add(&subject, "device", device);
  int left = (int)((deadline - monotonic_nanos()) / 1000000);
  switch (request_numbers(&subject, key + strlen(PREFIX), left, value, 1, NULL)) {
    case OK:
      return PMIX_SUCCESS;
    case BAD_REQUEST:
    case NOT_FOUND:
      return PMIX_ERR_NOT_FOUND;
    default:
      return PMIX_ERR_UNREACH;
  }
}

static void answer(struct question *question) {
  for (size_t i = 0; i < question->count; i++) {
    pmix_info_t result = question->results[i];
    result.value.type = PMIX_DOUBLE;
    pmix_status_t status =
        read_one(question->devices[i], result.key, question->deadline, &result.value.data.dval);
    if (status == PMIX_SUCCESS) {
      question->results[question->answered++] = result;
    } else {
      question->status = status;
    }
  }
  if (question->answered > 0 && question->status != PMIX_SUCCESS) {
    question->status = PMIX_ERR_PARTIAL_SUCCESS;
  }
}

static void reply_on_pmixs_thread(pmix_status_t unused, void *data) {
  (void)unused;
  struct question *question = data;
  question->reply(question->status, question->answered ? question->results : NULL,
                  question->answered, question->reply_data, release, question);
}

static void *work(void *unused) {
  for (;;) {
    pthread_mutex_lock(&lock);
    while (waiting == NULL) {
      pthread_cond_wait(&arrived, &lock);
    }
    struct question *question = waiting;
    waiting = question->next;
    end_of_queue = waiting ? end_of_queue : &waiting;
    pthread_mutex_unlock(&lock);
    answer(question);
    // Registering nothing is the public way onto PMIx's thread, and fails once the server has
    // ended.
    if (register_resources(NULL, 0, reply_on_pmixs_thread, question) != PMIX_SUCCESS) {
      release(question);
    }
  }
  return unused;
}

static bool enqueue(struct question *question) {
  pthread_mutex_lock(&lock);
  bool taken = worker_runs = worker_runs || start_quiet_thread(work);
  if (taken) {
    *end_of_queue = question;
    end_of_queue = &question->next;
    pthread_cond_signal(&arrived);
  }
  pthread_mutex_unlock(&lock);
  return taken;
}

static const char *device_of(const pmix_query_t *query) {
  for (size_t i = 0; i < query->nqual; i++) {
    const pmix_info_t *qualifier = &query->qualifiers[i];
    if (strcmp(qualifier->key, PMIX_DEVICE_ID) == 0 && qualifier->value.type == PMIX_STRING) {
      return qualifier->value.data.string;
    }
  }
  return NULL;
}

// Runs on PMIx's thread, so it only copies the question.
static pmix_status_t on_query(pmix_proc_t *asker, pmix_query_t *queries, size_t count,
                              pmix_info_cbfunc_t reply, void *reply_data) {
  size_t keys = 0, ours = 0;
  for (size_t i = 0; i < count; i++) {
    for (char **key = queries[i].keys; key != NULL && *key != NULL; key++, keys++) {
      ours += strncmp(*key, PREFIX, strlen(PREFIX)) == 0;
    }
  }
  if (ours == 0) {
    return launchers_query ? launchers_query(asker, queries, count, reply, reply_data)
                           : PMIX_ERR_NOT_SUPPORTED;
  }
  struct question *question = malloc(sizeof *question);
  if (question == NULL) {
    return PMIX_ERR_NOMEM;
  }
  *question = (struct question){.deadline = monotonic_nanos() + TIMEOUT_MS * INT64_C(1000000),
                                .reply = reply,
                                .reply_data = reply_data,
                                .results = calloc(keys, sizeof(pmix_info_t)),
                                .devices = calloc(keys, sizeof(char *))};
  for (size_t i = 0; i < count && question->results && question->devices; i++) {
    for (char **key = queries[i].keys; key != NULL && *key != NULL; key++) {
      snprintf(question->results[question->count].key, sizeof(pmix_key_t), "%s", *key);
      question->devices[question->count++] = strdup(device_of(&queries[i]) ?: "");
    }
  }
  if (question->count < keys || !enqueue(question)) {
    release(question);
    return PMIX_ERR_NOMEM;
  }
  return PMIX_SUCCESS;
}

static bool is_known(const char *version) {
  const char *const *known = KNOWN_VERSIONS;
  while (*known != NULL && strstr(version, *known) == NULL) {
    known++;
  }
  return *known != NULL;
}

// Symbols are looked up by hand, so that a PMIx without them still loads us without a word.
static int on_open(void) {
  void *pmix = dlopen("libpmix.so.2", RTLD_LAZY | RTLD_NOLOAD);
  if (pmix == NULL) {
    return PMIX_ERR_NOT_AVAILABLE;
  }
  const char *(*version)(void) = dlsym(pmix, "PMIx_Get_version");
  pmix_server_module_t *server = dlsym(pmix, "pmix_host_server");
  register_resources = dlsym(pmix, "PMIx_server_register_resources");
  dlclose(pmix);
  if (!version || !server || !register_resources || !is_known(version())) {
    return PMIX_ERR_NOT_AVAILABLE;
  }
  if (server->query != on_query) {
    subject_find_daemon(&daemon_of_node);
    launchers_query = server->query;
    server->query = on_query;
  }
  return PMIX_SUCCESS;
}

static int decline_to_be_a_sensor(void **module, int *priority) {
  *module = NULL;
  *priority = -1;
  return PMIX_ERR_NOT_AVAILABLE;
}

// A component of MCA 2.1, whose header PMIx does not install everywhere.
PUBLIC struct {
  int mca_version[3];
  char project[16];
  int project_version[3];
  char framework[32];
  int framework_version[3];
  char name[64];
  int version[3];
  int (*open)(void), (*close)(void);
  int (*query)(void **, int *);
  int (*register_parameters)(void);
  char reserved[256];
} pmix_mca_psensor_zesd_component = {.mca_version = {2, 1, 0},
                                     .project = "pmix",
                                     .project_version = {4, 2, 0},
                                     .framework = "psensor",
                                     .framework_version = {1, 0, 0},
                                     .name = "zesd",
                                     .version = {1, 0, 0},
                                     .open = on_open,
                                     .query = decline_to_be_a_sensor};
