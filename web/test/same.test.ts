// The page's report is the command line's. TURNWISE_TEST_ALL has it try every program.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { checkOnCommandLine, folder, turnwise } from './command-line.ts';
import { all, FEW, program } from './programs.ts';
import { check, choose, openSite, REPOSITORY, TESTS_ALL } from './site.ts';

const site = await openSite();
const page = await site.visit();
after(site.close);

function assertSame(onPage: object, onCommandLine: object): void {
  // Node.js adds its own advice to this error.
  const plain = (report: object) =>
    JSON.parse(
      JSON.stringify({ ...report, toolchain: '' }).replace(/ in ES module scope[^"]*/g, ''),
    );
  assert.deepEqual(plain(onPage), plain(onCommandLine));
}

for (const { title, name, text } of TESTS_ALL ? all() : FEW) {
  test(title, async () =>
    assertSame(await check(page, name, text), checkOnCommandLine(name, text)),
  );
}

function handout(exercise: string, out: string): Buffer {
  const path = join(REPOSITORY, 'examples/exercises', exercise);
  turnwise('export', '--exercise', path, '--format=turnwise', '--out', out);
  return readFileSync(join(folder, out, out.endsWith('.zip') ? '' : 'handout.json'));
}

test('a zipped handout with a checker, from a file', async () => {
  await choose(page, 'coins.zip', handout('two-coins', 'coins.zip'));
  await page.getByText('The task:').waitFor();
  const { name, text } = program('examples/exercises/two-coins/mistakes/counts-from-zero.py');
  const report = await check(page, name, text, 'handout');
  assert.deepEqual(report.failures[0].mistakes, ['counts-from-zero']);
  assertSame(report, checkOnCommandLine(name, text, '--exercise=coins.zip'));
});

test('a handout by a link', async () => {
  site.extras.set('tasks/largest/handout.json', handout('second-largest', 'largest'));
  const linked = await site.visit('?handout=tasks/largest');
  await linked.getByText('The task:').waitFor();
  const text = 'function solve([n, line]) {\n  return line.split(" ")[0];\n}\n';
  const report = await check(linked, 'a.js', text, 'handout');
  assert.equal(report.verdict, 'wrong_answer');
  assertSame(report, checkOnCommandLine('a.js', text, '--exercise=largest'));
});
