// The chosen card or tile, and the charts' span. Both are in the URL, so a reload or a link keeps
// them.
import {html} from './dom.js';

export const LIVE_SECONDS = 600;
const SPANS_SECONDS = [60, 300, LIVE_SECONDS, 3600, 86_400, 604_800];

export function chosenId() {
  return location.hash.slice(1);
}

export function choose(/** string */ id) {
  location.hash = id;
}

/** @return {Object|undefined} the chosen card, or that of the chosen tile */
export function chosenDevice(/** Array<Object> */ devices) {
  return devices.find(({now}) => [now, ...now.tiles].some(part => part.id === chosenId()));
}

/** @return {Object|undefined} the sample of the chosen tile */
export function chosenTile(/** Array<Object> */ devices) {
  return chosenDevice(devices)?.now.tiles.find(tile => tile.id === chosenId());
}

export function linkTo(/** string */ id, text = id) {
  return html('a', {href: `#${id}`}, text);
}

/** In seconds. */
export function chosenSpan() {
  const span = Number(new URLSearchParams(location.search).get('span'));
  return SPANS_SECONDS.includes(span) ? span : LIVE_SECONDS;
}

export function chooseSpan(/** string */ seconds) {
  const url = new URL(location);
  url.searchParams.set('span', seconds);
  history.replaceState(null, '', url);
}
