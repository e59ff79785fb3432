// The page's report is the command line's. TURNWISE_TEST_ALL has it try every program.

import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { after, test } from 'node:test';
import { RUNS_PROMISES } from '../browsers.ts';
import { checkOnCommandLine, folder, turnwise } from '../command-line.ts';
import { AT_HOME, all, FEW, program } from '../programs.ts';
import { check, choose, openSite, REPOSITORY, shows, TESTS_ALL } from '../site.ts';

const site = await openSite();
const page = await site.open();
after(site.close);

/** Without what each engine words in its own way. */
function plain(report: object): object {
  const json = JSON.stringify(report, (key, value) => (key === 'toolchain' ? '' : value))
    .replace(/ in ES module scope[^"]*/g, '')
    .replace(/Can't find variable: (\w+)/g, '$1 is not defined')
    .replace(/\([^()"]*\)(?=[^"]* is not a function)/g, '(...)');
  return JSON.parse(json);
}

function assertSame(onPage: object, onCommandLine: object): void {
  assert.deepEqual(plain(onPage), plain(onCommandLine));
}

function handout(exercise: string, out: string): Buffer {
  const path = resolve(REPOSITORY, 'examples/exercises', exercise);
  if (!existsSync(join(folder, out))) {
    turnwise('export', '--exercise', path, '--format=turnwise', '--out', out);
  }
  return readFileSync(join(folder, out, out.endsWith('.zip') ? '' : 'handout.json'));
}

/** Gives the page's choice of exercise, and the command line's flags. */
async function open(exercise: string): Promise<[string, ...string[]]> {
  if (!exercise.includes('/')) return exercise ? [exercise, `--game=${exercise}`] : [''];
  const zip = `${exercise.replaceAll('/', '-')}.zip`;
  // The last one may have had the same name.
  await page.evaluate((it) => document.querySelector(it)?.replaceChildren(), '#handout-note');
  await choose(page, zip, handout(join(REPOSITORY, exercise), zip));
  await shows(page, '#handout-note', `Opened the handout ${zip}.`);
  return ['handout', `--exercise=${zip}`];
}

for (const { title, name, text, exercise = '' } of [...(TESTS_ALL ? all() : FEW), ...AT_HOME]) {
  test(title, async () => {
    const [choice, ...flags] = await open(exercise);
    const onPage = await check(page, name, text, choice);
    if (!RUNS_PROMISES && /async|await|promise/i.test(text) && onPage.problem) {
      return assert.match(onPage.problem, /uses promises, which need/);
    }
    // Neither has a report on an empty file or an unknown game.
    if (/^(empty|unknown_game)\.py/.test(name)) {
      return assert.match(onPage.problem, /Paste a program first|cannot tell which game/);
    }
    const expected = checkOnCommandLine(name, text, ...flags);
    // Without a warm worker, the command line stops early unless it looks for no line.
    if (expected.games?.run < onPage.games?.run) {
      const whole = checkOnCommandLine(name, text, ...flags, '--no-locate');
      expected.games = whole.games;
      for (const [index, failure] of expected.failures.entries()) {
        failure.games = whole.failures[index].games;
      }
    }
    // A process is killed at its memory limit, with its steps. In a browser they are still there.
    if (expected.verdict === 'memory_limit') delete onPage.failures[0].trace;
    assertSame(onPage, expected);
  });
}

test('a zipped handout with a checker, from a file', async () => {
  await choose(page, 'coins.zip', handout('two-coins', 'coins.zip'));
  await shows(page, '#task', 'The task:');
  const { name, text } = program('examples/exercises/two-coins/mistakes/counts-from-zero.py');
  const report = await check(page, name, text, 'handout');
  assert.deepEqual(report.failures[0].mistakes, ['counts-from-zero']);
  assertSame(report, checkOnCommandLine(name, text, '--exercise=coins.zip'));
});

test('a handout by a link', async () => {
  site.extras.set('tasks/largest/handout.json', handout('second-largest', 'largest'));
  const linked = await site.open('?handout=tasks/largest');
  await shows(linked, '#task', 'The task:');
  const text = 'function solve([n, line]) {\n  return line.split(" ")[0];\n}\n';
  const report = await check(linked, 'a.js', text, 'handout');
  assert.equal(report.verdict, 'wrong_answer');
  assertSame(report, checkOnCommandLine('a.js', text, '--exercise=largest'));
});

for (const [exercise, [part, other]] of [
  ['bus-card', ['-= FARE', '-= FAR']],
  ['stairs', ['height + 1', 'height']],
] as const) {
  test(`a handout of ${exercise}`, async () => {
    const zip = `${exercise}.zip`;
    await choose(page, zip, handout(exercise, zip));
    await shows(page, '#handout-note', `Opened the handout ${zip}.`);
    const { name, text } = program(`examples/exercises/${exercise}/reference.py`);
    assert.equal((await check(page, name, text, 'handout')).verdict, 'accepted');
    const wrong = text.replace(part, other);
    const report = await check(page, name, wrong, 'handout');
    assert.equal(report.locations[0].evidence, 'repair');
    assertSame(report, checkOnCommandLine(name, wrong, `--exercise=${zip}`));
  });
}

test('a fixed line before a read is a prompt', async () => {
  await choose(page, 'asks.zip', handout('stairs', 'asks.zip'));
  await shows(page, '#handout-note', 'Opened the handout asks.zip.');
  const python = `print('Stairs')\n${program('examples/exercises/stairs/reference.py').text}`;
  const javascript = `console.log('Stairs');
require('readline').createInterface({ input: process.stdin }).on('line', (height) => {
  if (height < 1 || height > 8) console.log('Out of range.');
  else for (let row = 1; row <= height; row++) console.log('#'.repeat(row));
});
`;
  assert.equal((await check(page, 'a.py', python, 'handout')).verdict, 'accepted');
  assert.equal((await check(page, 'a.js', javascript, 'handout')).verdict, 'accepted');
});

test('a handout of calls in JavaScript', async () => {
  const right =
    'export function half(n) {\n  if (n % 2) throw new Error();\n  return [n / 2];\n}\n';
  mkdirSync(join(folder, 'half/examples'), { recursive: true });
  for (const [name, text] of Object.entries({
    'exercise.toml': 'calls = true',
    'examples/1.txt': '>>> half(4)\n[2]',
    'input.txt': 'half({0..30})',
    'reference.js': right,
  })) {
    writeFileSync(join(folder, 'half', name), text);
  }
  turnwise('export', '--exercise=half', '--format=turnwise', '--out=half.zip');
  await choose(page, 'half.zip', readFileSync(join(folder, 'half.zip')));
  await shows(page, '#handout-note', 'Opened the handout half.zip.');
  const tried = `${right}console.log(half(1));\n`;
  assert.equal((await check(page, 'a.js', tried, 'handout')).verdict, 'accepted');
  const wrong = right.replace('[n /', '[m /');
  const report = await check(page, 'a.js', wrong, 'handout');
  assert.equal(report.failures[0].crash.line, 3);
  assertSame(report, checkOnCommandLine('a.js', wrong, '--exercise=half.zip'));
});
