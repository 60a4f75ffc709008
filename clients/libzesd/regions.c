// A region is only two times. A thread has the daemon read the counters at each, and copies the
// samples around them, which the daemon forgets after ten minutes. So a region's energy can be
// asked for days later.
#include <pthread.h>
#include <time.h>

#include "phase_lines.h"
#include "samples.h"

#define COPY_EVERY_MS 5000
#define TIMEOUT_MS 5000
#define LONGEST_WAIT_NANOS (80 * INT64_C(1000000000))
#define HISTORY_NANOS (660 * INT64_C(1000000000))
#define REPLY_BYTES 65536
#define MORE_AT_ONCE 1
#define LATELY_NANOS INT64_C(2500000000)
#define MAX_NAME_BYTES 256
// One read serves the times of a moment. Where they keep coming, the daemon reads on by itself.
#define READ_MS 5
#define LONG_READ_MS 2000
#define SOON_AFTER_NANOS INT64_C(500000000)

struct timeline {
  struct timeline *next;
  struct subject subject;
  struct samples samples;
  int64_t first_wanted, last_wanted;  // The times that no sample is known after yet, or 0.
  int64_t reads_until, copied_at;
  int times_in_a_row;
  int read_ms;  // What the daemon has not been asked for yet, or 0.
  char key[];
};

// What a region points to. There is one for each timeline and name.
struct phase {
  struct phase *next;
  struct timeline *timeline;
  char *query;  // NULL without a name.
  char name[];
};

// It guards all timelines, and is never held during a request.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct timeline *timelines;
static struct phase *phases;
static pthread_cond_t wants_a_read;
static bool copier_runs, is_read_wanted;

static void pause_for(long millis) {
  nanosleep(&(struct timespec){millis / 1000, millis % 1000 * 1000000}, NULL);
}

static void add_time(struct subject *subject, const char *name, int64_t nanos) {
  char seconds[32];
  snprintf(seconds, sizeof seconds, "%lld.%09lld", (long long)(nanos / 1000000000),
           (long long)(nanos % 1000000000));
  subject_add(subject, name, seconds);
}

// Returns the milliseconds after which a sample after `until` is due, 0 if none is, or -1.
static long copy_samples(struct timeline *timeline, int64_t until, zesd_error *error) {
  pthread_mutex_lock(&lock);
  int64_t since = timeline->first_wanted;
  bool is_covered = since == 0 || samples_end(&timeline->samples) >= until;
  char read_ms[16];
  snprintf(read_ms, sizeof read_ms, "%d", timeline->read_ms);
  timeline->read_ms = is_covered ? timeline->read_ms : 0;
  timeline->copied_at = monotonic_nanos();
  pthread_mutex_unlock(&lock);
  if (is_covered) {
    return 0;
  }
  struct subject subject = timeline->subject;
  subject_add(&subject, "read_ms", read_ms);
  add_time(&subject, "since", since);
  add_time(&subject, "until", until);
  add_time(&subject, "now", monotonic_nanos());
  char *reply = malloc(REPLY_BYTES), *lines;
  long wait = reply ? -1 : fail(error, "out of memory");
  if (reply && request(&subject, "/v1/samples", TIMEOUT_MS, reply, REPLY_BYTES, error) == OK) {
    wait = strtol(reply, &lines, 10);
    pthread_mutex_lock(&lock);
    wait = samples_add(&timeline->samples, lines) ? wait : fail(error, "out of memory");
    int64_t end = samples_end(&timeline->samples);
    if (end >= timeline->last_wanted) {
      timeline->first_wanted = 0;
    } else if (end > timeline->first_wanted) {
      timeline->first_wanted = end;
    }
    pthread_mutex_unlock(&lock);
  }
  free(reply);
  return wait;
}

// A program may end its first thread with pthread_exit, and ours must not then keep it alive.
static bool is_last_thread(void) {
  char state = 0;
  int threads = 0;
  FILE *status = fopen("/proc/self/status", "re");
  for (char line[256]; status != NULL && fgets(line, sizeof line, status) != NULL;) {
    sscanf(line, "State: %c", &state);
    sscanf(line, "Threads: %d", &threads);
  }
  if (status != NULL) {
    fclose(status);
  }
  return state == 'Z' && threads <= 2;
}

// It needs the lock. Returns whether the time has come.
static bool await_work(int64_t nanos) {
  struct timespec time = {nanos / 1000000000, nanos % 1000000000};
  while (!is_read_wanted && pthread_cond_timedwait(&wants_a_read, &lock, &time) == 0) {
  }
  is_read_wanted = false;
  return monotonic_nanos() >= nanos;
}

static void *keep_copying(void *unused) {
  for (int64_t due = 0; due != 0 || !is_last_thread();) {
    due = due ?: monotonic_nanos() + COPY_EVERY_MS * INT64_C(1000000);
    pthread_mutex_lock(&lock);
    due = await_work(due) ? 0 : due;
    for (struct timeline *each = timelines; each != NULL; each = each->next) {
      int64_t now = monotonic_nanos();
      if (each->read_ms > 0 || (due == 0 && now - each->last_wanted < HISTORY_NANOS &&
                                now - each->copied_at > LATELY_NANOS)) {
        pthread_mutex_unlock(&lock);
        while (copy_samples(each, monotonic_nanos(), NULL) == MORE_AT_ONCE) {
        }
        pthread_mutex_lock(&lock);
      }
    }
    pthread_mutex_unlock(&lock);
  }
  return unused;
}

static void prepare_the_condition(void) {
  pthread_condattr_t monotonic;
  pthread_condattr_init(&monotonic);
  pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
  pthread_cond_init(&wants_a_read, &monotonic);
}

static void before_fork(void) {
  pthread_mutex_lock(&lock);
}

static void in_parent(void) {
  pthread_mutex_unlock(&lock);
}

static void in_child(void) {
  copier_runs = false;
  prepare_the_condition();
  pthread_mutex_unlock(&lock);
}

__attribute__((constructor)) static void prepare_for_forks(void) {
  prepare_the_condition();
  pthread_atfork(before_fork, in_parent, in_child);
}

// These three need the lock.

static struct timeline *timeline_of(const char *device) {
  char key[1024];
  subject_key(key, sizeof key, device);
  struct timeline *timeline = timelines;
  while (timeline != NULL && strcmp(timeline->key, key) != 0) {
    timeline = timeline->next;
  }
  if (timeline == NULL && (timeline = calloc(1, sizeof *timeline + strlen(key) + 1)) != NULL) {
    strcpy(timeline->key, key);
    subject_find(&timeline->subject, device);
    timeline->next = timelines;
    timelines = timeline;
  }
  return timeline;
}

static struct phase *phase_of(struct timeline *timeline, const char *name) {
  struct phase *phase = phases;
  while (phase != NULL && (phase->timeline != timeline || strcmp(phase->name, name) != 0)) {
    phase = phase->next;
  }
  if (phase == NULL && timeline != NULL && (phase = calloc(1, sizeof *phase + strlen(name) + 1))) {
    struct subject named = {0};
    char shortened[MAX_NAME_BYTES];
    snprintf(shortened, sizeof shortened, "%s", name);
    subject_add(&named, "phase", shortened);
    if (*name && asprintf(&phase->query, "%s%s", named.query, timeline->subject.query) < 0) {
      phase->query = NULL;
    }
    strcpy(phase->name, name);
    phase->timeline = timeline;
    phase->next = phases;
    phases = phase;
  }
  return phase;
}

// The edge is NULL for a time that zesd run need not know.
static int64_t note_the_time(struct phase *phase, const char *edge) {
  copier_runs = copier_runs || start_quiet_thread(keep_copying);
  int64_t now = monotonic_nanos();
  if (phase == NULL) {
    return now;
  }
  struct timeline *timeline = phase->timeline;
  timeline->first_wanted = timeline->first_wanted ?: now;
  timeline->last_wanted = now;
  if (now >= timeline->reads_until) {
    bool is_soon = now - timeline->reads_until < SOON_AFTER_NANOS;
    timeline->times_in_a_row = is_soon ? timeline->times_in_a_row + 1 : 1;
    timeline->read_ms = timeline->times_in_a_row > 2 ? LONG_READ_MS : READ_MS;
    timeline->reads_until = now + timeline->read_ms * INT64_C(1000000);
    is_read_wanted = true;
    pthread_cond_signal(&wants_a_read);
  }
  if (edge != NULL && phase->query != NULL) {
    phase_lines_write(edge, now, phase->query);
  }
  return now;
}

PUBLIC void zesd_region_begin_named(zesd_region *region, const char *name, const char *device) {
  pthread_mutex_lock(&lock);
  struct phase *phase = phase_of(timeline_of(device), name ?: "");
  *region = (zesd_region){phase, note_the_time(phase, "begin"), 0};
  pthread_mutex_unlock(&lock);
}

PUBLIC void zesd_region_begin(zesd_region *region, const char *device) {
  zesd_region_begin_named(region, NULL, device);
}

PUBLIC void zesd_region_end(zesd_region *region) {
  pthread_mutex_lock(&lock);
  region->end_nanos = note_the_time(region->timeline, region->end_nanos ? NULL : "end");
  pthread_mutex_unlock(&lock);
}

PUBLIC int zesd_region_check(const zesd_region *region, zesd_error *error) {
  const struct phase *phase = region->timeline;
  if (phase == NULL) {
    return fail(error, "the region has not begun");
  }
  char reply[4096];
  struct subject subject = phase->timeline->subject;
  add_time(&subject, "since", monotonic_nanos());
  add_time(&subject, "now", monotonic_nanos());
  return request(&subject, "/v1/samples", TIMEOUT_MS, reply, sizeof reply, error) == OK ? 0 : -1;
}

PUBLIC double zesd_region_seconds(const zesd_region *region) {
  return region->timeline ? ((region->end_nanos ?: monotonic_nanos()) - region->begin_nanos) / 1e9
                          : 0;
}

static int measure(const zesd_region *region, struct figure *figure, zesd_error *error) {
  const struct phase *phase = region->timeline;
  if (phase == NULL || region->end_nanos == 0) {
    return fail(error, "the region has not %s", phase ? "ended" : "begun");
  }
  int64_t deadline = monotonic_nanos() + LONGEST_WAIT_NANOS;
  long wait;
  while ((wait = copy_samples(phase->timeline, region->end_nanos, error)) > 0 &&
         monotonic_nanos() < deadline) {
    pause_for(wait);
  }
  if (wait < 0) {
    return -1;
  }
  pthread_mutex_lock(&lock);
  int result = samples_measure(&phase->timeline->samples, region->begin_nanos, region->end_nanos,
                               figure, error);
  pthread_mutex_unlock(&lock);
  return result;
}

PUBLIC int zesd_region_joules(const zesd_region *region, double *joules, int *is_estimate,
                              zesd_error *error) {
  struct figure figure = {0};
  if (measure(region, &figure, error) != 0) {
    return -1;
  }
  *joules = figure.joules;
  if (is_estimate != NULL) {
    *is_estimate = figure.is_estimate;
  }
  return 0;
}

PUBLIC int zesd_region_error_joules(const zesd_region *region, double *joules, zesd_error *error) {
  struct figure figure = {0};
  if (measure(region, &figure, error) != 0) {
    return -1;
  }
  *joules = figure.error_joules;
  return 0;
}
