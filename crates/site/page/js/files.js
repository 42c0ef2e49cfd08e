// Files in and out. The engine turns their bytes into text.

import { html } from './dom.js';
import { Refusal } from './engine/messages.js';

const MAX_FILE_MIB = 16;

/** A file's bytes in Base64. @param {Blob} file @returns {Promise<string>} */
export function encoded(file) {
  if (file.size > MAX_FILE_MIB << 20) throw new Refusal(`It is larger than ${MAX_FILE_MIB} MiB. Cut it into smaller files.`);
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split('base64,').at(-1) ?? '');
    reader.onerror = () => reject(new Error('The file cannot be read.'));
    reader.readAsDataURL(file);
  });
}

/** A text, packed to stand in a link. @param {string} text */
export const packed = async (text) =>
  encoded(await new Response(new Blob([text]).stream().pipeThrough(new CompressionStream('deflate'))).blob());

/** @param {string} base64 @returns {Promise<string>} */
export async function unpacked(base64) {
  let room = MAX_FILE_MIB << 20;
  const limit = new TransformStream({ transform: (chunk, out) => ((room -= chunk.length) < 0 ? out.error() : out.enqueue(chunk)) });
  try {
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    return await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate')).pipeThrough(limit)).text();
  } catch {
    throw new Refusal('It is cut short or damaged.');
  }
}

/** @param {string} name @param {string} text */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  html('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}
