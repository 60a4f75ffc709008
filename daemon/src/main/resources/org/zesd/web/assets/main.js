// Puts what the feed knows on the page.

import {setToken} from './api.js';
import {jobsPanel} from './cards.js';
import {Charts} from './charts.js';
import {choose} from './choice.js';
import {detailsPanel, eventsPanel} from './details.js';
import {byId, update} from './dom.js';
import {Feed} from './feed.js';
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

byId('hardware').addEventListener('click', ({target}) => {
  const part = target.closest('[data-id]');
  if (part && getSelection().isCollapsed) {
    choose(part.dataset.id);
  }
});

addEventListener('hashchange', () => {
  if (feed.picture) {
    renderNode(feed.picture);
    byId('details').scrollIntoView({block: 'nearest'});
  }
});

feed.restart();
