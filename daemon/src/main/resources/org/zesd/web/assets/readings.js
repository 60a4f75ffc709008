// The readings that the page shows, and how they add up over a node.

import {bytes, celsius, GIB, percent, watts} from './words.js';

/**
 * @typedef {Object} Reading
 * @property {string} label
 * @property {string} field
 * @property {function(number): string} format
 * @property {function(Object): ?number} capacity the most that it can be, given a sample
 * @property {boolean} [adds] whether a node's figure is the sum, and not the mean
 * @property {boolean} [peaks] whether it is the highest
 * @property {number} [unit] an axis is divided into round numbers of these
 */

/** @type {Reading} */
export const BUSY = {
  label: 'Busy',
  field: 'utilization_ratio',
  format: percent,
  capacity: () => 1,
};

/** @type {Reading} */
export const MEMORY = {
  label: 'Memory',
  field: 'memory_used_bytes',
  format: bytes,
  capacity: now => now.memory_size_bytes,
  adds: true,
  unit: GIB,
};

/** @type {Reading} */
export const POWER = {
  label: 'Power',
  field: 'power_watts',
  format: watts,
  capacity: now => now.power_limit_watts,
  adds: true,
};

/** @type {Reading} */
export const TEMPERATURE = {
  label: 'Temp.',
  field: 'temperature_celsius',
  format: celsius,
  capacity: () => null,
  peaks: true,
};

/** @type {Reading} */
export const MEDIA = {
  ...BUSY,
  label: 'Media',
  field: 'media_utilization_ratio'
};

/** @type {Reading} */
export const FAN = {
  label: 'Fan',
  field: 'fan_rpm',
  format: rpm => `${Math.round(rpm)} rpm`,
  capacity: () => null,
};

export function sum(/** Array<number> */ values) {
  return values.reduce((total, value) => total + value, 0);
}

/** Leaves out virtual functions, whose card counts them already. */
export function physical(/** Array<Object> */ devices) {
  return devices.filter(device => !device.physical_function);
}

/**
 * One figure for the cards or tiles that have the reading, or null if none has.
 * @param {Reading} reading
 * @param {Array<Object>} all a sample of each
 * @return {?{value: number, capacity: ?number, reporting: number}}
 */
export function combined(reading, all) {
  const samples = all.filter(now => now[reading.field] !== null);
  if (samples.length === 0) {
    return null;
  }
  const values = samples.map(now => now[reading.field]);
  const capacities = samples.map(reading.capacity);
  return {
    value: reading.peaks ? Math.max(...values) : sum(values) / (reading.adds ? 1 : values.length),
    capacity: reading.adds && capacities.every(Boolean) ? sum(capacities) : null,
    reporting: samples.length,
  };
}
