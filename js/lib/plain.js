// Plain data, and seeded random numbers.

/** @param {unknown} value @returns {value is Record<string, any>} */
export const isObject = (value) => typeof value === 'object' && value !== null;

/** A deep copy. For small states it is many times as fast as `structuredClone`. @template T @param {T} value @returns {T} */
export function copied(value) {
  if (!isObject(value)) return value;
  if (Array.isArray(value)) {
    const items = value.slice();
    for (let at = 0; at < items.length; at++) if (typeof items[at] === 'object') items[at] = copied(items[at]);
    return /** @type {T} */ (items);
  }
  if (value.constructor !== Object) return structuredClone(value);
  // In Node 20, a spread of a spread makes a new hidden class each time, and is far slower than this.
  const fields = /** @type {Record<string, unknown>} */ ({});
  for (const key in value) fields[key] = typeof value[key] === 'object' ? copied(value[key]) : value[key];
  return /** @type {T} */ (fields);
}

/** Whether two values hold the same. @param {any} one @param {any} other @returns {boolean} */
export function same(one, other) {
  if (one === other) return true;
  if (!isObject(one) || !isObject(other) || Array.isArray(one) !== Array.isArray(other)) return false;
  for (const key in one) if (!same(one[key], other[key])) return false;
  for (const key in other) if (!(key in one) && other[key] !== undefined) return false;
  return true;
}

/** 32 bits of a text, by FNV-1a. @param {string} text */
export function hashed(text) {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >>> 0;
}

/** A function like `Math.random`: a counter, scrambled. @param {number} seed */
export function randomOf(seed) {
  return () => {
    seed = (seed + 0x9e3779b9) | 0;
    let bits = Math.imul(seed ^ (seed >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}

/** @template T @param {readonly T[]} items @param {() => number} random */
export function shuffled(items, random) {
  const order = [...items];
  for (let last = order.length - 1; last > 0; last--) {
    const other = Math.floor(random() * (last + 1));
    [order[last], order[other]] = [order[other], order[last]];
  }
  return order;
}
