// All about the chosen card or tile.
import {heldBy, withoutTrademarks} from './cards.js';
import {chosenDevice, chosenId, chosenTile, linkTo} from './choice.js';
import {html} from './dom.js';
import {concerns, eventList} from './events.js';
import {BUSY, MEMORY, POWER, TEMPERATURE} from './readings.js';
import {ailments, list, watts, whyMissing} from './words.js';

export function detailsPanel(/** import('./feed.js').Picture */ {devices, events}) {
  const device = chosenDevice(devices);
  const back = linkTo('', 'Show all devices');
  if (!device) {
    return chosenId() &&
        html('section.panel', {},
             html(
                 'header', {},
                 html('p', {}, `This node has no card or tile named “${chosenId()}”.`), back));
  }
  const tile = chosenTile(devices);
  const about = [withoutTrademarks(device.model ?? ''), device.bdf, heldBy(tile ?? device.now)];
  return html(
      'section.panel', {'data-state': device.now.health.state},
      html(
          'header', {}, html('h2', {}, tile ? `Tile ${tile.id} of ${device.id}` : device.id),
          html('p.note', {}, about.filter(Boolean).join(' · ')), back),
      device.now.health.reasons.length > 0 &&
          html('p.ailments', {}, `${tile ? 'Its card' : 'It'} ${ailments(device.now.health)}.`),
      html(
          'div.columns', {}, html('dl', {}, tile ? tileFacts(tile) : cardFacts(device)),
          eventList('card', events?.filter(event => concerns(event, device.id)))));
}

function fact(label, text, excuse) {
  return [
    html('dt', {}, label), text === null ? html('dd.missing', {}, excuse) : html('dd', {}, text)
  ];
}

function reading(now, label, field, format = String) {
  return fact(label, now[field] === null ? null : format(now[field]), whyMissing(now, field));
}

/** A group's members stay listed while they cannot be read, each with its own reason. */
function group(now, label, name, field, describe) {
  const members = [now, ...now.tiles ?? []].flatMap(part => part[name] ?? []);
  const [known, unknown] =
      [true, false].map(has => members.filter(each => (each[field] !== null) === has));
  const excuse =
      unknown.length > 0 ? `unknown: ${whyMissing(unknown[0], field)}` : whyMissing(now, name);
  const rest = unknown.length > 0 ? `, and ${unknown.length} ${excuse}` : '';
  return fact(label, known.length > 0 ? describe(known) + rest : null, excuse);
}

function tileFacts(now) {
  return [
    [BUSY, MEMORY, POWER, TEMPERATURE].map(
        ({label, field, format}) => reading(now, label, field, format)),
    commonFacts(now),
  ];
}

function cardFacts({now, driver_version}) {
  const pcie = (generation, lanes) => `Gen${generation} x${lanes}`;
  return [
    fact('Driver', driver_version, 'unknown'),
    group(
        now, 'Firmware', 'firmware', 'version',
        all => list(all.map(at => `${at.name} ${at.version}`))),
    reading(now, 'PCIe now', 'pcie_lanes', lanes => pcie(now.pcie_generation, lanes)),
    reading(now, 'PCIe at best', 'pcie_best_lanes', lanes => pcie(now.pcie_best_generation, lanes)),
    reading(now, 'ECC', 'ecc_enabled', isOn => isOn ? 'on' : 'off'),
    reading(now, 'Power limit', 'power_limit_watts', watts),
    commonFacts(now),
  ];
}

function commonFacts(now) {
  const isUp = port => ['healthy', 'degraded'].includes(port.status);
  return [
    reading(now, 'Clock', 'frequency_hertz', hertz => `${Math.round(hertz / 1e6)} MHz`),
    reading(now, 'Corrected errors', 'ras_correctable_errors'),
    reading(now, 'Uncorrectable errors', 'ras_uncorrectable_errors'),
    group(now, 'Xe Link ports', 'fabric_ports', 'status', all => `${all.filter(isUp).length} up`),
  ];
}
