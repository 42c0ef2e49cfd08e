// My games: everything that was played, imported, opened from a link or tuned.

import { catalogue } from '../catalogue.js';
import { openDialog } from '../dialog.js';
import { button, fill, html, select } from '../dom.js';
import { iconButton } from '../icons.js';
import { link } from '../links.js';
import { attempt, notice, notify } from '../notice.js';
import { erase, list, setDeleted } from './store.js';
import { counted, exportDialog, exportOne, importDialog } from './transfer.js';

/** @import { Hello } from '../engine/messages.js' */
/** @import { Entry, Kept } from './store.js' */
/** The games of an import and what was wrong with the others, and how the list was narrowed.
 * @typedef {{only?: string[], faults?: string[], search?: string, filter?: string}} Listing */
/** A page calls `moved` when it has gone on to keep something else.
 * @typedef {{hello: Hello, open: (what: Kept | Listing) => Promise<void>, moved: () => void}} Host */

const FAULTS_SHOWN = 100;
/** So many rows are made at once, and as many again whenever the last comes into sight. */
const BATCH = 1000;

/** Without capitals or accents. @param {string} text */
const plain = (text) => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

/** @param {Entry} entry */
const titleOf = ({ names }) => names.map((name) => name || '?').join(names.length === 2 ? ' – ' : ', ');

export class LibraryPage {
  /** @type {Entry[]} */
  #shown = [];
  #search = html('input', { type: 'search', placeholder: 'Search players, events, dates', 'aria-label': 'Search', input: () => this.#update() });
  #rows = html('ol', { class: 'rows', 'aria-label': 'My games' });
  #count = html('p', { class: 'muted', role: 'status' });
  #actions = html('div', { class: 'row' });
  #watcher = new IntersectionObserver((seen) => seen.some((each) => each.isIntersecting) && this.#addRows());

  /** @param {Host} host @param {Listing} listing */
  static async of(host, listing) {
    return new LibraryPage(host, await list(), listing);
  }

  /** @param {Host} host @param {Entry[]} entries @param {Listing} listing */
  constructor(host, entries, { only, faults = [], search = '', filter }) {
    this.#search.value = search;
    this.only = only;
    this.host = host;
    this.entries = entries;
    this.imported = new Set(only);
    const kinds = [...new Set(entries.filter(({ isBlank }) => !isBlank).map(({ kind }) => kind))].sort().map((kind) => [kind, catalogue(kind).title]);
    const choices = [...(only ? [['*imported', 'Just imported']] : []), ['', 'Everything'], ...kinds, ['*players', 'Tuned players'], ['*deleted', 'Deleted']];
    this.filter = select(choices, filter ?? choices[0][0], { 'aria-label': 'Show', change: () => this.#update() });
    const left = faults.length > 0 && html('details', { class: 'error', open: faults.length <= 3 },
      html('summary', {}, `${faults.length} could not be read, and ${faults.length === 1 ? 'was' : 'were'} left out`),
      faults.slice(0, FAULTS_SHOWN).map((fault) => html('p', {}, fault)));
    this.top = html('div', { class: 'toolbar' }, html('div', { class: 'row' }, this.#search, this.filter, this.#actions), this.#count);
    this.element = html('div', { class: 'library' }, this.top, left, this.#rows,
      html('p', { class: 'muted' }, 'All this is kept in this browser, for this address. Clearing the browser’s data deletes it, so export what matters to you.'));
  }

  start() {
    this.top.append(notice);
    this.#update();
  }

  close() {
    this.#watcher.disconnect();
  }

  /** @param {Entry} entry */
  #isListed({ id, type, kind, isBlank, isDeleted }) {
    const filter = this.filter.value;
    if (isBlank || isDeleted !== (filter === '*deleted')) return false;
    return { '': true, '*deleted': true, '*imported': this.imported.has(id), '*players': type === 'player' }[filter] ?? kind === filter;
  }

  #update() {
    // The back button comes back to the same list.
    history.replaceState({ listing: { only: this.only, search: this.#search.value, filter: this.filter.value } }, '');
    const words = plain(this.#search.value).split(/\s+/).filter(Boolean);
    const isFound = (/** @type {Entry} */ { names, kind, date, result, detail, words: more }) => {
      const text = words.length > 0 ? plain([...names, catalogue(kind).title, date, result, result.replace('–', '-'), detail, more].join(' ')) : '';
      return words.every((word) => text.includes(word));
    };
    const shown = (this.#shown = this.entries.filter((entry) => this.#isListed(entry) && isFound(entry)));
    const [disabled, isBin] = [shown.length === 0, this.filter.value === '*deleted'];
    const isNarrowed = words.length > 0 || this.filter.value !== '';
    fill(this.#count, disabled && !isNarrowed ? 'Nothing yet. Every game that you play or import is kept here.' : counted(shown.length));
    fill(this.#actions,
      isBin ? button('Restore all', () => this.#move(shown, false), { disabled }) : button('Import', () => importDialog(this.host)),
      button(isNarrowed ? 'Export these' : 'Export all', () => exportDialog(shown), { disabled }),
      isBin ? button('Delete for good', () => this.#erase(shown), { disabled }) : isNarrowed && button('Delete these', () => this.#move(shown, true), { disabled }));
    fill(this.#rows);
    this.#addRows();
  }

  #addRows() {
    const made = this.#rows.childElementCount;
    this.#rows.append(...this.#shown.slice(made, made + BATCH).map((entry) => this.#row(entry)));
    this.#watcher.disconnect();
    if (made + BATCH < this.#shown.length) this.#watcher.observe(this.#rows.children[made + BATCH - 20]);
  }

  /** @param {Entry} entry */
  #row(entry) {
    const { id, type, kind, date, result, detail, words, isDeleted } = entry;
    const href = type === 'player' ? link(kind, { first: 'human', second: words }) : `#${kind}?kept=${id}`;
    return html('li', {},
      html('a', { href }, html('strong', {}, titleOf(entry)), html('span', { class: 'muted' }, [catalogue(kind).title, detail].filter(Boolean).join(' · ')),
        html('span', { class: 'result' }, result), html('span', { class: 'muted date' }, date)),
      iconButton('download', 'Export', () => attempt(() => exportOne(entry))),
      isDeleted ? button('Restore', () => this.#move([entry], false)) : iconButton('bin', 'Delete', () => this.#move([entry], true)));
  }

  /** @param {Entry[]} entries @param {boolean} isDeleted @returns {Promise<boolean>} */
  #move(entries, isDeleted) {
    return attempt(async () => {
      await setDeleted(entries.map(({ id }) => id), isDeleted);
      for (const entry of entries) entry.isDeleted = isDeleted;
      this.#update();
      const what = entries.length === 1 ? titleOf(entries[0]) : counted(entries.length);
      if (isDeleted) notify(`Moved to Deleted: ${what}.`, { action: ['Undo', () => this.#move(entries, false)] });
    });
  }

  /** @param {Entry[]} entries */
  #erase(entries) {
    openDialog(`Delete ${counted(entries.length)} for good?`, [html('p', {}, 'This cannot be undone.')], 'Delete', async () => {
      await erase(entries.map(({ id }) => id));
      this.entries = await list();
      this.#update();
    });
  }
}
