// A handout whose tests have arguments and files.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { check, choose, openSite, shows } from '../site.ts';

const site = await openSite();
after(site.close);

const tests = [
  { input: 'arguments: a\n', output: '(ends with an error exit code)\n' },
  { input: 'arguments: none b\n', output: '(ends with an error exit code)\n' },
  { input: 'arguments: a b\nfile a:\n| é\n', output: 'done\nfile b:\n| É\n' },
  { input: 'arguments: d/a b\nfile d/a:\n| x\n| y\n', output: 'done\nfile b:\n| X\n| Y\n' },
];
const HANDOUT = { format: 2, name: 'upper', settings: {}, interface: { has_files: true }, tests };

const PYTHON = `import csv, os, sys
if len(sys.argv) != 3 or not os.path.exists(sys.argv[1]):
    sys.exit("usage")
open("scratch", "x")
out = csv.writer(open(sys.argv[2], "a"))
for line in open(sys.argv[1]):
    out.writerow([line.strip().upper()])
print("done")
`;
const JAVASCRIPT = `const fs = require('fs');
const [from, to] = process.argv.slice(2);
if (process.argv.length != 4 || !fs.existsSync(from)) process.exit(1);
fs.appendFileSync(to, fs.readFileSync(from, 'utf8').toUpperCase());
console.log('done');
`;

for (const [name, right, [part, other], refusal] of [
  ['a.py', PYTHON, ['"scratch"', '"../scratch"'], /opens a file/],
  ['a.js', JAVASCRIPT, ['appendFileSync', 'openSync'], /uses fs.openSync/],
] as const) {
  test(`${name} gets arguments and files, and what it writes is compared`, async () => {
    const page = await site.open();
    await choose(page, 'handout.json', JSON.stringify({ ...HANDOUT, mistakes: [] }));
    await shows(page, '#handout-note', 'Opened the handout');
    assert.equal((await check(page, name, right, 'handout')).verdict, 'accepted');

    const report = await check(
      page,
      name,
      right.replace(/\.(upper|toUpperCase)\(\)/, ''),
      'handout',
    );
    assert.equal(report.failures[0].actual, 'done\nfile b:\n| é\n');

    const slip = await check(page, name, right.replace('!=', '=='), 'handout');
    assert.equal(slip.locations[0].evidence, 'repair');
    assert.match((await check(page, name, right.replace(part, other), 'handout')).problem, refusal);
  });
}
