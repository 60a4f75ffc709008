// The links between tiles. Each set of tiles that reach one another is drawn as a ring.

import {html, svg} from './dom.js';
import {count, list, whyMissing} from './words.js';

const STATES = {
  healthy: 'ok',
  degraded: 'warning',
  failed: 'critical',
  unknown: 'waiting',
};
const MIN_RADIUS = 68;
const TILE_SPACING = 58;
const TILE_WIDTH = 48;
const TILE_HEIGHT = 22;

export function linksPanel(/** {links: Array<Object>, ports: Array<Object>} */ fabric) {
  const {ports} = fabric;
  const unread = ports.filter(port => port.status === null);
  const links = fabric.links.map(link => link.in_doubt ? {...link, status: 'unknown'} : link);
  const withStatus = (...wanted) => links.filter(link => wanted.includes(link.status));
  const badLinks = withStatus('failed', 'degraded');
  // A port whose peer is gone belongs to no link.
  const badPorts = ports.filter(port => !port.peer && ['failed', 'degraded'].includes(port.status));
  if (links.length + badPorts.length + unread.length === 0) {
    return null;
  }
  const faults = [
    ...badLinks.map(link => fault(`${link.a} – ${link.b}`, link.status)),
    ...badPorts.map(port => fault(`Port ${port.port} of ${port.id}`, port.status)),
  ];
  const tally = [
    links.length > 0 && `${withStatus('healthy').length} of ${links.length} healthy`,
    withStatus('unknown').length > 0 && `${withStatus('unknown').length} unknown`,
    badPorts.length > 0 && `${count(badPorts.length, 'bad port')} with no peer`,
  ].filter(Boolean).join(', ');
  const excuses = list([...new Set(unread.map(port => whyMissing(port, 'status')))]);
  return html(
      'section.panel', {id: 'links'},
      html('header', {}, html('h2', {}, 'Links between GPUs'), html('p.note', {}, tally)),
      html('div.rings', {}, connectedSets(links).map(tiles => ring(tiles, links))),
      faults.length > 0 && html('ul.faults', {}, faults),
      unread.length > 0 &&
          html(
              'p.missing', {},
              `The state of ${count(unread.length, 'port')} is unknown: ${excuses}`));
}

function fault(name, status) {
  return html('li.marked', {'data-state': STATES[status]}, `${name}: ${status}`);
}

/** @return {Array<Array<string>>} */
function connectedSets(links) {
  const setOf = new Map();
  for (const {a, b} of links) {
    const joined = new Set([...(setOf.get(a) ?? [a]), ...(setOf.get(b) ?? [b])]);
    joined.forEach(id => setOf.set(id, joined));
  }
  const byName = new Intl.Collator('en', {numeric: true}).compare;
  return [...new Set(setOf.values())].map(set => [...set].sort(byName));
}

function ring(tiles, allLinks) {
  const radius = Math.max(MIN_RADIUS, tiles.length * TILE_SPACING / (2 * Math.PI));
  const places = new Map(tiles.map((id, index) => {
    const angle = 2 * Math.PI * index / tiles.length;
    return [id, {x: -1.25 * radius * Math.cos(angle), y: -radius * Math.sin(angle)}];
  }));
  // Faults come last, to lie on top.
  const links =
      allLinks.filter(link => places.has(link.a))
          .sort((one, other) => (other.status === 'healthy') - (one.status === 'healthy'));
  const halfWidth = 1.25 * radius + TILE_WIDTH / 2 + 2;
  const halfHeight = Math.max(...[...places.values()].map(({y}) => Math.abs(y))) + TILE_HEIGHT;
  return svg(
      'svg.ring', {
        viewBox: `${- halfWidth} ${- halfHeight} ${2 * halfWidth} ${2 * halfHeight}`,
        role: 'img',
        'aria-label': `${count(links.length, 'link')} among ${list(tiles)}`,
      },
      links.map(link => line(link, places.get(link.a), places.get(link.b))),
      tiles.map(id => label(id, places.get(id))));
}

function line(link, from, to) {
  const speed = link.bandwidth_bytes_per_second;
  const detail = speed ? `, ${(speed / 1e9).toFixed(1)} GB/s each way` : '';
  // The mark is off the middle, where other lines cross.
  const at = {x: 0.58 * from.x + 0.42 * to.x, y: 0.58 * from.y + 0.42 * to.y};
  const mark = ['failed', 'degraded'].includes(link.status) && [
    svg('circle', {cx: at.x, cy: at.y, r: 7}),
    svg('text', at, link.status === 'failed' ? '×' : '!'),
  ];
  return svg(
      'g.link', {'data-state': STATES[link.status]},
      svg('title', {}, `${link.a} – ${link.b}: ${link.status}${detail}`),
      svg('line', {x1: from.x, y1: from.y, x2: to.x, y2: to.y}), mark);
}

function label(id, {x, y}) {
  const corner = {x: x - TILE_WIDTH / 2, y: y - TILE_HEIGHT / 2};
  return svg(
      'g.end', {}, svg('rect', {...corner, width: TILE_WIDTH, height: TILE_HEIGHT, rx: 6}),
      svg('text', {x, y}, id));
}
