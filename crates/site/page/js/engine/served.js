// The native engine, behind `plyworks serve`.

import { receive } from './messages.js';

/** @import { Request, Watch } from './messages.js' */

const GONE = 'The engine does not answer. Is its program still running?';

/** @param {Request} request @param {Watch} watch */
export async function ask(request, watch = {}) {
  /** @returns {never} */
  const lost = () => {
    throw watch.signal?.reason ?? new Error(GONE);
  };
  const headers = { 'Content-Type': 'application/json' };
  const response = await fetch('ask', { method: 'POST', headers, body: JSON.stringify(request), signal: watch.signal }).catch(lost);
  if (!response.ok || !response.body) throw new Error(`The engine could not answer (${(await response.text().catch(lost)).slice(0, 200) || response.status}).`);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let unfinished = ''; ; ) {
    const { value } = await reader.read().catch(lost);
    const lines = (unfinished + (value ?? lost())).split('\n');
    unfinished = lines.pop() ?? '';
    for (const line of lines) {
      const last = receive(line, watch);
      if (last) return last.done;
    }
  }
}
