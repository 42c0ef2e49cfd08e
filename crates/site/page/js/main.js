// Starts the page, and opens what its address names.

import { catalogue, meet } from './catalogue.js';
import { button, fill, html } from './dom.js';
import { ask } from './engine/index.js';
import { Refusal } from './engine/messages.js';
import { newGame, opening } from './game/game.js';
import { fromLink } from './game/links.js';
import { GamePage } from './game/page.js';
import { icon } from './icons.js';
import { LibraryPage } from './library/page.js';
import { adoptRelease } from './library/release.js';
import { events, list, load, recover } from './library/store.js';
import { readLink } from './links.js';
import { dismiss, messageOf, notify } from './notice.js';
import { prefer, preference } from './preferences.js';
import { TOWERS, TowersPage, checkedPlan, newPlan } from './standard/index.js';

/** @import { Hello } from './engine/messages.js' */
/** @import { Listing } from './library/page.js' */
/** @import { Kept } from './library/store.js' */

const LIBRARY = 'library';
const [main, nav, library, theme] = ['main', 'nav', '#library', '#theme'].map((name) => /** @type {Element} */ (document.querySelector(name)));

/** @type {{element: HTMLElement, kept?: Kept, close: () => void} | undefined} */
let page;
/** @type {Hello | undefined} */
let greeting;
/** Counts the openings, so that a slow one cannot land on a later one. */
let turn = 0;

/** Each tab remembers its own game over a reload, and a new tab gets the last one. @param {string} name */
function remember(name) {
  history.replaceState({ kept: page?.kept?.id }, '', `#${name}`);
  if (page?.kept) prefer(`last.${name}`, page.kept.id);
  if (name !== LIBRARY) prefer('page', name);
}

/** @param {Hello} hello @param {string} name */
function showHeader(hello, name) {
  fill(nav, hello.kinds.map((other) => html('a', { href: `#${other}`, 'aria-current': other === name && 'page' }, catalogue(other).title)));
  library.ariaCurrent = name === LIBRARY ? 'page' : null;
  nav.querySelector('[aria-current]')?.scrollIntoView({ block: 'nearest', inline: 'center' });
  document.title = `${name === LIBRARY ? 'My games' : catalogue(name).title} · Plyworks`;
}

/** Opens a game or a plan, or else the library. It fails, and changes nothing, if the engine does.
 * @param {Hello} hello @param {Kept | Listing} what */
async function open(hello, what, own = ++turn) {
  const name = 'id' in what ? what.kind : LIBRARY;
  const host = { hello, open: (/** @type {Parameters<typeof open>[1]} */ other) => open(hello, other), moved: () => remember(name) };
  const next = await (!('id' in what) ? LibraryPage.of(host, what) : name === TOWERS ? TowersPage.of(host, what) : GamePage.of(host, what));
  if (own !== turn) return;
  page?.close();
  dismiss();
  page = next;
  fill(main, next.element);
  showHeader(hello, name);
  remember(name);
  next.start();
}

/** What a link holds. Opened a second time, it is the same game. @param {string} name @param {URLSearchParams} values */
async function linked(name, values) {
  const plan = name === TOWERS && (await checkedPlan(values.get('plan') ?? ''));
  const source = plan ? plan.source : `${name}?${values}`;
  const known = (await list()).find((entry) => entry.source === source && !entry.isDeleted && !entry.isBlank);
  const kept = known && (await load(known.id));
  return kept ?? (plan || { ...(await fromLink(name, values)), source });
}

/** @param {string} name */
const fresh = async (name) => (name === TOWERS ? newPlan('') : newGame(opening(await ask({ ask: 'info', kind: name }), {})));

/** @param {Hello} hello */
async function follow(hello) {
  const own = ++turn;
  // The address may change again while a game is fetched.
  const show = async (/** @type {Kept | Listing} */ what) => own === turn && open(hello, what, own);
  const { page: wanted, values, isKnown } = readLink();
  if (wanted === LIBRARY) return show(history.state?.listing ?? {});
  const name = [wanted, preference('page'), 'chess'].find((name) => hello.kinds.includes(name)) ?? hello.kinds[0];
  let complaint = isKnown ? '' : 'This link is from a newer version of Plyworks.';
  if (values && isKnown && name === wanted && !values.has('kept')) {
    try {
      return await show(await linked(name, values));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      complaint = `That link cannot be opened. ${messageOf(error)}`;
    }
  }
  const id = values?.get('kept') ?? history.state?.kept ?? preference(`last.${name}`);
  const kept = id ? await load(id) : undefined;
  if (!kept && values?.has('kept')) complaint = 'That game is not kept in this browser. To pass a game on, use the link that Share gives.';
  try {
    await show(kept && (!kept.isDeleted || values?.has('kept')) ? kept : await fresh(name));
  } catch (error) {
    if (!(error instanceof Refusal) || !kept) throw error;
    complaint = `Your last game cannot be opened, and stays in My games. ${messageOf(error)}`;
    await show(await fresh(name));
  }
  if (complaint && own === turn) notify(complaint, { isLasting: true });
}

async function route() {
  try {
    if (!greeting) {
      const hello = await ask({ ask: 'hello' });
      meet(hello);
      recover();
      await adoptRelease(hello.kinds);
      greeting = hello;
    }
    await follow(/** @type {Hello} */ (greeting));
  } catch (error) {
    page?.close();
    page = undefined;
    if (greeting) showHeader(greeting, readLink().page);
    fill(main, html('div', { class: 'loading' }, html('p', {}, `${messageOf(error)} Your games are safe.`), button('Try again', route, { class: 'primary' })));
  }
}

/** Shows what another tab has done to this one's game meanwhile. */
async function catchUp() {
  const shown = page?.kept;
  const stored = shown && document.visibilityState === 'visible' ? await load(shown.id) : undefined;
  if (greeting && stored && shown === page?.kept && stored.revision > (shown?.revision ?? 0)) await open(greeting, stored);
}

const root = document.documentElement;
root.dataset.theme = preference('theme') ?? '';
fill(theme, icon('theme'));
theme.addEventListener('click', () => {
  const isDark = root.dataset.theme ? root.dataset.theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  prefer('theme', (root.dataset.theme = isDark ? 'light' : 'dark'));
});
events.addEventListener('fork', () => {
  if (page?.kept) remember(page.kept.kind);
  notify('Another tab had changed this too. Both versions are in My games.');
});
// If that fails, the tab goes on with what it has, and a change to it is kept as a copy.
document.addEventListener('visibilitychange', () => catchUp().catch(() => {}));
addEventListener('hashchange', route);
route();
