// Whatever a program does, it gets a verdict or a reason, reaches nothing, and the next check works.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { BROWSER, RUNS_PROMISES } from '../browsers.ts';
import { program, UNFAITHFUL } from '../programs.ts';
import { check, click, openSite, result, shows, startCheck, TESTS_ALL, texts } from '../site.ts';

const site = await openSite();
const page = await site.open();
after(site.close);

const RIGHT = {
  py: program('tests/programs/rps/plain.py'),
  js: program('tests/programs/rps/whole_input.js'),
};

/** The smallest game of `rps` is the only one that starts so. Then the program is right. */
function onlyInTheSmallest(ending: 'py' | 'js', body: string): string {
  if (ending === 'py') {
    const start = 'import sys, io\ntext = sys.stdin.read()\nif text == "0\\n1\\n0\\n":';
    return `${start}\n    ${body}\nsys.stdin = io.StringIO(text)\n${RIGHT.py.text}`;
  }
  const start = `const all = require('fs').readFileSync(0, 'utf8');`;
  const rest = RIGHT.js.text.replace(/require\("fs"\)\.readFileSync\([^)]*\)/, 'all');
  return `${start}\nif (all === '0\\n1\\n0\\n') { ${body} }\n${rest}`;
}

async function verdictOf(ending: 'py' | 'js', body: string) {
  await startCheck(page, `a.${ending}`, onlyInTheSmallest(ending, body));
  // The search for the line would only meet the limit again and again.
  await shows(page, '#json, #report .notice');
  return JSON.parse((await texts(page, '#json'))[0] ?? '');
}

const VERDICTS: [title: string, ending: 'py' | 'js', body: string, verdict: string][] = [
  ['a flood', 'js', 'for (;;) console.log("a".repeat(999));', 'output_limit'],
  ['a string that doubles', 'js', 'for (let a = "a"; ; ) a += a;', 'memory_limit'],
];
const SLOW: typeof VERDICTS = [
  [
    'a loop that catches all',
    'py',
    'while True:\n        try:\n            while True: pass\n        except: pass',
    'time_limit',
  ],
  ['a flood', 'py', 'while True: print("a" * 999)', 'output_limit'],
  ['a memory hog', 'py', 'a = [bytes(10**8) for _ in range(99)]', 'memory_limit'],
  ['a sleep', 'py', 'import time; time.sleep(99)', 'time_limit'],
  ['a loop that catches all', 'js', 'for (;;) try { for (;;); } catch {}', 'time_limit'],
  ['endless promises', 'js', '(async () => { for (;;) await 0; })();', 'time_limit'],
  ['endless recursion', 'py', 'f = lambda: f(); f()', 'runtime_error'],
  [
    'a memory hog',
    'js',
    'for (const a = []; ; ) a.push(new Array(1e6).fill(0.5));',
    'memory_limit|time_limit',
  ],
];

for (const [title, ending, body, verdict] of TESTS_ALL ? [...VERDICTS, ...SLOW] : VERDICTS) {
  const skip = body.includes('await') && !RUNS_PROMISES;
  test(`${title} in .${ending} gets its verdict, and the next check works`, { skip }, async () => {
    const report = await verdictOf(ending, body);
    assert.match(report.verdict, new RegExp(verdict));
    assert.equal(report.failures[0].input, '0\n1\n0\n');
    assert.equal((await check(page, RIGHT[ending].name, RIGHT[ending].text)).verdict, 'accepted');
  });
}

test('a slow loop that prints without end is a flood', async () => {
  // A loop in `eval` has no guard, like the work of a built-in function.
  const body = `for (;;) {
    eval('for (const end = Date.now() + 2; Date.now() < end; );');
    console.log('Try again!'.repeat(9));
  }`;
  const [failure, ...others] = (await verdictOf('js', body)).failures;
  assert.deepEqual([failure.verdict, others], ['output_limit', []]);
  assert.match(failure.actual, /^Try again!/);
});

for (const [ending, body] of [
  ['js', 'console.log("so far"); /(a+)+$/.test("a".repeat(50) + "b");'],
  ['py', 'print("so far", flush=True); sum(range(2**31 - 1))'],
] as const) {
  // WebKit gives up on such a regular expression by itself, and cannot end a loop in WebAssembly.
  const skip = (ending === 'py' && !TESTS_ALL) || BROWSER === 'webkit';
  test(`a run of .${ending} that is ended with its worker keeps its output`, { skip }, async () => {
    const [failure] = (await verdictOf(ending, body)).failures;
    assert.deepEqual([failure.verdict, failure.actual], ['time_limit', 'so far\n']);
    assert.equal((await check(page, RIGHT[ending].name, RIGHT[ending].text)).verdict, 'accepted');
  });
}

test('a loop that never takes its next command has only failures that happened', {
  skip: !TESTS_ALL,
}, async () => {
  const { name, text } = program('tests/programs/memory/function.js', [
    '; line = input.shift()) {',
    '; ) {',
  ]);
  const { failures } = await check(page, name, text);
  assert.ok(failures.length > 0);
  for (const { actual, input } of failures) assert.notEqual(actual, '', input);
});

test('a syntax error has its line', async () => {
  for (const [name, text, place] of [
    ['a.js', 'process.stdin;\nlet = = 1;\n', 'a.js:2'],
    ['b.js', 'process.stdin;\nwhile (0) const a = 1;\n', 'b.js:2'],
    ['a.py', 'a = 1\nif a\n', '"a.py", line 2'],
  ] as const) {
    assert.ok((await check(page, name, text, 'rps')).compile_error.includes(place));
    assert.deepEqual(await texts(page, '.faulty-line'), [text.split('\n')[1]]);
    assert.equal((await texts(page, '.source-line button'))[0], 'Line 2');
  }
});

test('a syntax error is that of the program, and not of the code around it', async () => {
  const { text } = program('tests/programs/memory/function.js');
  const module = `import fs from 'fs';\n${text}solve(fs.readFileSync(0, 'utf8').split('\\n'));\n`;
  const without = (text: string, at: number) => text.slice(0, at) + text.slice(at + 1);
  for (const [name, broken, error] of [
    ['a.js', without(text, text.lastIndexOf('}')), /end of (input|script)|missing \}/],
    ['a.mjs', without(module, module.lastIndexOf('}')), /end of (input|script)|missing \}/],
    [
      'a.js',
      without(text, text.lastIndexOf('`')),
      /end of (input|script)|template|unterminated|EOF/i,
    ],
    ['a.js', `${text}}\n`, /'\}'|Parser error/],
  ] as const) {
    const { compile_error } = await check(page, name, broken, 'memory');
    assert.match(compile_error, error);
    const line = Number(/:(\d+)/.exec(compile_error)?.[1]);
    assert.ok(line <= broken.trimEnd().split('\n').length, compile_error);
  }
});

test('what cannot be run faithfully is said, and gets no verdict', async () => {
  for (const [name, text, reason] of [
    ['a.py', 'try: import js\nexcept: pass', 'imports js'],
    ['a.py', 'import turtle', 'imports turtle .if you do not use it, delete that line'],
    ['a.js', program(UNFAITHFUL).text, 'uses setImmediate'],
    ['a.js', 'process.stdin; try { require("./board") } catch {}', 'needs ./board'],
  ] as const) {
    const { problem } = await check(page, name, text, 'memory');
    assert.match(problem, new RegExp(`cannot run ${name} as a judge would, because it ${reason}`));
  }
});

test('a check can be stopped', async () => {
  await startCheck(page, 'a.js', 'process.stdin; for (;;);', 'rps');
  await click(page, '#stop');
  assert.deepEqual(await result(page), { problem: 'The check was stopped.' });
  assert.equal((await check(page, RIGHT.js.name, RIGHT.js.text)).verdict, 'accepted');
});

test('a program reaches neither the network nor the page', { skip: !RUNS_PROMISES }, async () => {
  // `import()` is syntax, so only the worker's policy stands in its way.
  const text = `process.stdin;
    const names = ['fetch', 'XMLHttpRequest', 'WebSocket', 'importScripts', 'postMessage', 'Worker', 'indexedDB', 'self'];
    eval('import("${site.url}leak")').catch(() => console.log(names.filter((it) => it in globalThis), 'refused'));
    void Promise;`;
  const report = await check(page, 'a.js', text, 'rps');
  // Firefox may refuse it only during a later run.
  assert.match(JSON.stringify(report.failures), /"actual":"(\[\] refused\\n)+"/);
  assert.ok(!site.requests.some(({ path }) => path.includes('leak')));
});

test('output, source and names stay text', async () => {
  const markup = '<img src=x onerror=alert(1)>';
  await check(
    page,
    `${markup}.js`,
    `process.stdin;\nconsole.log('${markup}'); throw Error('${markup}')`,
    'rps',
  );
  assert.deepEqual(await texts(page, '#file-name'), [`${markup}.js`]);
  assert.ok((await texts(page, '#report dd')).includes(markup));
  assert.deepEqual(await texts(page, 'main img'), []);
});
