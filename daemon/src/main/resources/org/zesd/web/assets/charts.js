// Charts of the whole node, or of one device and its tiles.

import {choose, chosenDevice} from './choice.js';
import {byId, html, update} from './dom.js';
import {Moment} from './moment.js';
import {BUSY, combined, MEMORY, physical, POWER, sum} from './readings.js';
import {capitalized, clockTime, list, whyMissing} from './words.js';

const MAX_LINES = 8;
const HEIGHT = 140;
const TIME_LABEL_WIDTH = 48;
const TIME_STEPS_SECONDS = [15, 30, 60, 120, 300, 600];
const MIN_SPAN_SECONDS = 60;
const DARK = matchMedia('(prefers-color-scheme: dark)');

/**
 * @typedef {Object} Line
 * @property {string} name
 * @property {Array<?number>} values one for each time of the history
 * @property {?number} newest
 * @property {string} excuse why the newest value is missing, if it is
 */

export class Charts {
  #scope = byId('scope');
  #span = byId('span');
  #moment = new Moment(byId('charts'), () => this.#showMoment());
  #charts = [
    new Chart(BUSY, 'Utilisation', this.#moment),
    new Chart(MEMORY, 'Memory in use', this.#moment),
    new Chart(POWER, 'Power', this.#moment),
  ];
  #picture;

  constructor() {
    this.#scope.addEventListener('change', () => choose(this.#scope.value));
    this.#span.addEventListener('change', () => this.show(this.#picture));
    byId('back-to-now').addEventListener('click', () => this.#moment.set(null));
    DARK.addEventListener('change', () => this.#charts.forEach(chart => chart.repaint()));
  }

  show(/** import('./feed.js').Picture */ picture) {
    this.#picture = picture;
    const {devices, history} = picture;
    const chosen = chosenDevice(devices);
    update(
        this.#scope, html('option', {value: ''}, 'all devices'),
        devices.map(({id}) => html('option', {value: id}, id)));
    if (this.#scope.value !== (chosen?.id ?? '')) {
      this.#scope.value = chosen?.id ?? '';
    }
    const shown = chosen ? [chosen] : physical(devices);
    const parts = chosen?.now.tiles.length ? chosen.now.tiles : shown.map(device => device.now);
    const times = history.times.filter(time => time >= history.times.at(-1) - this.#span.value);
    this.#moment.keepWithin(times);
    this.#charts.forEach(chart => chart.show(shown, parts, history, times));
    this.#showMoment();
  }

  #showMoment() {
    byId('back-to-now').classList.toggle('idle', this.#moment.time === null);
    this.#charts.forEach(chart => chart.showMoment());
  }
}

class Chart {
  #reading;
  #moment;
  #times = [];
  #when = html('p.when.note');
  #marker = html('div.marker');
  #figure = html('p.figure');
  #canvas = html('div.plot', {'aria-hidden': 'true'});
  #legend = html('ul.legend');
  #coverage = html('p.note');
  #plot = null;
  /** @type {Array<Line>} */
  #lines = [];
  #capacity = 0;

  constructor(/** import('./readings.js').Reading */ reading, title, /** Moment */ moment) {
    this.#reading = reading;
    this.#moment = moment;
    byId('charts').append(html(
        'section.chart.panel', {'data-field': reading.field},
        html('header', {}, html('h3', {}, title), this.#figure), this.#canvas, this.#when,
        this.#legend, this.#coverage));
    new ResizeObserver(() => this.#plot?.setSize(this.#size())).observe(this.#canvas);
  }

  repaint() {
    this.#plot?.redraw();
  }

  show(devices, parts, history, times) {
    this.#times = times;
    const {field, capacity, unit = 1} = this.#reading;
    const figure = combined(this.#reading, devices);
    update(this.#figure, this.#headline(figure, devices));
    update(
        this.#coverage,
        figure?.reporting < devices.length &&
            `The figure above counts ${figure.reporting} of ${devices.length} devices.`);
    const each = parts.map(now => ({
                             name: now.id,
                             values: history.column(now.id, field).slice(-times.length),
                             newest: now[field],
                             excuse: whyMissing(now, field),
                           }));
    this.#lines = each.length > MAX_LINES ? spread(each, times) : each;
    this.#capacity = Math.max(0, ...parts.map(now => capacity(now) ?? 0)) / unit;
    const isBlank = !figure && each.every(line => line.values.every(value => value === null));
    this.#canvas.hidden = this.#when.hidden = this.#legend.hidden = isBlank;
    if (this.#plot?.series.length !== this.#lines.length + 1) {
      this.#plot?.destroy();
      this.#plot = new uPlot(this.#options(), [], this.#canvas);
      this.#plot.over.append(this.#marker);
      this.#moment.follow(this.#plot.over, left => this.#plot.posToVal(left, 'x'));
    }
    const scaled = line => line.values.map(value => value === null ? null : value / unit);
    this.#plot.setData([times, ...this.#lines.map(scaled)]);
  }

  #headline(figure, devices) {
    const {field, format, adds} = this.#reading;
    if (!figure) {
      const reasons = new Set(devices.map(device => whyMissing(device.now, field)));
      return html('span.missing', {}, capitalized(list([...reasons])));
    }
    const remark = figure.capacity ? ` of ${format(figure.capacity)}` :
                                     !adds && figure.reporting > 1 && ' on average';
    return [html('b', {}, format(figure.value)), remark];
  }

  /** The values of the chosen moment, or else the newest. */
  showMoment() {
    const {time} = this.#moment;
    const row = time === null ? null : this.#times.indexOf(time);
    this.#marker.hidden = time === null;
    if (time !== null) {
      // uPlot sets its scales only after the current task.
      queueMicrotask(() => this.#marker.style.left = `${this.#plot.valToPos(time, 'x')}px`);
    }
    update(
        this.#when,
        time === null ? 'Now' : html('b', {}, `At ${clockTime(new Date(1000 * time))}`));
    update(this.#legend, this.#lines.map(({name, values, newest, excuse}, index) => {
      const value = row === null ? newest : values[row] ?? null;
      const shown = value !== null ? html('b', {}, this.#reading.format(value)) :
          row === null             ? html('span.missing', {}, excuse) :
                                     'gap';
      return html(`li.line-${index}`, {}, `${name} `, shown);
    }));
  }

  #size() {
    return {width: this.#canvas.clientWidth, height: HEIGHT};
  }

  #options() {
    const {format, unit = 1} = this.#reading;
    const axis = {
      stroke: color('muted'),
      font: '11px system-ui, sans-serif',
      ticks: {show: false},
      grid: {stroke: color('rule'), width: 1},
    };
    const fits = (plot, time) =>
        plot.valToPos(plot.scales.x.max, 'x') - plot.valToPos(time, 'x') > TIME_LABEL_WIDTH / 2;
    const timeLabels = (plot, times) =>
        times.map(time => fits(plot, time) ? clockTime(new Date(1000 * time)) : '');
    const valueLabels = (plot, values) =>
        values.map(value => format(value * unit).replace('.0 ', ' '));
    return {
      ...this.#size(),
      padding: [8, 6, 0, 0],
      legend: {show: false},
      cursor: {show: false},
      scales: {
        x: {range: (plot, first, last) => [Math.min(first, last - MIN_SPAN_SECONDS), last]},
        y: {range: (plot, least, most) => [0, Math.max(this.#capacity || 1.1 * most, most) || 1]},
      },
      axes: [
        {
          ...axis,
          size: 22,
          space: 60,
          incrs: TIME_STEPS_SECONDS,
          grid: {show: false},
          values: timeLabels
        },
        {...axis, size: 54, space: 24, values: valueLabels},
      ],
      series: [
        {},
        ...this.#lines.map(
            (line, index) => ({stroke: color(`line-${index}`), width: 1.5, points: {show: false}})),
      ],
    };
  }
}

/** Looked up at each drawing, as the theme can change. */
function color(name) {
  return () => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
}

/** Three lines that stand for more than can be told apart. */
function spread(/** Array<Line> */ lines, times) {
  const present = values => values.filter(value => value !== null);
  const rows = times.map((time, row) => present(lines.map(line => line.values[row])));
  const newest = present(lines.map(line => line.newest));
  const line = (name, pick) => {
    const pickAny = row => row.length > 0 ? pick(row) : null;
    return {name, values: rows.map(pickAny), newest: pickAny(newest), excuse: lines[0].excuse};
  };
  return [
    line('highest', row => Math.max(...row)),
    line('mean', row => sum(row) / row.length),
    line('lowest', row => Math.min(...row)),
  ];
}
