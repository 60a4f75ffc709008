// What the node is doing and what is wrong with it, in sentences.

import {hasToken, Refusal} from './api.js';
import {linkTo} from './choice.js';
import {html} from './dom.js';
import {BUSY, combined, physical, POWER} from './readings.js';
import {ailment, capitalized, clockTime, count, list, percent, watts} from './words.js';

const IDLE_RATIO = 0.01;
const MAX_NAMED = 6;

/** @typedef {{state: string, verdict: import('./dom.js').Content, activity: string}} Summary */

/** @return {Summary} */
export function summarize({phase, failure, status, picture}) {
  if (phase === 'live') {
    return ofNode(physical(picture.devices), picture.devices, status.problems);
  }
  const age = picture ? `The values below are old, from ${clockTime(picture.sampledAt)}.` : '';
  const waiting = (verdict, state = 'waiting', more = '') =>
      ({state, verdict, activity: `${more} ${age}`.trim()});
  switch (phase) {
    case 'starting':
      return waiting('zesd is starting, and looking for devices.');
    case 'paused':
      return waiting('Paused while this tab is hidden.');
    case 'locked':
      return waiting(hasToken() ? 'The token is wrong.' : 'This node needs a token.', 'warning');
    case 'unreachable': {
      const cause = failure instanceof Refusal ? `${capitalized(failure.message)}. ` : '';
      return waiting('zesd is unreachable.', 'critical', `${cause}This page keeps trying.`);
    }
    default:
      return waiting('Connecting to zesd…');
  }
}

function ofNode(cards, devices, problems) {
  if (devices.length === 0) {
    return {state: 'warning', verdict: 'No GPU was found.', activity: 'zesd keeps looking.'};
  }
  const activity = describeWork(cards.filter(card => card.now.up));
  const ailing = ['critical', 'warning'].flatMap(
      state => devices.filter(device => device.now.health.state === state));
  if (ailing.length > 0) {
    return {state: ailing[0].now.health.state, verdict: describeAiling(ailing), activity};
  }
  return problems.length > 0 ?
      {state: 'warning', verdict: `zesd reports ${count(problems.length, 'problem')}.`, activity} :
      {state: 'ok', verdict: 'All is well.', activity};
}

/** A sentence for each cause. A lost card comes first, since it explains its partners' links. */
function describeAiling(devices) {
  const reasons = [...new Set(devices.flatMap(device => device.now.health.reasons))];
  return reasons.sort((one, other) => (other === 'lost') - (one === 'lost')).map((reason, at) => {
    const some = devices.filter(device => device.now.health.reasons.includes(reason));
    return [at > 0 && ' ', names(some), ` ${ailment(reason, some.length)}.`];
  });
}

function names(devices) {
  const [{id, type}] = devices;
  if (devices.length === 1) {
    return [`${capitalized(kind(type))} `, linkTo(id)];
  }
  const before = at => at === 0 ? '' : at === devices.length - 1 ? ' and ' : ', ';
  return devices.length > MAX_NAMED ? linkTo(id, count(devices.length, 'device')) :
                                      devices.map((device, at) => [before(at), linkTo(device.id)]);
}

function kind(type) {
  return type === 'gpu' || type === 'npu' ? type.toUpperCase() : 'device';
}

function describeWork(cards) {
  if (cards.length === 0) {
    return 'No device is working.';
  }
  const kinds = cards.map(card => kind(card.type));
  const subject = list(
      [...new Set(kinds)].map(name => count(kinds.filter(each => each === name).length, name)));
  const samples = cards.map(card => card.now);
  const busy = combined(BUSY, samples);
  const power = combined(POWER, samples);
  const jobs = new Set(cards.flatMap(card => card.now.jobs)).size;
  const partly = figure => figure.reporting < cards.length;
  const load = !busy ? 'present' : busy.value < IDLE_RATIO ? 'idle' : `${percent(busy.value)} busy`;
  return [
    `${subject} ${cards.length === 1 ? 'is' : 'are'} ${load}`,
    busy && partly(busy) ? ` (judging by ${busy.reporting} of them)` : '',
    jobs > 0 ? ` with ${count(jobs, 'job')}` : '',
    power ? `, drawing ${partly(power) ? 'at least ' : ''}${watts(power.value)}` : '',
    '.',
  ].join('');
}

export function problemItems(/** Array<Object> */ problems) {
  return problems.map(
      ({code, device, detail}) => html(
          'li.marked', {'data-state': 'warning'},
          html(
              'span', {}, device && html('b', {}, `${device}: `), `${detail} `,
              html('code', {}, code))));
}
