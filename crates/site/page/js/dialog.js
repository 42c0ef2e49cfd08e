import { button, fill, html } from './dom.js';
import { messageOf } from './notice.js';

/** @import { Child } from './dom.js' */

/**
 * Opens a dialog. It closes once `submit` has succeeded; an error is shown, and what was typed stays.
 * @param {string} title
 * @param {Child[]} children
 * @param {string} action or nothing, if there is only something to read
 * @param {() => unknown} submit
 */
export function openDialog(title, children, action, submit) {
  const error = html('p', { class: 'error', role: 'alert' });
  const form = html('form', {
    submit: async (event) => {
      event.preventDefault();
      if (form.ariaBusy) return;
      form.ariaBusy = 'true';
      try {
        await submit();
        dialog.close();
      } catch (cause) {
        fill(error, messageOf(cause));
      }
      form.ariaBusy = null;
    },
  }, html('h2', {}, title), children, error,
  html('div', { class: 'row' }, button('Close', () => dialog.close()), action && html('button', { class: 'primary' }, action)));
  /** @type {HTMLDialogElement} */
  const dialog = html('dialog', { 'aria-label': title, close: (event) => event.target.remove() }, form);
  document.body.append(dialog);
  dialog.showModal();
}

/** A chooser of files and a box for text. `chosen` gives the files, or else the text as one. @param {string} label @param {boolean} multiple */
export function textOrFile(label, multiple) {
  const text = html('textarea', { rows: 8, 'aria-label': label, placeholder: label, spellcheck: 'false', input: () => (file.value = '') });
  const file = html('input', { type: 'file', multiple, 'aria-label': 'A file' });
  const chosen = () => (file.files?.length ? [...file.files] : [new File([text.value], '')]);
  return { chosen, children: [file, text] };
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
