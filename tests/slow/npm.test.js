// The npm package as the manual has it packed, installed and used, outside the checkout.

import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { after, test } from 'node:test';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('../..', import.meta.url));
const folder = mkdtempSync(path.join(tmpdir(), 'plyworks-'));
const run = (command, cwd = folder) => execSync(command, { cwd, encoding: 'utf8' });
const write = (name, text) => writeFileSync(path.join(folder, name), text);
after(() => rmSync(folder, { recursive: true }));

run(`npm pack --silent --pack-destination "${folder}"`, path.join(root, 'js'));
write('package.json', '{ "type": "module" }');
run('npm install --silent ./plyworks-0.1.0.tgz');
for (const [, code, name] of readFileSync(path.join(root, 'docs/javascript.md'), 'utf8').matchAll(/```js\n(\/\/ (\w+\.js).*?)```/gs)) write(name, code);

test("the manual's examples run, without boardgame.io", () => {
  assert.match(run('node chess.js'), /^h5f7 .*mate/);
  assert.match(run('node play.js'), /^2 /);
  write('own.js', `import { Worker } from 'node:worker_threads'; import { Engine } from 'plyworks';
    console.log(String((await new Engine(() => new Worker('./worker.js')).think({ stones: 7, side: 0 })).move));`);
  assert.equal(run('node own.js'), '3\n');
});

test('the bot loads, and the types check what a user writes', () => {
  run('npm install --silent boardgame.io@0.50');
  write('bot.cjs', "console.log(require('plyworks/boardgame.io').PlyworksBot.prototype instanceof require('boardgame.io/ai').Bot);");
  assert.equal(run('node --no-warnings bot.cjs'), 'true\n');
  write('typed.ts', `import { Local } from 'boardgame.io/multiplayer';
    import { Engine, type Rules } from 'plyworks';
    import { PlyworksBot } from 'plyworks/boardgame.io';
    const rules: Rules<number, 1 | 2> = { turn: () => 0, moves: () => [1, 2], play: (left, take) => left - take, outcome: (left) => (left > 0 ? undefined : 0) };
    const move: 1 | 2 = (await new Engine(rules).think(5, { level: 3 })).move;
    const text: string = (await new Engine('chess').think({})).reasons[0].text;
    // @ts-expect-error: a level is a number
    await new Engine('chess').think({}, { level: 'hard' });
    Local({ bots: { 1: PlyworksBot.with({ time: 100 }) } });
    export { move, text };`);
  run(`"${path.join(root, 'node_modules/.bin/tsc')}" --strict --noEmit --skipLibCheck --target es2024 --module esnext --moduleResolution bundler typed.ts`);
});
