// A browser, the static site on a plain host under a sub-path, and `plyworks serve`.
// They need `cargo build --release --workspace` and `cargo xtask site`.

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium, firefox } from 'playwright-core';

const target = process.env.CARGO_TARGET_DIR ?? fileURLToPath(new URL('../../target', import.meta.url));
export const SITE = path.join(target, 'site');
const BINARY = process.env.PLYWORKS ?? path.join(target, 'release/plyworks');
const SUB_PATH = '/some/where/';

export const plyworks = (args, input = '') => execFileSync(BINARY, args, { input, encoding: 'utf8' });

const onPath = (name) => process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, name)).find(existsSync);

/** The Firefox to use in place of Chromium. */
export const FIREFOX = process.env.FIREFOX;

export function launch() {
  // This channel drives an ordinary Firefox, by WebDriver BiDi.
  if (FIREFOX) return firefox.launch({ channel: 'moz-firefox', executablePath: onPath(FIREFOX) ?? FIREFOX });
  const args = ['--disable-quic', '--disable-background-networking', '--disable-component-update', '--disable-sync'];
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath('chromium'), args });
}

/** It sends no special headers, and does not know WebAssembly's media type. */
export async function hostSite(folder = SITE) {
  const types = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://localhost');
    const name = pathname.slice(SUB_PATH.length) || 'index.html';
    const body = pathname.startsWith(SUB_PATH) && (await readFile(path.join(folder, name)).catch(() => null));
    response.writeHead(body ? 200 : 404, { 'Content-Type': types[path.extname(name)] ?? 'application/octet-stream' }).end(body || '');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { address: `http://127.0.0.1:${server.address().port}${SUB_PATH}`, server, close: () => server.close() };
}

export const serve = (...flags) => serveFrom(BINARY, flags);
export const serveExample = (name, ...flags) => serveFrom(path.join(path.dirname(BINARY), name), flags);

async function serveFrom(program, flags) {
  const server = spawn(program, ['serve', '--port', '0', '--no-open', '--json', ...flags], { stdio: ['ignore', 'pipe', 'inherit'] });
  const [line] = await once(server.stdout, 'data');
  return { address: JSON.parse(line).address, close: () => server.kill() };
}

/** A page with empty storage. `faults` gathers its errors, and any request to another site. */
export async function visit(browser, address, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, reducedMotion: 'reduce', ...options });
  const [page, faults] = [await context.newPage(), []];
  page.setDefaultTimeout(30_000);
  page.on('pageerror', (error) => faults.push(error.stack));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('request', (request) => new URL(request.url()).origin !== new URL(address).origin && faults.push(request.url()));
  await page.goto(address);
  await page.locator('.game, .library').waitFor();
  return { page, faults };
}

/** Asks the page's engine directly. */
export const ask = (page, request) =>
  page.evaluate(async (request) => (await import(new URL('js/engine/index.js', location.href))).ask(request), request);
