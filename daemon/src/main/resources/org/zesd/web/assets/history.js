// The last ten minutes of the charted readings, as columns with null for a gap.

const FIELDS = ['utilization_ratio', 'memory_used_bytes', 'power_watts'];
const KEPT_SECONDS = 600;
const MIN_STEP_SECONDS = 0.9;

export class History {
  /** @type {Array<number>} seconds since 1970, rising */
  times = [];

  /** @type {Map<string, Object<string, Array<?number>>>} by the id of a device or tile */
  #columns = new Map();
  #gapSeconds;

  /**
   * @param {Object} reply of /v1/history
   * @param {number} intervalSeconds the daemon's sampling period
   */
  constructor(reply, intervalSeconds) {
    this.#gapSeconds = 3 * Math.max(1, intervalSeconds);
    const parts = withTiles(reply.devices);
    reply.times.forEach((time, row) => this.#append(time, parts, column => column[row]));
  }

  add(/** Object */ sample) {
    this.#append(sample.sampled_at, withTiles(sample.devices), value => value);
  }

  /** @return {Array<?number>} one value for each of `times` */
  column(/** string */ id, /** string */ field) {
    return this.#columns.get(id)?.[field] ?? this.times.map(() => null);
  }

  #append(timestamp, parts, pick) {
    const time = Date.parse(timestamp) / 1000;
    const step = time - (this.times.at(-1) ?? -Infinity);
    if (step < -this.#gapSeconds) {
      // The node's clock was set back.
      this.#dropOldest(this.times.length);
    } else if (!(step >= MIN_STEP_SECONDS)) {
      return;
    } else if (step > this.#gapSeconds && this.times.length > 0) {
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

function withTiles(devices) {
  return devices.flatMap(device => [device, ...device.tiles]);
}
