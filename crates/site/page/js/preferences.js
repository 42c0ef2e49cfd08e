// Small things that the browser remembers: the theme, the last game, the usual opponent.

const PREFIX = 'plyworks.1.';

/** @param {string} key @returns {any} */
export function preference(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? 'null');
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value */
export function prefer(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    // A browser may refuse storage. None of this is anyone's work.
  }
}
