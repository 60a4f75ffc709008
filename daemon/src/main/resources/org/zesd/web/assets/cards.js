// A card with its tiles.

import {chosenId, linkTo} from './choice.js';
import {html, svg} from './dom.js';
import {BUSY, FAN, MEDIA, MEMORY, POWER, TEMPERATURE} from './readings.js';
import {ailments, HEALTH, list, whyMissing} from './words.js';

export function card(/** Object */ device, /** Array<Object> */ links) {
  const {now} = device;
  const {state, reasons} = now.health;
  const traits = [
    device.integrated && `integrated ${device.type.toUpperCase()}`,
    device.virtual_function && `virtual function of ${device.physical_function ?? 'a card'}`,
    heldBy(now),
  ].filter(Boolean);
  const ifItHasThem = [MEDIA, FAN].filter(({field}) => now[field] !== null);
  return html(
      'article.card', {...marks(device.id, state), 'aria-label': device.id},
      html(
          'header', {}, html('h3', {}, linkTo(device.id)), html('span.note', {}, device.bdf),
          html('span.health.marked', {}, HEALTH[state] ?? state)),
      html(
          'p.model.note', {},
          [withoutTrademarks(device.model ?? 'Unknown model'), ...traits].join(' · ')),
      reasons.length > 0 && html('p.ailments', {}, `It ${ailments(now.health)}.`),
      readings(now, [BUSY, MEMORY, POWER, TEMPERATURE, ...ifItHasThem], {withCapacity: true}),
      now.tiles.length > 0 && html('div.tiles', {}, now.tiles.map(each => tile(each, now, links))));
}

function marks(id, state) {
  return {'data-id': id, 'data-state': state, 'aria-current': id === chosenId()};
}

export function withoutTrademarks(/** string */ model) {
  return model.replace(/\((R|TM)\)/g, '');
}

function tile(now, cardNow, links) {
  const state = tileState(now, cardNow, links);
  return html(
      'div.tile', marks(now.id, state),
      html(
          'h4', {}, linkTo(now.id, `Tile ${now.id}`),
          state !== 'ok' && html('span.marked', {role: 'img', 'aria-label': HEALTH[state]})),
      heldBy(now) && html('p.job.note', {}, heldBy(now)),
      readings(now, [BUSY, MEMORY, POWER], {withCapacity: false}));
}

export function heldBy({jobs}) {
  return jobs.length > 0 && `${jobs.length > 1 ? 'jobs' : 'job'} ${list(jobs)}`;
}

/** The API judges only cards. A tile shares its card's state, unless links alone are to blame. */
function tileState(now, {health}, links) {
  const onlyLinks = health.reasons.every(reason => reason.startsWith('link_'));
  const hasBadPort = now.fabric_ports?.some(port => ['failed', 'degraded'].includes(port.status));
  const hasBadLink =
      links.some(({a, b, status}) => status !== 'healthy' && [a, b].includes(now.id));
  return onlyLinks && !hasBadPort && !hasBadLink ? 'ok' : health.state;
}

/** One row for each reading, or one line for all if they are missing for the same reason. */
function readings(now, shown, {withCapacity}) {
  const reasons = new Set(shown.map(({field}) => now[field] === null && whyMissing(now, field)));
  const [reason] = reasons;
  if (reason && reasons.size === 1) {
    return html('p.missing', {}, `No readings: ${reason}`);
  }
  const row = reading => [html('dt', {}, reading.label), value(now, reading, withCapacity)];
  return html('dl', {}, shown.map(row));
}

function value(now, {field, format, capacity, adds}, withCapacity) {
  if (now[field] === null) {
    return html('dd.missing', {'data-field': field}, whyMissing(now, field));
  }
  const most = capacity(now);
  const limit = withCapacity && adds && most > 0 && html('small', {}, ` / ${format(most)}`);
  return html(
      'dd', {'data-field': field}, most > 0 && bar(now[field] / most),
      html('span', {}, format(now[field]), limit));
}

function bar(ratio) {
  const width = `${Math.min(100, 100 * ratio).toFixed(1)}%`;
  return svg('svg.bar', {'aria-hidden': 'true'}, svg('rect', {width, height: '100%'}));
}
