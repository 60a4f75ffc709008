// What has happened, in words: as lists, and as marks on the charts.
import {linkTo} from './choice.js';
import {html, svg} from './dom.js';
import {ailments, dayAndTime, list} from './words.js';

const SHOWN = 8;
const SHOWN_ARRIVALS = 4;
const MARK_PLACES = 200;
const SEVERITIES = ['info', 'warning', 'critical'];
const GOOD_NEWS = /^(is ok again|came up)|is healthy$/;

/** The names of the lists that show all their events. */
const unfolded = new Set();

export function toggleList(/** string */ name) {
  if (!unfolded.delete(name)) {
    unfolded.add(name);
  }
}

export function eventsPanel(/** ?Array<Object> */ events) {
  return html('section.panel', {id: 'events'}, html('h2', {}, 'Events'), eventList('node', events));
}

/** A link's event is filed under the card at one of its ends, and names both. */
export function concerns(/** Object */ {kind, device, detail}, /** string */ id) {
  return device === id || (kind === 'link' && detail.split(/[ .]/).includes(id));
}

export function eventList(/** string */ name, /** ?Array<Object> */ events) {
  if (!events?.length) {
    return html('p.missing', {}, events ? 'No events.' : 'The events cannot be read.');
  }
  const isUnfolded = unfolded.has(name);
  const item = event => html(
      'li.marked', {'data-state': stateOf(event)},
      html(
          'span', {}, event.device && [linkTo(event.device), ' '], inWords(event), ' ',
          html('time.note', {datetime: event.time}, dayAndTime(new Date(event.time)))));
  const toggle = html(
      'button.quiet', {'data-list': name, 'aria-expanded': isUnfolded},
      isUnfolded ? 'Show fewer' : `Show all ${events.length}`);
  return html(
      'div', {},
      html('ul.faults', {}, (isUnfolded ? events : foremost(events)).map(item).reverse()),
      events.length > SHOWN && toggle);
}

/** A card that comes or goes is the cause of many other events, and must not drown in them. */
function foremost(events) {
  const shown = new Set(events.filter(({kind}) => kind === 'device').slice(-SHOWN_ARRIVALS));
  events.filter(event => !shown.has(event))
      .slice(shown.size - SHOWN)
      .forEach(event => shown.add(event));
  return events.filter(event => shown.has(event));
}

function stateOf({severity, detail}) {
  return severity !== 'info' ? severity : GOOD_NEWS.test(detail) ? 'ok' : 'news';
}

function inWords({detail, jobs, omitted}) {
  const [, codes, heat] = detail.match(/^is now \w+: (.*?)(?:, at (\d+) C)?$/) ?? [];
  const what = codes ? `${ailments({reasons: codes.split(', ')})}${heat ? `, at ${heat} °C` : ''}` :
                                                                          detail.replace(/is failed$/, 'has failed')
                           .replace(/^ras_\w+/, field => `${field.slice(4).replaceAll('_', ' ')}`);
  return [what, jobs.length > 0 && `(job ${list(jobs)})`, omitted > 0 && `(and ${omitted} more)`]
      .filter(Boolean)
      .join(' ');
}

/** The one that tells most of those between two times, in seconds since 1970. */
export function headline(/** Array<Object> */ events, /** number */ from, /** number */ to) {
  const event = weightiest(events.filter(({time}) => isWithin(time, from, to)));
  return event && `${event.device ?? ''} ${inWords(event)}`.trim();
}

/** Lines across a chart that shows those times. Events that would overlap share one. */
export function marks(/** Array<Object> */ events, /** number */ from, /** number */ to) {
  const place = ({time}) =>
      Math.round(MARK_PLACES * (Date.parse(time) / 1000 - from) / (to - from));
  const byPlace = new Map();
  events.filter(({time}) => isWithin(time, from, Infinity))
      .forEach(
          event =>
              byPlace.set(place(event), weightiest([byPlace.get(place(event)) ?? event, event])));
  return [...byPlace].map(([at, event]) => {
    const x = `${Math.min(100, 100 * at / MARK_PLACES)}%`;
    return svg('line', {x1: x, x2: x, y1: 0, y2: '100%', 'data-state': stateOf(event)});
  });
}

function isWithin(time, from, to) {
  return Date.parse(time) / 1000 >= from && Date.parse(time) / 1000 < to;
}

function weightiest(events) {
  const weight = ({severity, kind}) => 2 * SEVERITIES.indexOf(severity) + (kind === 'device');
  return events.reduce((most, event) => weight(event) > weight(most) ? event : most, events[0]);
}
