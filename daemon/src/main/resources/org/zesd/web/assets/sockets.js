// The host's sockets, each drawn around the cards and NICs that are attached to it.

import {card, withoutTrademarks} from './cards.js';
import {html} from './dom.js';
import {sum} from './readings.js';
import {bytes, count} from './words.js';

/** hwloc's types of OS device for a network interface and an OpenFabrics adapter. */
const NIC_TYPES = [2, 3];

function descendants(object, type) {
  return (object.children ?? [])
      .flatMap(child => [...(child.type === type ? [child] : []), ...descendants(child, type)]);
}

function info(object, name) {
  return object.infos?.find(each => each.name === name)?.value;
}

function nicsUnder(object) {
  return descendants(object, 'OSDev')
      .filter(device => NIC_TYPES.includes(device.osdev_type))
      .map(device => device.name);
}

/** @return {string|undefined} */
export function hostName(/** ?Object */ topology) {
  return topology ? info(topology.root, 'HostName') : undefined;
}

export function sockets(/** import('./feed.js').Picture */ {topology, devices, fabric}) {
  const cards = some => some.map(device => card(device, fabric.links));
  if (!topology) {
    const note = 'The host’s topology is unknown, so sockets and network cards are not drawn.';
    return devices.length > 0 && group('Devices', note, [], cards(devices));
  }
  const packages = descendants(topology.root, 'Package');
  // With one socket, hwloc hangs PCI devices on the machine.
  const reach = socket => packages.length === 1 ? topology.root : socket;
  const homes = devices.map(device => packages.find(socket => isNear(device, reach(socket))));
  const drawn = packages.map(
      (socket, index) => group(
          `Socket ${socket.os_index ?? index}`, describe(reach(socket), socket),
          nicsUnder(reach(socket)), cards(devices.filter((device, at) => homes[at] === socket))));

  const placedNics = packages.map(reach).flatMap(nicsUnder);
  const otherNics = nicsUnder(topology.root).filter(name => !placedNics.includes(name));
  const others = devices.filter((device, at) => !homes[at]);
  const rest = others.length + otherNics.length > 0 &&
      group('Elsewhere', 'Not tied to one socket', otherNics, cards(others));
  return [drawn, rest];
}

function isNear(device, socket) {
  const own = descendants(socket, 'NUMANode').map(node => node.os_index);
  return device.numa_nodes?.length > 0 && device.numa_nodes.every(node => own.includes(node));
}

function describe(reach, socket) {
  const cores = descendants(socket, 'Core').length;
  const memory = sum(descendants(reach, 'NUMANode').map(node => node.local_memory ?? 0));
  const model = withoutTrademarks(info(socket, 'CPUModel') ?? '');
  return [model, cores && count(cores, 'core'), memory && bytes(memory)].filter(Boolean).join(
      ' · ');
}

function group(title, note, nics, cards) {
  const nicList = html(
      'ul.nics', {'aria-label': 'Network cards'},
      html('li.note', {'aria-hidden': 'true'}, 'Network'),
      nics.map(name => html('li.nic', {}, name)));
  return html(
      'section.socket.panel', {},
      html(
          'header', {}, html('h2', {}, title), html('p.note', {}, note),
          nics.length > 0 && nicList),
      cards.length > 0 && html('div.cards', {}, cards));
}
