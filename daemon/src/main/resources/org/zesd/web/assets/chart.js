// One reading over time: a large figure, the lines with the events among them, and a legend.
import {byId, html, svg, update} from './dom.js';
import {headline, marks} from './events.js';
import {combined, sum} from './readings.js';
import {capitalized, clockTime, dayAndTime, duration, list, whyMissing} from './words.js';

const MAX_LINES = 8;
const HEIGHT = 140;
const TIME_LABEL_WIDTH = 48;
const DAY_SECONDS = 86_400;
const TIME_STEPS_SECONDS =
    [15, 30, 60, 120, 300, 600, 900, 1800, 10_800, 21_600, 43_200, DAY_SECONDS, 2 * DAY_SECONDS];
const MIN_SPAN_SECONDS = 60;

/**
 * @typedef {Object} View
 * @property {string|undefined} name of the chosen card or tile
 * @property {Array<Object>} counted the samples that make the large figure
 * @property {Array<Object>} drawn those that get a line
 * @property {Object} history a History or a Past
 * @property {Array<number>} times the last of its times
 * @property {number} stepSeconds what each value is the mean of; 0 for single samples
 * @property {Array<Object>} events
 */

/**
 * @typedef {Object} Line
 * @property {string} name
 * @property {Array<?number>} values one for each time of the history
 * @property {?number} newest
 * @property {string} excuse why the newest value is missing, if it is
 */

export class Chart {
  #reading;
  #moment;
  #title;
  #heading = html('h3');
  #when = html('p.when.note');
  #marker = html('div.marker');
  #marks = svg('svg.event-marks');
  #figure = html('p.figure');
  #canvas = html('div.plot', {'aria-hidden': 'true'});
  #legend = html('ul.legend');
  #coverage = html('p.note');
  #plot = null;
  #layout = '';
  /** @type {View} */
  #view;
  /** @type {Array<Line>} */
  #lines = [];
  #capacity = 0;

  constructor(/** import('./readings.js').Reading */ reading, title, /** Moment */ moment) {
    this.#reading = reading;
    this.#moment = moment;
    this.#title = title;
    byId('charts').append(html(
        'section.chart.panel', {'data-field': reading.field},
        html('header', {}, this.#heading, this.#figure), this.#canvas, this.#when, this.#legend,
        this.#coverage));
    new ResizeObserver(() => this.#plot?.setSize(this.#size())).observe(this.#canvas);
  }

  repaint() {
    this.#plot?.redraw();
  }

  show(/** View */ view) {
    this.#view = view;
    const {name, counted, drawn, times, events} = view;
    const {field, capacity, unit = 1} = this.#reading;
    update(this.#heading, name ? `${this.#title} of ${name}` : this.#title);
    const each = drawn.map(now => ({
                             name: now.id,
                             values: this.#column(now.id),
                             newest: now[field],
                             excuse: whyMissing(now, field),
                           }));
    this.#lines = each.length > MAX_LINES ? spread(each, times) : each;
    this.#capacity = Math.max(0, ...drawn.map(now => capacity(now) ?? 0)) / unit;
    const isBlank = !combined(this.#reading, counted) &&
        each.every(line => line.values.every(value => value === null));
    this.#canvas.hidden = this.#when.hidden = this.#legend.hidden = isBlank;
    if (this.#layout !== `${this.#lines.length} ${name}`) {
      this.#layout = `${this.#lines.length} ${name}`;
      this.#plot?.destroy();
      this.#plot = new uPlot(this.#options(), [], this.#canvas);
      this.#plot.over.append(this.#marks, this.#marker);
      this.#moment.follow(this.#plot.over, left => this.#plot.posToVal(left, 'x'));
    }
    const scaled = line => line.values.map(value => value === null ? null : value / unit);
    this.#plot.setData([times, ...this.#lines.map(scaled)]);
    update(this.#marks, times.length > 0 && marks(events, ...timeRange(times[0], times.at(-1))));
  }

  /** A mean over a long step would hide that a card was too hot. */
  get #showsPeaks() {
    return this.#reading.peaks && this.#view.stepSeconds > 0;
  }

  #column(id, ofPeaks = this.#showsPeaks) {
    const field = `${ofPeaks ? 'peak_' : ''}${this.#reading.field}`;
    return this.#view.history.column(id, field).slice(-this.#view.times.length);
  }

  /** The values of the chosen moment, or else the newest. */
  showMoment() {
    const {time} = this.#moment;
    const row = time === null ? null : this.#view.times.indexOf(time);
    this.#marker.hidden = time === null;
    if (time !== null) {
      // uPlot sets its scales only after the current task.
      queueMicrotask(() => this.#marker.style.left = `${this.#plot.valToPos(time, 'x')}px`);
    }
    this.#showFigure(row);
    update(this.#when, time === null ? this.#view.history.excuse ?? 'Now' : this.#describe(time));
    update(this.#legend, this.#lines.map(({name, values, newest, excuse}, index) => {
      const value = row === null ? newest : values[row] ?? null;
      const shown = value !== null ? html('b', {}, this.#reading.format(value)) :
          row === null             ? html('span.missing', {}, excuse) :
                                     'gap';
      return html(
          `li.line-${index}`, {'aria-current': name === this.#view.name}, `${name} `, shown);
    }));
  }

  #describe(time) {
    const {counted, stepSeconds, events} = this.#view;
    const date = new Date(1000 * time);
    const kind = this.#showsPeaks ? 'Peak' : 'Mean';
    const when = stepSeconds ? `${kind} of ${duration(stepSeconds)} from ${dayAndTime(date)}` :
                               `At ${clockTime(date)}`;
    const event = stepSeconds ? headline(events, time, time + stepSeconds) :
                                headline(events, time - 1, time + 1);
    const row = this.#view.times.indexOf(time);
    const peaks = stepSeconds > 0 && !this.#showsPeaks ?
        counted.map(({id}) => this.#column(id, true)[row]).filter(Number.isFinite) :
        [];
    const whose = counted.length > 1 ? 'highest peak of a card' : 'peak';
    const peak = peaks.length > 0 && ` · ${whose} ${this.#reading.format(Math.max(...peaks))}`;
    return [html('b', {}, when), peak, event && html('span.event', {}, ` · ${event}`)];
  }

  #showFigure(row) {
    const {field, format, adds, peaks} = this.#reading;
    const {counted} = this.#view;
    const atTheMoment = now => ({...now, [field]: this.#column(now.id)[row] ?? null});
    const figure = combined(this.#reading, row === null ? counted : counted.map(atTheMoment));
    update(
        this.#coverage,
        figure?.reporting < counted.length &&
            `The figure above counts ${figure.reporting} of ${counted.length} devices.`);
    if (figure) {
      const ofSeveral = !adds && figure.reporting > 1 && (peaks ? ' at most' : ' on average');
      const remark = figure.capacity ? ` of ${format(figure.capacity)}` : ofSeveral;
      update(this.#figure, html('b', {}, format(figure.value)), remark);
    } else {
      const reasons = new Set(counted.map(now => row === null ? whyMissing(now, field) : 'a gap'));
      update(this.#figure, html('span.missing', {}, capitalized(list([...reasons]))));
    }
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
    const valueLabels = (plot, values) =>
        values.map(value => format(value * unit).replace('.0 ', ' '));
    const isStressed = line => line.name === this.#view.name;
    const series = (line, index) => ({
      stroke: color(`line-${index}`),
      width: isStressed(line) && this.#lines.length > 1 ? 3 : 1.5,
      alpha: isStressed(line) || !this.#lines.some(isStressed) ? 1 : 0.4,
      points: {show: false, size: 4, filter: lonePoints},
    });
    return {
      ...this.#size(),
      padding: [8, 6, 0, 0],
      legend: {show: false},
      cursor: {show: false},
      scales: {
        x: {range: (plot, first, last) => timeRange(first, last)},
        y: {range: (plot, least, most) => [0, Math.max(this.#capacity || 1.1 * most, most) || 1]},
      },
      axes: [
        {
          ...axis,
          size: 22,
          space: 44,
          incrs: TIME_STEPS_SECONDS,
          grid: {show: false},
          values: timeLabels
        },
        {...axis, size: 54, space: 24, values: valueLabels},
      ],
      series: [{}, ...this.#lines.map(series)],
    };
  }
}

function timeRange(first, last) {
  return [Math.min(first, last - MIN_SPAN_SECONDS), last];
}

function timeLabels(plot, times, axis, room, stepSeconds) {
  const fits = time =>
      plot.valToPos(plot.scales.x.max, 'x') - plot.valToPos(time, 'x') > TIME_LABEL_WIDTH / 2;
  const label = date => stepSeconds >= DAY_SECONDS ?
      date.toLocaleDateString('en-GB', {weekday: 'short', day: 'numeric'}) :
      stepSeconds >= 60 ? clockTime(date).slice(0, -3) :
                          clockTime(date);
  return times.map(time => fits(time) ? label(new Date(1000 * time)) : '');
}

/** A value between two gaps makes no line. */
function lonePoints(plot, series) {
  const values = plot.data[series];
  const has = row => (values[row] ?? null) !== null;
  return values.map((value, row) => row).filter(row => has(row) && !has(row - 1) && !has(row + 1));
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
