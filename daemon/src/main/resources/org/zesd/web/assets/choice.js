// The chosen card or tile. It is in the URL, so that a reload or a link keeps it.

import {html} from './dom.js';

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

export function linkTo(/** string */ id, text = id) {
  return html('a', {href: `#${id}`}, text);
}
