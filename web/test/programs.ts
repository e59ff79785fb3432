// The programs that the page and the command line must judge alike.

import { execFileSync } from 'node:child_process';
import { basename } from 'node:path';
import { REPOSITORY, repositoryFile } from './site.ts';

/** Its `exercise` is a game or a folder. Without one, it is detected. */
export type Program = { title: string; name: string; text: string; exercise?: string };

export function program(path: string, ...edits: [string, string][]): Program {
  let text = repositoryFile(path);
  for (const [old, edited] of edits) {
    if (!text.includes(old)) throw new Error(`${path} lacks ${old}`);
    text = text.replaceAll(old, edited);
  }
  const title = [path, ...edits.map(([old, edited]) => `${old} → ${edited}`)].join(', ');
  return { title, name: basename(path), text };
}

const tested = (path: string, ...edits: [string, string][]) =>
  program(`tests/programs/${path}`, ...edits);

/** The rules of `typing`, as a function that takes each line and gives what to print for it. */
const TYPING = `
function* typing() {
  let [count, health] = (yield).split(' ').map(Number), hits = 0, keys = 0;
  const words = [];
  while (words.length < count) words.push((yield).split(' '));
  for (const [word, allowed] of words) {
    let typed = 0, mistypes = 0;
    while (typed < word.length && mistypes <= allowed) {
      console.log('?', '_'.repeat(typed) + word.slice(typed));
      keys++;
      if ((yield) === word[typed].toLowerCase()) typed++; else mistypes++;
    }
    hits += typed;
    if (typed < word.length && --health === 0) return console.log('! Game Over');
  }
  console.log('! Game Clear', (Math.floor(hits * 1000 / keys) / 10).toFixed(1));
}
const game = typing();
game.next();
`;

const typingWith = (title: string, name: string, loop: string): Program => ({
  title,
  name,
  text: TYPING + loop,
});

/** For every run of the tests: each language, with all input at once and in a dialogue. */
export const FEW: Program[] = [
  program('examples/programs/memory_game.py'),
  program('examples/class/student-03/memory.js'),
  // It is stopped as it ends, which must not stop the next run too.
  tested('reports/classes/games/long_game.py'),
  typingWith(
    'a module with `for await`',
    'a.mjs',
    `import { createInterface as open } from 'node:readline';
     import * as process from 'process';
     for await (const line of open({ input: process.stdin })) if (game.next(line).done) break;`,
  ),
];

const WRONG: Program[] = [
  tested('typing/plain.py', [', flush=True', '']),
  tested('memory/plain.py', ['first == second or', 'first >= second or']),
  tested('memory/plain.py', ['>= len', '> len'], ['-{moves}a', '{moves}a']),
  tested('memory/function.js', ['first === second ||', 'first >= second ||']),
  tested('typing/plain.py', ['hits * 1000 // keys', 'int(hits / keys * 100 * 10)']),
  typingWith(
    'a dialogue that reads all its input first',
    'a.js',
    `for (const line of require('fs').readFileSync(0, 'utf8').split('\\n')) game.next(line);`,
  ),
  typingWith(
    'questions that lose the lines between them',
    'a.js',
    `const lines = require('readline/promises').createInterface(process.stdin);
     (async () => { while (!game.next(await lines.question('')).done); lines.close(); })();`,
  ),
  typingWith(
    'a crash in a promise',
    'a.js',
    `(async () => { for await (const chunk of process.stdin) chunk.nothing.here; })();`,
  ),
  typingWith(
    'chunks of text',
    'a.js',
    `process.stdin.setEncoding('utf8').on('data', (text) => {
       for (const line of text.trim().split('\\n')) if (game.next(line).done) process.exit();
     });`,
  ),
];

/** Ways to read all input and give it to `solve`, in a right program for `rps`. */
const READERS: Record<string, string> = {
  '`require` in a module': `import fs from 'fs'; require('os');`,
  '`new` and `pause`': `const lines = new (require('readline').createInterface)({ input: process.stdin });
    let all = ''; lines.on('line', (line) => { all += line + ' ' }).on('pause', () => solve(all));`,
  '`readable` and `exit`': `let all = ''; process.on('exit', () => solve(all));
    process.stdin.on('readable', () => { for (let chunk; (chunk = process.stdin.read()); ) all += chunk });`,
  '`readFile` and `nextTick`': `const fs = require('fs'), path = require('path');
    const file = fs.existsSync('input.txt') ? 'input.txt' : 0;
    fs.readFile(file, 'utf8', (_, all) => process.nextTick(solve, all));`,
  'a timer': `let all = ''; process.stdin.on('data', (it) => { all += it }).on('end', () => setTimeout(() => solve(all)));`,
  'a class named Promise': `class Promise {} solve(require('fs').readFileSync(0, 'utf8'));`,
  'an invented method': `require('readline').createInterface({ input: process.stdin }).readLine();`,
  'endless recursion': `const all = require('fs').readFileSync(0, 'utf8');
    const again = () => again(); all.length > 20 ? again() : solve(all);`,
};

function rpsWith([title, reader]: [string, string]): Program {
  const { text } = tested('rps/whole_input.js', ['require("fs").readFileSync(0, "utf8")', 'all']);
  return { title, name: 'a.js', text: `function solve(all) {\n${text}}\n${reader}` };
}

const IMPORTS = `from sys import *
from decimal import *
import base64, calendar, contextlib, hashlib, logging, struct, types
assert not logging.getLogger().handlers and not logging.getLogger("rps").level
logging.basicConfig(level=logging.DEBUG)
logging.getLogger("rps").setLevel(logging.INFO)
logging.debug(struct.pack("i", 1))
`;

/** Each gets a warning, but for the first. */
export const AT_HOME: Program[] = [
  { title: 'harmless modules', name: 'rps.py', text: IMPORTS + tested('rps/plain.py').text },
  { title: '`prompt`', name: 'rps.js', text: 'console.log(prompt());\n' },
  {
    title: 'a required package',
    name: 'rps.js',
    text: `\nconst ask = require('prompt-sync')();\n`,
  },
  { title: 'an imported package', name: 'rps.js', text: `\nimport ask from 'prompt-sync';\n` },
];

/** It races the end of its input with `setImmediate`, so the page says that it cannot run it. */
export const UNFAITHFUL = 'tests/programs/cases/reports/exits_before_printing.js';

/** The first that matches a path gives its exercise: a folder, a game, or nothing to have it detected. */
const EXERCISES: [RegExp, string][] = [
  [/^(examples\/exercises\/[^/]+).*/, '$1'],
  [/.*\/(lines|classes)\/games.*/, ''],
  [/(.*\/lines\/\w+).*/, '$1/exercise'],
  [/.*\/mending\/.*/, 'tests/programs/lines/stats/exercise'],
  // These have no exercise that a handout can be made of, but they have a report all the same.
  [/.*\/(samples|traces|faulty)\/.*/, 'rps'],
  [/(.*\/reports)\/(?:classes|exercises)\/([a-z]+).*/, '$1/exercises/$2'],
  [/.*/, ''],
];

/** Every test program in one file of Python or JavaScript, and wrong ones made from them. */
export function all(): Program[] {
  const folders = ['tests/programs', 'examples/programs', 'examples/class', 'examples/exercises'];
  const listed = execFileSync('git', ['ls-files', ...folders], {
    cwd: REPOSITORY,
    encoding: 'utf8',
  });
  const paths = listed.split('\n').filter((path) => /\.(py|js)$/.test(path));
  const lone = paths.filter(
    (path) => !/\/(projects|files)\/|checker\.py/.test(path) && path !== UNFAITHFUL,
  );
  const withExercise = (path: string) => {
    const [pattern = '', exercise = ''] = EXERCISES.find(([it]) => it.test(path)) ?? [];
    return { ...program(path), exercise: path.replace(pattern, exercise) };
  };
  const others = [...lone.map(withExercise), ...WRONG, ...Object.entries(READERS).map(rpsWith)];
  return [...FEW, ...others.filter(({ title }) => !FEW.some((it) => it.title === title))];
}
