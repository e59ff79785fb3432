// A student who pastes a statement's examples.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import type { Page } from 'playwright-core';
import { checkOnCommandLine } from './command-line.ts';
import { check, openSite, pressCheck, REPOSITORY, result, shows } from './site.ts';

const site = await openSite();
after(site.close);

const FOLDER = join(REPOSITORY, 'examples/warmer');
const sample = (name: string) => readFileSync(join(FOLDER, name), 'utf8');
const ACCEPTED = 'A program that was accepted';

async function paste(boxes: Record<string, string>, page?: Page): Promise<Page> {
  const visited = page ?? (await site.visit());
  await visited.locator('#exercise').selectOption('pasted');
  for (const [label, text] of Object.entries(boxes)) await visited.getByLabel(label).fill(text);
  return visited;
}

test('the report is that of the command line, and a reload keeps what was pasted', async () => {
  const page = await paste({
    'Input 1': sample('1.in').replaceAll(' ', '\u00a0'),
    'Output 1': sample('1.out'),
    'Input 2': `Sample Input 2\n${sample('2.in')}`,
    [ACCEPTED]: sample('accepted.py'),
  });
  await page.reload();
  const onPage = await check(page, 'mine.py', sample('mine.py'), 'pasted');
  const flags = ['--against', join(FOLDER, 'accepted.py'), '--example', FOLDER];
  const expected = checkOnCommandLine('mine.py', sample('mine.py'), ...flags);
  assert.equal(onPage.verdict, 'differs');
  assert.deepEqual({ ...onPage, toolchain: '' }, { ...expected, toolchain: '' });
  await shows(page, '#report', 'Differs from accepted.py');
  assert.equal(await page.locator('.faulty-line').count(), 1);
});

test('what cannot be used is named, and without a right program the report says so', async () => {
  const twice = 'function solve([n]) { return 2 * n; }';
  const page = await paste({});
  assert.match((await check(page, 'a.js', twice, 'pasted')).problem, /Paste at least one/);
  const resultWith = async (boxes: Record<string, string>) => {
    await pressCheck(await paste(boxes, page));
    return result(page);
  };
  assert.match((await resultWith({ 'Input 1': '4\t8' })).problem, /example 1 looks like a row/);
  await page.getByRole('button', { name: 'Add an example' }).click();
  const alone = await resultWith({ 'Input 1': '4', 'Output 1': '8', 'Input 3': '9' });
  assert.equal(alone.verdict, 'accepted');
  assert.match(alone.scope, /from the 2 examples. With no right program/);

  for (const [text, problem] of [
    ['#include <stdio.h>', /looks like C\./],
    ['const secret = (;', /^accepted.js does not compile, so it cannot serve as the right program/],
    ['n = (', /^accepted.js does not compile/],
    [twice.replace('2 *', '3 *'), /accepted.js fails the example/],
  ] as const) {
    assert.match((await resultWith({ [ACCEPTED]: text })).problem, problem);
  }
  const endless = 'function solve([n]) { while (n == 1); return 2 * n; }';
  assert.equal((await resultWith({ [ACCEPTED]: endless })).verdict, 'accepted');
});
