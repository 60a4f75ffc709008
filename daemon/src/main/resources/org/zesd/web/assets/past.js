// The spans that are longer than the live history. The daemon gives their means from its disk.
import {getJson} from './api.js';
import {chosenSpan, LIVE_SECONDS} from './choice.js';
import {FIELDS, seconds, withTiles} from './history.js';

const MAX_POINTS = 340;
const STEPS_SECONDS = [60, 300, 1800];
const REFRESH_MS = 60_000;
const RETRY_MS = 5000;

/** It has the `times` and `column` of a History. */
export class Past {
  /** @type {Array<number>} */
  times = [];
  stepSeconds = 0;
  /** @type {Array<string>} the cards, of which some may have left the node */
  ids = [];
  /** @type {?string} why there are no times */
  excuse = null;
  #columns = new Map();
  #span = 0;
  #dueAt = 0;

  /**
   * Reads the chosen span, if that is new or has aged. Resolves to whether anything has changed.
   */
  async refresh() {
    const span = chosenSpan();
    if (span <= LIVE_SECONDS || (span === this.#span && performance.now() < this.#dueAt)) {
      return false;
    }
    if (span !== this.#span) {
      this.#take({times: [], devices: []}, 'Reading the history…');
    }
    this.#span = span;
    this.#dueAt = performance.now() + REFRESH_MS;
    const step = STEPS_SECONDS.find(each => span / each <= MAX_POINTS);
    const fields = FIELDS.flatMap(field => [field, `peak_${field}`]);
    const path = `v1/history?since=${span}s&step=${step}s&field=${fields}`;
    const reply = await getJson(path, new AbortController().signal).catch(failure => failure);
    if (span === this.#span && reply instanceof Error) {
      this.#dueAt = performance.now() + RETRY_MS;
      this.#take({times: [], devices: []}, `The history cannot be read: ${reply.message}`);
    } else if (span === this.#span) {
      this.#take(reply, null);
    }
    return true;
  }

  #take(reply, excuse) {
    this.times = reply.times.map(seconds);
    this.stepSeconds = reply.step_seconds;
    this.excuse = excuse;
    this.ids = reply.devices.map(({id}) => id);
    this.#columns = new Map(withTiles(reply.devices).map(part => [part.id, part]));
  }

  column(/** string */ id, /** string */ field) {
    return this.#columns.get(id)?.[field] ?? this.times.map(() => null);
  }
}
