// The engine, wherever it runs. In a static site, the page's `engine` is `workers`.

export const isServed = document.querySelector('meta[name="engine"]')?.getAttribute('content') === 'served';

/**
 * Gives a request's result. Aborting its signal stops the thinking, and no more is heard of it.
 * @type {(request: import('./messages.js').Request, watch?: import('./messages.js').Watch) => Promise<any>}
 */
export const ask = (isServed ? await import('./served.js') : await import('./workers.js')).ask;
