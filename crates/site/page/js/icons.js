import { html, svg } from './dom.js';

const PATHS = {
  first: 'M6 5v14M18 5l-8 7 8 7',
  previous: 'M15 5l-8 7 8 7',
  next: 'M9 5l8 7-8 7',
  last: 'M18 5v14M6 5l8 7-8 7',
  flip: 'M8 20V4M4 8l4-4 4 4M16 4v16M12 16l4 4 4-4',
  theme: 'M12 3a9 9 0 1 0 9 9a7 7 0 0 1-9-9z',
  remove: 'M7 7l10 10M17 7L7 17',
  up: 'M6 15l6-6 6 6',
  download: 'M12 4v11M7 11l5 5 5-5M5 20h14',
  bin: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13',
  note: 'M4 5h16v11h-9l-5 4v-4H4z',
};

/** @param {keyof typeof PATHS} name */
export const icon = (name) =>
  svg('svg', { class: 'icon', viewBox: '0 0 24 24', 'aria-hidden': 'true' }, svg('path', { d: PATHS[name] }));

/**
 * @param {keyof typeof PATHS} name
 * @param {string} label
 * @param {() => unknown} click
 */
export const iconButton = (name, label, click) =>
  html('button', { type: 'button', class: 'plain', 'aria-label': label, title: label, click }, icon(name));
