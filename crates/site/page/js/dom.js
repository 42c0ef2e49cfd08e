// Making elements. Strings become text nodes, never markup, so users' text stays text.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * Replaces an element's children.
 * @param {Element} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  const kept = document.createDocumentFragment();
  for (const child of children.flat()) if (child) kept.append(child);
  element.replaceChildren(kept);
}

/**
 * A function listens for the event of its name. `--name` sets a CSS variable.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name, value);
    else if (name.startsWith('--')) element.style.setProperty(name, String(value));
    else if (value === true) element.setAttribute(name, '');
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...(Child | Child[])} children
 */
export const html = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...(Child | Child[])} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

/**
 * @param {string} label
 * @param {() => unknown} click
 * @param {Attributes} attributes
 */
export const button = (label, click, attributes = {}) => html('button', { type: 'button', click, ...attributes }, label);

/**
 * @param {string} title
 * @param {string} name
 * @param {...(Child | Child[])} children
 */
export const card = (title, name, ...children) =>
  html('section', { class: `card ${name}` }, html('h2', {}, title), ...children);

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} [title]
 */
export const field = (label, control, title) =>
  html('label', { class: 'field', title }, html('span', {}, label), control);

/**
 * @param {string[][]} choices each value with its label
 * @param {string} chosen
 * @param {Attributes} attributes
 */
export const select = (choices, chosen, attributes = {}) =>
  html('select', attributes, choices.map(([value, label]) => html('option', { value, selected: value === chosen }, label)));

/**
 * Animates an element, unless the user has asked for less motion.
 * @param {Element | null | undefined} element
 * @param {Keyframe[]} frames
 * @param {KeyframeAnimationOptions} options
 */
export function animate(element, frames, options) {
  if (!matchMedia('(prefers-reduced-motion: reduce)').matches) element?.animate(frames, options);
}

/**
 * Where a pointer is, in a drawing's own units.
 * @param {SVGSVGElement} drawing
 * @param {MouseEvent} event
 */
export const pointIn = (drawing, event) =>
  new DOMPoint(event.clientX, event.clientY).matrixTransform(drawing.getScreenCTM()?.inverse());

/** @typedef {[string, string[][], string, Drawing[]]} Drawing a tag, its attributes, its text and its children */

/** Builds what the engine's renderer has drawn. @param {Drawing} drawing @returns {SVGElement} */
export const drawn = ([tag, attributes, text, children]) =>
  svg(/** @type {'g'} */ (tag), Object.fromEntries(attributes), text, children.map(drawn));

/** Whether a key is meant for a control or the browser, not for a shortcut. @param {KeyboardEvent} event */
export const isTaken = (event) =>
  event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey ||
  (event.target instanceof Element && event.target.closest('input:not([type="checkbox"]), select, textarea, dialog') !== null);

/** A count in few characters, such as 12K. @param {number} count */
export const compact = (count) => new Intl.NumberFormat('en', { notation: 'compact' }).format(count);

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
