// All about the chosen card, and what has happened to it or to the node.

import {withoutTrademarks} from './cards.js';
import {chosenDevice, linkTo} from './choice.js';
import {html} from './dom.js';
import {ailments, list, watts, whyMissing} from './words.js';

const EVENTS_SHOWN = 8;
const STATES = {
  info: 'waiting',
  warning: 'warning',
  critical: 'critical',
};

export function detailsPanel(/** import('./feed.js').Picture */ {devices, events}) {
  const device = chosenDevice(devices);
  return device &&
      html('section.panel', {'data-state': device.now.health.state},
           html(
               'header', {}, html('h2', {}, device.id),
               html('p.note', {}, `${withoutTrademarks(device.model ?? '')} ${device.bdf ?? ''}`),
               linkTo('', 'Show all devices')),
           device.now.health.reasons.length > 0 &&
               html('p.ailments', {}, `It ${ailments(device.now.health)}.`),
           html(
               'div.columns', {}, html('dl', {}, facts(device)),
               eventList(events?.filter(event => concerns(event, device.id)))));
}

export function eventsPanel(/** ?Array<Object> */ events) {
  return html('section.panel', {id: 'events'}, html('h2', {}, 'Events'), eventList(events));
}

/** A link's event is filed under the card at one of its ends, and names both. */
function concerns({kind, device, detail}, id) {
  return device === id || (kind === 'link' && detail.split(/[ .]/).includes(id));
}

function facts({now, driver_version}) {
  const all = group => [now, ...now.tiles].flatMap(part => part[group] ?? []);
  const pcie = (generation, lanes) => `Gen${generation} x${lanes}`;
  const ports = status => all('fabric_ports').filter(port => port.status === status).length;
  const row = (label, field, text = String) =>
      [html('dt', {}, label),
       now[field] === null ? html('dd.missing', {}, whyMissing(now, field)) :
                             html('dd', {}, text(now[field])),
  ];
  return [
    [html('dt', {}, 'Driver'), html('dd', {}, driver_version ?? 'unknown')],
    row('Firmware', 'firmware', () => list(all('firmware').map(at => `${at.name} ${at.version}`))),
    row('PCIe now', 'pcie_lanes', lanes => pcie(now.pcie_generation, lanes)),
    row('PCIe at best', 'pcie_best_lanes', lanes => pcie(now.pcie_best_generation, lanes)),
    row('ECC', 'ecc_enabled', isOn => isOn ? 'on' : 'off'),
    row('Power limit', 'power_limit_watts', watts),
    row('Clock', 'frequency_hertz', hertz => `${Math.round(hertz / 1e6)} MHz`),
    row('Corrected errors', 'ras_correctable_errors'),
    row('Uncorrectable errors', 'ras_uncorrectable_errors'),
    row('Xe Link ports', 'fabric_ports', () => `${ports('healthy') + ports('degraded')} up`),
  ];
}

function eventList(events) {
  if (!events?.length) {
    return html('p.missing', {}, events ? 'No events.' : 'The events cannot be read.');
  }
  const item = ({time, severity, device, detail, jobs, omitted}) => html(
      'li.marked', {'data-state': STATES[severity]},
      html(
          'span', {}, device && [linkTo(device), ' '], detail,
          jobs.length > 0 && ` (job ${list(jobs)})`, omitted > 0 && ` (and ${omitted} more)`, ' ',
          html('time.note', {datetime: time}, new Date(time).toLocaleString('en-GB'))));
  return html('ul.faults', {}, events.slice(-EVENTS_SHOWN).reverse().map(item));
}
