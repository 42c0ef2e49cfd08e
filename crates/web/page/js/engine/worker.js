// A Web Worker. Its first message is the compiled engine, and each later one a request.

/** @type {Promise<(request: string) => string>} */
let engine;

/** @param {WebAssembly.Module} module */
async function start(module) {
  const glue = await import(new URL('../../wasm/engine.js', import.meta.url).href);
  await glue.default({ module_or_path: module });
  return glue.answer;
}

addEventListener('message', async ({ data: { module, id, text } }) => {
  if (module) {
    engine = start(module);
    return;
  }
  try {
    const answer = await engine;
    Object.assign(globalThis, { tellProgress: (/** @type {string} */ text) => postMessage({ id, text }) });
    postMessage({ id, text: answer(text) });
  } catch (error) {
    postMessage({ id, failure: String(error) });
  }
});
