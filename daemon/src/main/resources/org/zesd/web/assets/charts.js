// Charts of the whole node, or of one device and its tiles.

import {html, update} from './dom.js';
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
  #charts;
  #scope;
  #picture;

  constructor(/** Element */ parent, /** HTMLSelectElement */ scope) {
    this.#charts = [
      new Chart(parent, BUSY, 'Utilisation'),
      new Chart(parent, MEMORY, 'Memory in use'),
      new Chart(parent, POWER, 'Power'),
    ];
    this.#scope = scope;
    scope.addEventListener('change', () => this.show(this.#picture));
    DARK.addEventListener('change', () => this.#charts.forEach(chart => chart.repaint()));
  }

  show(/** import('./feed.js').Picture */ picture) {
    this.#picture = picture;
    const {devices, history} = picture;
    update(
        this.#scope, html('option', {value: ''}, 'all devices'),
        devices.map(({id}) => html('option', {value: id}, id)));
    const chosen = devices.find(device => device.id === this.#scope.value);
    const shown = chosen ? [chosen] : physical(devices);
    const parts = chosen?.now.tiles.length ? chosen.now.tiles : shown.map(device => device.now);
    this.#charts.forEach(chart => chart.show(shown, parts, history));
  }
}

class Chart {
  #reading;
  #figure = html('p.figure');
  #canvas = html('div.plot', {'aria-hidden': 'true'});
  #legend = html('ul.legend');
  #coverage = html('p.note');
  #plot = null;
  /** @type {Array<Line>} */
  #lines = [];
  #capacity = 0;

  constructor(parent, /** import('./readings.js').Reading */ reading, title) {
    this.#reading = reading;
    parent.append(html(
        'section.chart.panel', {'data-field': reading.field},
        html('header', {}, html('h3', {}, title), this.#figure), this.#canvas, this.#legend,
        this.#coverage));
    new ResizeObserver(() => this.#plot?.setSize(this.#size())).observe(this.#canvas);
  }

  repaint() {
    this.#plot?.redraw();
  }

  show(devices, parts, history) {
    const {field, capacity, unit = 1} = this.#reading;
    const figure = combined(this.#reading, devices);
    update(this.#figure, this.#headline(figure, devices));
    update(
        this.#coverage,
        figure?.reporting < devices.length &&
            `The figure above counts ${figure.reporting} of ${devices.length} devices.`);
    const each = parts.map(now => ({
                             name: now.id,
                             values: history.column(now.id, field),
                             newest: now[field],
                             excuse: whyMissing(now, field),
                           }));
    this.#lines = each.length > MAX_LINES ? spread(each, history.times) : each;
    this.#capacity = Math.max(0, ...parts.map(now => capacity(now) ?? 0)) / unit;
    const isBlank = !figure && each.every(line => line.values.every(value => value === null));
    this.#canvas.hidden = this.#legend.hidden = isBlank;
    if (this.#plot?.series.length !== this.#lines.length + 1) {
      this.#plot?.destroy();
      this.#plot = new uPlot(this.#options(), [], this.#canvas);
    }
    const scaled = line => line.values.map(value => value === null ? null : value / unit);
    this.#plot.setData([[...history.times], ...this.#lines.map(scaled)]);
    this.#showLegend();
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

  /** The values under the pointer, or else the newest. */
  #showLegend() {
    const row = this.#plot?.cursor.idx ?? null;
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
      cursor: {y: false, drag: {x: false, y: false}, points: {show: false}},
      hooks: {setCursor: [() => this.#showLegend()]},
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
