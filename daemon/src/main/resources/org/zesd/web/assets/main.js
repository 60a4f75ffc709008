// Puts what the feed knows on the page.

import {setToken} from './api.js';
import {Charts} from './charts.js';
import {choose, chosenId} from './choice.js';
import {detailsPanel} from './details.js';
import {byId, update} from './dom.js';
import {eventsPanel, toggleList} from './events.js';
import {Feed} from './feed.js';
import {jobsPanel} from './jobs.js';
import {linksPanel} from './links.js';
import {hostName, sockets} from './sockets.js';
import {problemItems, summarize} from './summary.js';
import {capitalized, clockTime} from './words.js';

const charts = new Charts();
const feed = new Feed(render);
let drawnPicture = null;

function render() {
  const {phase, status, picture} = feed;
  document.body.dataset.phase = phase;
  update(
      byId('connection'),
      phase === 'live' ? `Live · ${clockTime(picture.sampledAt)}` : capitalized(phase));
  renderSummary();
  renderLogin(phase === 'locked');
  if (status) {
    byId('simulated').hidden = !status.simulated;
    update(byId('problems'), problemItems(status.problems));
    update(byId('about'), `zesd ${status.version} · samples every ${status.interval_seconds} s`);
  }
  if (picture !== drawnPicture) {
    drawnPicture = picture;
    renderNode(picture);
  }
}

function renderSummary() {
  const {state, verdict, activity} = summarize(feed);
  const host = hostName(feed.picture?.topology) ?? location.hostname;
  byId('summary').dataset.state = state;
  update(byId('host'), host);
  update(byId('verdict'), verdict);
  update(byId('activity'), activity);
  document.title = `${byId('verdict').textContent} · ${host} · zesd`;
}

function renderLogin(needed) {
  const appears = needed && byId('login').hidden;
  byId('login').hidden = !needed;
  if (appears) {
    byId('token').focus();
  }
}

function renderNode(picture) {
  update(byId('hardware'), sockets(picture));
  update(byId('side'), linksPanel(picture.fabric), jobsPanel(picture), eventsPanel(picture.events));
  update(byId('details'), detailsPanel(picture));
  byId('trends').hidden = picture.devices.length === 0;
  charts.show(picture);
}

byId('login').addEventListener('submit', event => {
  event.preventDefault();
  setToken(byId('token').value.trim());
  byId('login').reset();
  feed.restart();
});

/** The focus follows the view, unless the keys are at work in the list of devices. */
function revealTheChoice() {
  const view = byId(chosenId() ? 'details' : 'charts');
  view.scrollIntoView({block: 'nearest'});
  if (document.activeElement !== byId('scope')) {
    view.focus({preventScroll: true});
  }
}

document.addEventListener('click', ({target}) => {
  const list = target.closest('[data-list]');
  const id = target.closest('a')?.hash.slice(1) ??
      (getSelection().isCollapsed ? target.closest('[data-id]')?.dataset.id : undefined);
  if (list) {
    toggleList(list.dataset.list);
    renderNode(feed.picture);
  } else if (id === chosenId()) {
    // The browser first follows the link, which takes the focus away.
    setTimeout(revealTheChoice);
  } else if (id) {
    choose(id);
  }
});

addEventListener('hashchange', () => {
  if (feed.picture) {
    renderNode(feed.picture);
    revealTheChoice();
  }
});

feed.restart();
