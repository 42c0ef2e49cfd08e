// Addresses that open a page with some values. Version 2 adds `file`, a whole game with its notes.

const VERSIONS = ['1', '2'];

/** @param {string} page @param {Record<string, string>} values */
export function link(page, values) {
  const given = Object.entries({ v: 'file' in values ? '2' : '1', ...values }).filter(([, value]) => value !== '');
  return `${location.href.split('#')[0]}#${page}?${new URLSearchParams(given)}`;
}

/** The page that the address names, and its values if it is such a link. */
export function readLink() {
  const [page, ...rest] = location.hash.slice(1).split('?');
  const values = rest.length > 0 ? new URLSearchParams(rest.join('?')) : null;
  return { page, values, isKnown: VERSIONS.includes(values?.get('v') ?? '1') };
}
