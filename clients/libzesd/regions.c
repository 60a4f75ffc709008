// A region is only two times. The daemon forgets its samples after ten minutes, so a thread copies
// those around any such time, and a region's energy can be asked for days later.
#include <pthread.h>
#include <time.h>

#include "samples.h"

#define COPY_EVERY_MS 5000
#define TIMEOUT_MS 5000
#define LONGEST_WAIT_NANOS (80 * INT64_C(1000000000))
#define HISTORY_NANOS (660 * INT64_C(1000000000))
#define REPLY_BYTES 65536

struct timeline {
  struct timeline *next;
  struct subject subject;
  struct samples samples;
  int64_t first_wanted, last_wanted;  // The times that no sample is known after yet, or 0.
  char key[];
};

// It guards all timelines, and is never held during a request.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct timeline *timelines;
static bool copier_runs;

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
  pthread_mutex_unlock(&lock);
  if (is_covered) {
    return 0;
  }
  struct subject subject = timeline->subject;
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

static void *keep_copying(void *unused) {
  for (pause_for(COPY_EVERY_MS); !is_last_thread(); pause_for(COPY_EVERY_MS)) {
    pthread_mutex_lock(&lock);
    for (struct timeline *each = timelines; each != NULL; each = each->next) {
      if (monotonic_nanos() - each->last_wanted < HISTORY_NANOS) {
        pthread_mutex_unlock(&lock);
        copy_samples(each, monotonic_nanos(), NULL);
        pthread_mutex_lock(&lock);
      }
    }
    pthread_mutex_unlock(&lock);
  }
  return unused;
}

static void before_fork(void) {
  pthread_mutex_lock(&lock);
}

static void in_parent(void) {
  pthread_mutex_unlock(&lock);
}

static void in_child(void) {
  copier_runs = false;
  pthread_mutex_unlock(&lock);
}

__attribute__((constructor)) static void prepare_for_forks(void) {
  pthread_atfork(before_fork, in_parent, in_child);
}

// These two need the lock.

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

static int64_t note_the_time(struct timeline *timeline) {
  copier_runs = copier_runs || start_quiet_thread(keep_copying);
  int64_t now = monotonic_nanos();
  if (timeline != NULL) {
    timeline->first_wanted = timeline->first_wanted ?: now;
    timeline->last_wanted = now;
  }
  return now;
}

PUBLIC void zesd_region_begin(zesd_region *region, const char *device) {
  pthread_mutex_lock(&lock);
  struct timeline *timeline = timeline_of(device);
  *region = (zesd_region){timeline, note_the_time(timeline), 0};
  pthread_mutex_unlock(&lock);
}

PUBLIC void zesd_region_end(zesd_region *region) {
  pthread_mutex_lock(&lock);
  region->end_nanos = note_the_time(region->timeline);
  pthread_mutex_unlock(&lock);
}

PUBLIC int zesd_region_joules(const zesd_region *region, double *joules, int *is_estimate,
                              zesd_error *error) {
  struct timeline *timeline = region->timeline;
  if (timeline == NULL || region->end_nanos == 0) {
    return fail(error, "the region has not %s", timeline ? "ended" : "begun");
  }
  int64_t deadline = monotonic_nanos() + LONGEST_WAIT_NANOS;
  long wait;
  while ((wait = copy_samples(timeline, region->end_nanos, error)) > 0 &&
         monotonic_nanos() < deadline) {
    pause_for(wait);
  }
  if (wait < 0) {
    return -1;
  }
  pthread_mutex_lock(&lock);
  int result = samples_joules(&timeline->samples, region->begin_nanos, region->end_nanos, joules,
                              is_estimate, error);
  pthread_mutex_unlock(&lock);
  return result;
}
