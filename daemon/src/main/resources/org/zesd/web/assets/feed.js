// Keeps a picture of the node up to date, for as long as the tab is visible. It asks for each
// sample, because a browser has only six connections to a host, and a stream would keep one.

import {getJson, Refusal} from './api.js';
import {LIVE_SECONDS} from './choice.js';
import {FIELDS, History} from './history.js';

const RETRY_MS = 1000;
const STATUS_PERIOD_MS = 3000;
const SAMPLE_PERIOD_MS = 1000;
const SAMPLE_TIMEOUT_MS = 5000;
const MAX_EVENTS = 1000;
const INVENTORY_PERIOD_MS = 30_000;
const SILENCE_MARGIN_MS = 3000;

/** @typedef {'connecting'|'starting'|'live'|'paused'|'locked'|'unreachable'} Phase */

/**
 * The daemon's replies, which belong together.
 * @typedef {Object} Picture
 * @property {Array<Object>} devices of /v1/devices, each with its newest sample as `now`
 * @property {{links: Array<Object>, ports: Array<Object>}} fabric
 * @property {?Object} topology
 * @property {History} history
 * @property {?Array<Object>} events the oldest first; null if they cannot be had
 * @property {Array<Object>} jobs of /v1/jobs, which is read less often than the samples
 * @property {Date} sampledAt
 */

export class Feed {
  /** @type {Phase} */
  phase = 'connecting';
  /** @type {?Error} */
  failure = null;
  /** @type {?Object} */
  status = null;
  /** @type {?Picture} */
  picture = null;

  #onChange;
  #attempt = new AbortController();
  #retry = 0;
  #history = new History();
  #events = null;
  #jobs = [];

  constructor(/** function(): void */ onChange) {
    // Called apart, so that a fault in drawing is not taken for a fault in the connection.
    this.#onChange = () => queueMicrotask(onChange);
    document.addEventListener('visibilitychange', () => this.restart());
  }

  restart() {
    this.#enter(document.hidden ? 'paused' : 'connecting');
    this.#connect();
  }

  #enter(phase, failure = null) {
    this.phase = phase;
    this.failure = failure;
    this.#onChange();
  }

  async #connect() {
    clearTimeout(this.#retry);
    this.#attempt.abort();
    if (document.hidden) {
      return;
    }
    const attempt = this.#attempt = new AbortController();
    try {
      await this.#follow(attempt.signal);
    } catch (failure) {
      if (attempt.signal.aborted) {
        return;
      }
      const locked = failure instanceof Refusal && failure.status === 401;
      this.#enter(locked ? 'locked' : 'unreachable', failure);
    } finally {
      attempt.abort();
    }
    if (this.phase !== 'locked') {
      this.#retry = setTimeout(() => this.#connect(), RETRY_MS);
    }
  }

  /** Returns if the daemon is not ready, and otherwise ends only by failing. */
  async #follow(signal) {
    await this.#readStatus(signal);
    if (!this.status.ready) {
      this.#enter('starting');
      return;
    }
    const inventory = new Inventory(signal);
    await this.#readHistory(signal);
    let sample = await getJson('v1/telemetry?details=false', signal, SAMPLE_TIMEOUT_MS);
    let statusAt = -Infinity;
    while (true) {
      const isOutdated = inventory.isOutdatedBy(sample);
      if (isOutdated || performance.now() - statusAt > STATUS_PERIOD_MS) {
        statusAt = performance.now();
        await Promise.all([
          isOutdated && inventory.read(sample), this.#readStatus(signal), this.#readEvents(signal),
          sample.devices.some(now => now.jobs.length > 0) && this.#readJobs(signal)
        ]);
      }
      signal.throwIfAborted();
      await this.#record(sample, signal);
      this.picture = {
        ...inventory.joinedWith(sample),
        history: this.#history,
        events: this.#events,
        jobs: this.#jobs,
        sampledAt: new Date(sample.sampled_at),
      };
      this.#enter('live');
      sample = await this.#sampleAfter(sample, signal);
    }
  }

  /** A daemon that answers but no longer samples must not pass for live. */
  async #sampleAfter(last, signal) {
    const deadline = performance.now() + 3000 * this.status.interval_seconds + SILENCE_MARGIN_MS;
    do {
      const wait = SAMPLE_PERIOD_MS - performance.now() % SAMPLE_PERIOD_MS;
      await new Promise(resolve => setTimeout(resolve, wait));
      const sample = await getJson('v1/telemetry?details=false', signal, SAMPLE_TIMEOUT_MS);
      if (sample.sampled_at !== last.sampled_at) {
        return sample;
      }
    } while (performance.now() < deadline);
    throw new Error('there is no new sample');
  }

  async #readStatus(signal) {
    this.status = await getJson('v1/status', signal, SAMPLE_TIMEOUT_MS);
  }

  /** A reply that came late leaves no gap, since the daemon has the seconds in between. */
  async #record(sample, signal) {
    const isBehind = () => this.#history.fallsShortOf(sample, this.status.interval_seconds);
    if (isBehind()) {
      await this.#readHistory(signal);
      if (!isBehind()) {
        return;
      }
    }
    this.#history.add(sample, this.status.interval_seconds);
  }

  /** Without it, the charts begin now. A young daemon has the time before its start on disk. */
  async #readHistory(signal) {
    const read = path => getJson(path, signal, SAMPLE_TIMEOUT_MS).catch(() => null);
    const own = await read('v1/history');
    const [first] = own?.times ?? [];
    const since = new Date(Date.parse(own?.times.at(-1)) - 1000 * LIVE_SECONDS + SAMPLE_TIMEOUT_MS);
    const earlier =
        this.#history.times.length === 0 && since < new Date(first) &&
        await read(
            `v1/history?since=${since.toISOString()}&until=${first}&step=1s&field=${FIELDS}`);
    [earlier, own].filter(Boolean).forEach(
        reply => this.#history.catchUp(reply, this.status.interval_seconds));
  }

  async #readJobs(signal) {
    const reply = await getJson('v1/jobs', signal, SAMPLE_TIMEOUT_MS).catch(() => null);
    this.#jobs = reply?.jobs ?? [];
  }

  async #readEvents(signal) {
    const path = `v1/events?after=${this.#events?.at(-1)?.id ?? 0}`;
    const reply = await getJson(path, signal, SAMPLE_TIMEOUT_MS).catch(() => null);
    if (reply) {
      this.#events = [...this.#events ?? [], ...reply.events].slice(-MAX_EVENTS);
    }
  }
}

/** The large replies that seldom change. They are read when a sample hints that they did. */
class Inventory {
  #signal;
  #outline = '';
  #readAt = 0;
  #devices = [];
  #fabric;
  #topology;

  constructor(/** AbortSignal */ signal) {
    this.#signal = signal;
  }

  isOutdatedBy(sample) {
    return outline(sample) !== this.#outline ||
        performance.now() - this.#readAt > INVENTORY_PERIOD_MS;
  }

  async read(sample) {
    const get = path => getJson(path, this.#signal);
    const [{devices}, fabric] =
        await Promise.all([get('v1/devices'), get('v1/fabric?details=false')]);
    const lacksTopology = devices.length > 0 && devices.every(device => !device.numa_nodes);
    this.#topology = lacksTopology ? null : await get('v1/topology').catch(nullIfUnavailable);
    this.#devices = devices;
    this.#fabric = fabric;
    this.#outline = outline(sample);
    this.#readAt = performance.now();
  }

  joinedWith(sample) {
    const samples = new Map(sample.devices.map(now => [now.id, now]));
    const devices = this.#devices.filter(device => samples.has(device.id))
                        .map(device => ({...device, now: samples.get(device.id)}));
    return {devices, fabric: this.#fabric, topology: this.#topology};
  }
}

function nullIfUnavailable(failure) {
  if (failure instanceof Refusal && failure.status === 503) {
    return null;
  }
  throw failure;
}

/** Differs between two samples if a device or a port came, went or changed its state. */
function outline(sample) {
  const ports = part => part.fabric_ports?.map(port => port.status);
  return JSON.stringify(
      sample.devices.map(now => [now.id, now.bdf, now.health, ports(now), now.tiles.map(ports)]));
}
