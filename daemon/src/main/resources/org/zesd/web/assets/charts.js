// The charts of the whole node, or of one card and its tiles, and what they are to show.
import {Chart} from './chart.js';
import {choose, chooseSpan, chosenDevice, chosenId, chosenSpan, chosenTile, LIVE_SECONDS} from './choice.js';
import {byId, html, update} from './dom.js';
import {concerns} from './events.js';
import {FIELDS, withTiles} from './history.js';
import {Moment} from './moment.js';
import {Past} from './past.js';
import {BUSY, MEMORY, physical, POWER, TEMPERATURE} from './readings.js';

const DARK = matchMedia('(prefers-color-scheme: dark)');

export class Charts {
  #scope = byId('scope');
  #span = byId('span');
  #past = new Past();
  #moment = new Moment(byId('charts'), () => this.#showMoment());
  #charts = [
    new Chart(BUSY, 'Utilisation', this.#moment),
    new Chart(MEMORY, 'Memory', this.#moment),
    new Chart(POWER, 'Power', this.#moment),
    new Chart(TEMPERATURE, 'Temperature', this.#moment),
  ];
  #picture;

  constructor() {
    this.#span.value = chosenSpan();
    this.#scope.addEventListener('change', () => choose(this.#scope.value));
    this.#span.addEventListener('change', () => {
      chooseSpan(this.#span.value);
      this.show(this.#picture);
    });
    byId('back-to-now').addEventListener('click', () => this.#moment.set(null));
    DARK.addEventListener('change', () => this.#charts.forEach(chart => chart.repaint()));
  }

  show(/** import('./feed.js').Picture */ picture) {
    this.#picture = picture;
    this.#past.refresh().then(hasChanged => hasChanged && this.show(this.#picture));
    const {devices, events} = picture;
    const chosen = chosenDevice(devices);
    const tile = chosenTile(devices);
    this.#showScope(devices, chosen ? chosenId() : '');
    const isLive = chosenSpan() <= LIVE_SECONDS;
    const absent = isLive ? [] : this.#past.ids.filter(id => !devices.some(each => each.id === id));
    const cards = chosen ?
        [chosen.now] :
        [...physical(devices).map(({now}) => now), ...absent.map(sampleOfAbsent)];
    const history = isLive ? picture.history : this.#past;
    const times = history.times.filter(time => time >= history.times.at(-1) - chosenSpan());
    this.#moment.keepWithin(times);
    this.#charts.forEach(chart => chart.show({
      name: chosen && chosenId(),
      counted: tile ? [tile] : cards,
      drawn: chosen?.now.tiles.length ? chosen.now.tiles : cards,
      history,
      times,
      stepSeconds: isLive ? 0 : history.stepSeconds,
      events:
          (events ?? []).filter(event => !chosen || !event.device || concerns(event, chosen.id)),
    }));
    this.#showMoment();
  }

  #showScope(devices, id) {
    update(
        this.#scope, html('option', {value: ''}, 'all devices'),
        withTiles(devices.map(device => device.now))
            .map(({id}) => html('option', {value: id}, id)));
    if (this.#scope.value !== id) {
      this.#scope.value = id;
    }
  }

  #showMoment() {
    byId('back-to-now').classList.toggle('idle', this.#moment.time === null);
    this.#charts.forEach(chart => chart.showMoment());
  }
}

function sampleOfAbsent(id) {
  const each = value => Object.fromEntries(FIELDS.map(field => [field, value]));
  return {id, ...each(null), unavailable: each('lost')};
}
