// Keeps a picture of the node up to date, for as long as the tab is visible.

import {getJson, readStream, Refusal} from './api.js';
import {History} from './history.js';

const RETRY_MS = 1000;
const STATUS_PERIOD_MS = 3000;
const STATUS_TIMEOUT_MS = 5000;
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
    let history = null;
    const inventory = new Inventory(signal);
    const silence = new Watchdog(3000 * this.status.interval_seconds + SILENCE_MARGIN_MS);
    const stream = readStream(signal, async sample => {
      silence.stop();  // Time spent on other requests is no silence of the stream.
      if (inventory.isOutdatedBy(sample)) {
        await Promise.all([inventory.read(sample), this.#readStatus(signal)]);
      }
      // Read only once the stream works, as it is the largest reply.
      history ??= new History(await getJson('v1/history', signal), this.status.interval_seconds);
      silence.start();
      history.add(sample);
      this.picture = {
        ...inventory.joinedWith(sample),
        history,
        sampledAt: new Date(sample.sampled_at)
      };
      this.#enter('live');
    });
    await Promise.race([stream, silence.alarm, this.#pollStatus(signal)]);
    throw new Error('the stream ended or went silent');
  }

  async #pollStatus(signal) {
    while (true) {
      await new Promise(resolve => setTimeout(resolve, STATUS_PERIOD_MS));
      await this.#readStatus(signal);
      this.#onChange();
    }
  }

  async #readStatus(signal) {
    this.status = await getJson('v1/status', signal, STATUS_TIMEOUT_MS);
  }
}

/** A cut cable or a frozen daemon closes no connection, so silence must count as failure. */
class Watchdog {
  #patienceMs;
  #ring;
  #timer = 0;

  constructor(/** number */ patienceMs) {
    this.#patienceMs = patienceMs;
    /** @type {Promise<void>} */
    this.alarm = new Promise(resolve => this.#ring = resolve);
    this.start();
  }

  start() {
    this.#timer = setTimeout(this.#ring, this.#patienceMs);
  }

  stop() {
    clearTimeout(this.#timer);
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
    const [{devices}, fabric] = await Promise.all([get('v1/devices'), get('v1/fabric')]);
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
      sample.devices.map(now => [now.id, now.bdf, now.up, ports(now), now.tiles.map(ports)]));
}
