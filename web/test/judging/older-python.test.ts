// The page's Python is newer than a judge's, but gives the verdicts of Python 3.11.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { check, choose, openSite, shows } from '../site.ts';

const site = await openSite();
const page = await site.open();
after(site.close);

async function openHandout(name: string, checker?: object): Promise<void> {
  const tests = [{ input: '1\n', output: '2\n' }];
  const handout = { format: 1, name, settings: {}, tests, mistakes: [], checker };
  await choose(page, name, JSON.stringify(handout));
  await shows(page, '#handout-note', name);
}

const checkLines = (lines: string) => check(page, 'a.py', `${lines}\nprint(2)\n`, 'handout');
await openHandout('plain.json');

test('what Python 3.11 cannot compile is an error, with its line', async () => {
  for (const [text, message] of [
    ['f"{" ".join([])}"', 'use the other kind of quotes'],
    ['f"{f"{1}"}"', 'use the other kind of quotes'],
    ['f"{\'\\n\'.join([])}"', 'a backslash'],
    ['f"{1 +\n1}"', 'a line break'],
    ['f"""{1 # one\n}"""', 'a comment'],
    ['type Board = list', 'Python 3.12'],
    ['def first[T](items): pass', 'Python 3.12'],
    ['t"{1}"', 'Python 3.14'],
  ]) {
    const { compile_error } = await checkLines(`pass\n${text}`);
    assert.match(compile_error, RegExp(`"a.py", line 2\n.*${message}.*Python 3.11`, 's'), text);
  }
});

test('what crashes Python 3.11 is a crash, with its line', async () => {
  for (const [text, error] of [
    ['pass\ndef f(board: List[str]): pass', "NameError: name 'List' is not defined"],
    ['if True:\n    board: List[str] = []', "NameError: name 'List' is not defined"],
    ['class Board:\n    def copy(self) -> Board: pass', "NameError: name 'Board' is not defined"],
    ['pass\ndef f(*a: "Board" | None): pass', 'TypeError: unsupported operand'],
    ['pass\nfrom itertools import batched', "ImportError: cannot import name 'batched'"],
    ['from math import *\nsumprod', "NameError: name 'sumprod' is not defined"],
    ['total = 0\ntotal.is_integer()', "AttributeError: 'int' object has no attribute"],
  ] as const) {
    const { failures, toolchain } = await checkLines(text);
    assert.match(toolchain, /with the rules of 3\.11$/);
    assert.ok(failures[0]?.crash.message.startsWith(error), text);
    assert.equal(failures[0].crash.line, 2, text);
  }
});

test('what Python 3.11 allows is accepted', async () => {
  for (const text of [
    'from __future__ import annotations\ndef f(board: List[str]): pass',
    'def f(a: "List", *b: *tuple[int]) -> int | None:\n    board: List[str] = []\nf(1)',
    'from dataclasses import *\n@dataclass\nclass A:\n    b: int = 1\nassert A(2).b == 2',
    'f"\\n{\'#\'!r:>{3}}\\"" f"""{"a"\n}""" rf"\\{f\'{1}\'}"',
    // The page drops one byte order mark from a file, and none from pasted text.
    '\ufeff\ufeffpass',
    'from itertools import *\nassert (2.0).is_integer()',
  ]) {
    assert.equal((await checkLines(text)).verdict, 'accepted', text);
  }
});

test('a teacher’s checker may use a newer Python', async () => {
  const text = 'from itertools import batched\n(1).is_integer()\nprint(f"{"ok"}")';
  await openHandout('checked.json', { name: 'checker.py', text });
  assert.equal((await checkLines('print(3)')).verdict, 'accepted');
});
