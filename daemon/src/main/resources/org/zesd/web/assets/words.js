// The API's codes and numbers in plain words.

const MISSING = {
  unsupported: 'not offered by the driver',
  forbidden: 'zesd lacks the privilege',
  failed: 'the driver gave an error',
  implausible: 'an impossible value was read',
  stale: 'no recent answer',
  asleep: 'the device is asleep',
  lost: 'the device is gone',
  warming_up: 'awaiting a second sample',
  disabled: 'turned off by --disable',
};

const AILMENTS = {
  lost: 'is gone',
  old_loader: 'needs a newer Level Zero loader',
  unresponsive: 'has stopped answering',
  survivability_mode: 'is in firmware recovery mode',
  reset_required: 'needs a reset',
  memory_critical: 'has failing memory',
  memory_replace: 'has memory that must be replaced',
  overheated: 'is overheated',
  uncorrectable_errors: 'has had an uncorrectable error',
  correctable_errors: 'has many corrected errors',
  stale: 'is slow to answer',
  readings_failed: 'cannot be fully checked',
  memory_degraded: 'has degraded memory',
  hot: 'is hot',
  thermal_throttling: 'is slowed down by heat',
  power_supply_alert: 'has a power supply alert',
  link_failed: 'has a failed link',
  link_degraded: 'has a degraded link',
  pcie_degraded: 'has too few PCIe lanes',
  pcie_issues: 'has trouble on its PCIe link',
  small_bar: 'has Resizable BAR turned off',
};

export const HEALTH = {
  ok: 'Healthy',
  warning: 'Warning',
  critical: 'Critical',
};

export const GIB = 2 ** 30;

const LIST = new Intl.ListFormat('en-GB');

export function list(/** Array<string> */ items) {
  return LIST.format(items);
}

export function count(/** number */ number, /** string */ noun) {
  return `${number} ${noun}${number === 1 ? '' : 's'}`;
}

export function capitalized(/** string */ text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Why a sample lacks a field. */
export function whyMissing(/** Object */ now, /** string */ field) {
  const code = now.unavailable[field];
  return MISSING[code] ?? code ?? 'not reported';
}

/** What is wrong with a device, to follow its name: "is hot and needs a reset". */
export function ailments(/** {reasons: Array<string>} */ health) {
  const phrases = health.reasons.map(code => AILMENTS[code] ?? code);
  const followsHas = index => phrases[index - 1]?.startsWith('has a');
  return list(
      phrases.map((phrase, index) => followsHas(index) ? phrase.replace(/^has a/, 'a') : phrase));
}

/** One reason, to follow the names of that many devices: "are hot". */
export function ailment(/** string */ code, /** number */ devices) {
  const phrase = AILMENTS[code] ?? code;
  const plurals = {is: 'are', has: 'have', needs: 'need'};
  return devices === 1 ? phrase : phrase.replace(/^\w+/, verb => plurals[verb] ?? verb);
}

export function percent(/** number */ ratio) {
  return `${Math.round(100 * ratio)}%`;
}

export function watts(/** number */ value) {
  return value >= 1000 ? `${(value / 1000).toFixed(2)} kW` :
                         `${value.toFixed(value < 10 ? 1 : 0)} W`;
}

export function joules(/** number */ value) {
  return value >= 3.6e5 ? `${(value / 3.6e6).toFixed(2)} kWh` : `${(value / 1000).toFixed(1)} kJ`;
}

export function bytes(/** number */ value) {
  const gib = value / GIB;
  if (value > 0 && value < 2 ** 20) {
    return `${Math.ceil(value / 1024)} KiB`;
  } else if (gib < 1) {
    return `${Math.round(1024 * gib)} MiB`;
  }
  return gib >= 1024 ? `${(gib / 1024).toFixed(2)} TiB` : `${gib.toFixed(gib < 10 ? 1 : 0)} GiB`;
}

export function celsius(/** number */ value) {
  return `${Math.round(value)} °C`;
}

export function clockTime(/** Date */ date) {
  return date.toLocaleTimeString('en-GB');
}

const DAY_AND_TIME = new Intl.DateTimeFormat('en-GB', {dateStyle: 'medium', timeStyle: 'medium'});

export function dayAndTime(/** Date */ date) {
  return DAY_AND_TIME.format(date);
}

export function duration(/** number */ seconds) {
  const minutes = Math.floor(seconds / 60);
  return minutes >= 60 ? `${Math.floor(minutes / 60)} h ${minutes % 60} min` :
      minutes > 0 ? `${minutes} min` :
                    `${Math.floor(seconds)} s`;
}
