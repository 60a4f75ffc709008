#include "samples.h"

// Three days of one a second, in 8 MiB.
#define MAX_SAMPLES (1 << 18)
#define SHORT_NANOS INT64_C(2000000000)

// Drops every other sample of the older half.
static void thin_out(struct samples *samples) {
  size_t kept = 0;
  for (size_t i = 0; i < samples->count; i++) {
    if (i % 2 == 1 && i < samples->count / 2) {
      samples->items[i + 1].after_gap |= samples->items[i].after_gap;
    } else {
      samples->items[kept++] = samples->items[i];
    }
  }
  samples->count = kept;
}

static bool make_room(struct samples *samples) {
  if (samples->count == MAX_SAMPLES) {
    thin_out(samples);
  } else if (samples->count == samples->capacity) {
    size_t capacity = samples->capacity ? 2 * samples->capacity : 64;
    struct sample *items = realloc(samples->items, capacity * sizeof *items);
    if (items == NULL) {
      return false;
    }
    *samples = (struct samples){items, samples->count, capacity};
  }
  return true;
}

int64_t samples_end(const struct samples *samples) {
  return samples->count ? samples->items[samples->count - 1].nanos : 0;
}

bool samples_add(struct samples *samples, const char *lines) {
  for (char *at = (char *)lines; *at == '\n' && at[1] != '\0';) {
    struct sample sample;
    sample.nanos = strtoll(at + 1, &at, 10);
    sample.microjoules = strtoll(at, &at, 10);
    sample.stretch = strtoll(at, &at, 10);
    sample.after_gap = strtoll(at, &at, 10);
    sample.error_joules = *at == ' ' ? strtoll(at, &at, 10) / 1e6 : 0;
    long long watts = *at == ' ' ? strtoll(at, &at, 10) : 0;
    sample.most_watts = watts > 0 && watts <= UINT16_MAX ? watts : 0;
    if (sample.nanos > samples_end(samples) && sample.microjoules >= 0) {
      if (!make_room(samples)) {
        return false;
      }
      samples->items[samples->count++] = sample;
    }
  }
  return true;
}

// The first sample at or after a time, if the total at that time can be told.
static const struct sample *sample_after(const struct samples *samples, int64_t nanos) {
  size_t low = 0, high = samples->count;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (samples->items[middle].nanos < nanos) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  bool is_known = low > 0 && low < samples->count && !samples->items[low].after_gap;
  return is_known ? &samples->items[low] : NULL;
}

static int64_t width_before(const struct sample *sample) {
  return sample->nanos - sample[-1].nanos;
}

// The microjoules from a time until the sample after it.
static double rest_until(const struct sample *sample, int64_t nanos) {
  return (double)(sample->microjoules - sample[-1].microjoules) * (sample->nanos - nanos) /
         width_before(sample);
}

static double higher(double one, double other) {
  return one > other ? one : other;
}

// The joules by which rest_until can be off, since the device draws no more than it can.
static double error_at(const struct sample *sample, int64_t nanos) {
  double gain = ((double)sample->microjoules - sample[-1].microjoules) / 1e6;
  double rest = rest_until(sample, nanos) / 1e6, watts = sample->most_watts ?: 1e18;
  double most = -higher(-gain, -watts * (sample->nanos - nanos) / 1e9);
  double least = higher(0, gain - watts * (nanos - sample[-1].nanos) / 1e9);
  return higher(higher(most - rest, rest - most), higher(rest - least, least - rest)) +
         higher(sample->error_joules, sample[-1].error_joules);
}

int samples_measure(const struct samples *samples, int64_t begin, int64_t end,
                    struct figure *figure, zesd_error *error) {
  const struct sample *first = sample_after(samples, begin), *last = sample_after(samples, end);
  if (first == NULL || last == NULL) {
    return fail(error, "zesd has no reading from around the region's %s", first ? "end" : "start");
  } else if (first[-1].stretch != last->stretch) {
    return fail(error, "the device was not measured all through the region");
  }
  // What a sleeping card's counter gains as it wakes may be from before the region.
  const struct sample *woken = first;
  while (woken < last && woken->microjoules == first[-1].microjoules) {
    woken++;
  }
  if (woken > first && woken->after_gap) {
    return fail(error, "the device slept at the region's start, and its counter went on");
  }
  double microjoules =
      last->microjoules - first->microjoules + rest_until(first, begin) - rest_until(last, end);
  if (microjoules < 0) {
    return fail(error, "the device's total fell during the region");
  }
  figure->joules = microjoules / 1e6;
  figure->error_joules = error_at(first, begin) + error_at(last, end) +
                         (woken > first ? (woken->microjoules - first->microjoules) / 1e6 : 0);
  bool is_short = end - begin < SHORT_NANOS || end - begin < width_before(first) ||
                  end - begin < width_before(last);
  figure->is_estimate = is_short && figure->error_joules > figure->joules / 10;
  return 0;
}
