import { button, fill, html } from './dom.js';
import { readText } from './files.js';
import { messageOf } from './notice.js';

/** @import { Child } from './dom.js' */

/**
 * Opens a dialog. It closes once `submit` has succeeded; an error is shown, and what was typed stays.
 * @param {string} title
 * @param {Child[]} children
 * @param {string} action
 * @param {() => unknown} submit
 */
export function openDialog(title, children, action, submit) {
  const error = html('p', { class: 'error', role: 'alert' });
  const form = html('form', {
    submit: async (event) => {
      event.preventDefault();
      try {
        await submit();
        dialog.close();
      } catch (cause) {
        fill(error, messageOf(cause));
      }
    },
  }, html('h2', {}, title), children, error,
  html('div', { class: 'row' }, button('Close', () => dialog.close()), html('button', { class: 'primary' }, action)));
  /** @type {HTMLDialogElement} */
  const dialog = html('dialog', { 'aria-label': title, close: (event) => event.target.remove() }, form);
  document.body.append(dialog);
  dialog.showModal();
}

/** A box for text, with a way to fill it from a file. @param {string} label */
export function textOrFile(label) {
  const text = html('textarea', { rows: 8, 'aria-label': label, placeholder: label, spellcheck: 'false' });
  const error = html('p', { class: 'error', role: 'alert' });
  const file = html('input', {
    type: 'file',
    'aria-label': 'A file',
    change: () => {
      fill(error);
      const chosen = file.files?.[0];
      if (chosen) readText(chosen).then((read) => (text.value = read), (cause) => fill(error, messageOf(cause)));
    },
  });
  return { text, children: [file, error, text] };
}

/** Text to be copied. @param {string} label @param {string} value */
export function copyable(label, value) {
  const input = html('input', { readonly: true, value, 'aria-label': label, focus: (event) => event.target.select() });
  const copy = button('Copy', () => {
    input.select();
    // Without a secure address there is no clipboard, and the text is left selected.
    navigator.clipboard?.writeText(value).then(() => fill(copy, 'Copied'), () => {});
  });
  return html('div', { class: 'field copyable' }, html('span', {}, label), input, copy);
}
