// The jobs that use the cards.
import {linkTo} from './choice.js';
import {html} from './dom.js';
import {duration, joules, percent, watts} from './words.js';

export function jobsPanel(/** import('./feed.js').Picture */ {devices, jobs}) {
  const ids = [...new Set(devices.flatMap(device => device.now.jobs))];
  const row = id => {
    const job = jobs.find(each => each.id === id);
    return [
      html('dt', {}, id),
      html(
          'dd', {}, html('p.parts', {}, partsOf(id, devices)),
          job && [html('p', {}, work(job)), html('p.note', {}, energy(job))]),
    ];
  };
  return ids.length > 0 &&
      html('section.panel', {id: 'jobs'}, html('h2', {}, 'Jobs'), html('dl', {}, ids.map(row)));
}

function partsOf(job, devices) {
  const isHeld = now => now.jobs.includes(job);
  return devices.map(device => device.now)
      .filter(isHeld)
      .flatMap(now => now.tiles.every(isHeld) ? [now] : now.tiles.filter(isHeld))
      .map(({id, shared}, at) => [at > 0 && ' ', linkTo(id, shared ? `${id} (shared)` : id)]);
}

function work({power_watts, utilization_ratio, seconds}) {
  return [
    power_watts !== null && watts(power_watts),
    utilization_ratio !== null && `${percent(utilization_ratio)} busy`,
    `for ${duration(seconds)}`,
  ].filter(Boolean)
      .join(', ');
}

function energy({report}) {
  if (!report) {
    return 'Its energy is for its owner to see, unless zesd has --show-job-owners.';
  } else if (report.share_joules === null) {
    return `Its energy is unknown: ${report.reasons[0] ?? 'it has only just begun'}.`;
  }
  return `${report.share_complete ? '' : 'At least '}${joules(report.share_joules)} so far`;
}
