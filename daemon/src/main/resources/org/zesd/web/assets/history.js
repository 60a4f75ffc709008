// The last ten minutes of the charted readings, as columns with null for a gap.

export const FIELDS =
    ['utilization_ratio', 'memory_used_bytes', 'power_watts', 'temperature_celsius'];
const KEPT_SECONDS = 600;
const MIN_STEP_SECONDS = 0.5;

export class History {
  /** @type {Array<number>} seconds since 1970, rising */
  times = [];

  /** @type {Map<string, Object<string, Array<?number>>>} by the id of a device or tile */
  #columns = new Map();

  /**
   * Adds what is newer than the newest row, and keeps the rest.
   * @param {Object} reply of /v1/history
   * @param {number} intervalSeconds the daemon's sampling period
   */
  catchUp(reply, intervalSeconds) {
    const parts = withTiles(reply.devices);
    const times = reply.times.map(seconds);
    const newest = this.times.at(-1) ?? -Infinity;
    if (this.times.length > 0 && times[0] > newest) {
      // The daemon has restarted, however quickly.
      this.#addEmptyRow(newest + 0.001);
    }
    times.forEach((time, row) => {
      if (time > newest) {
        this.#append(time, intervalSeconds, parts, column => column[row]);
      }
    });
  }

  /** Whether adding that sample would leave a gap before it. */
  fallsShortOf(/** Object */ sample, /** number */ intervalSeconds) {
    return seconds(sample.sampled_at) - this.times.at(-1) > longestStep(intervalSeconds);
  }

  add(/** Object */ sample, /** number */ intervalSeconds) {
    const parts = withTiles(sample.devices);
    this.#append(seconds(sample.sampled_at), intervalSeconds, parts, value => value);
  }

  /** @return {Array<?number>} one value for each of `times` */
  column(/** string */ id, /** string */ field) {
    return this.#columns.get(id)?.[field] ?? this.times.map(() => null);
  }

  #append(time, intervalSeconds, parts, pick) {
    const gapSeconds = longestStep(intervalSeconds);
    const step = time - (this.times.at(-1) ?? -Infinity);
    if (step < -gapSeconds) {
      // The node's clock was set back.
      this.#dropOldest(this.times.length);
    } else if (!(step >= MIN_STEP_SECONDS)) {
      return;
    } else if (step > gapSeconds && this.times.length > 0) {
      this.#addEmptyRow(time - step / 2);
    }
    this.#addEmptyRow(time);
    for (const part of parts) {
      if (!this.#columns.has(part.id)) {
        this.#columns.set(
            part.id, Object.fromEntries(FIELDS.map(field => [field, this.column(part.id, field)])));
      }
      for (const field of FIELDS) {
        this.column(part.id, field)[this.times.length - 1] = pick(part[field]) ?? null;
      }
    }
    this.#dropOldest(this.times.findIndex(kept => kept >= time - KEPT_SECONDS));
  }

  #addEmptyRow(time) {
    this.times.push(time);
    this.#allColumns().forEach(column => column.push(null));
  }

  #dropOldest(count) {
    if (count > 0) {
      [this.times, ...this.#allColumns()].forEach(column => column.splice(0, count));
    }
  }

  #allColumns() {
    return [...this.#columns.values()].flatMap(Object.values);
  }
}

function longestStep(intervalSeconds) {
  return 3 * Math.max(1, intervalSeconds);
}

export function seconds(timestamp) {
  return Date.parse(timestamp) / 1000;
}

export function withTiles(devices) {
  return devices.flatMap(device => [device, ...device.tiles]);
}
