// The page as a visitor uses it.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import type { Page } from 'playwright-core';
import { program } from './programs.ts';
import {
  check,
  choose,
  drop,
  editorText,
  openProgram,
  openSite,
  pressCheck,
  repositoryFile,
  result,
  shows,
  startCheck,
  texts,
} from './site.ts';

const site = await openSite();
after(site.close);

const tryExample = async (page: Page) => {
  await page.getByRole('button', { name: 'Memory in JavaScript' }).click();
  return result(page);
};

test('an example is checked with one click, and nothing is fetched that it does not need', async () => {
  const page = await site.visit();
  const origins = new Set<string>();
  page.on('request', (request) => {
    if (request.url().startsWith('http')) origins.add(new URL(request.url()).origin);
  });
  const { locations } = await tryExample(page);
  const lines = repositoryFile('examples/class/student-03/memory.js').split('\n');
  assert.equal(await page.locator('.faulty-line').textContent(), lines[locations[0].line - 1]);
  assert.deepEqual([...origins], [new URL(site.url).origin]);
  assert.ok(!site.requests.some(({ path }) => /pyodide|python|markdown/.test(path)));

  await page.getByText('Step through this game').click();
  await page.getByText('Your program goes wrong here.').waitFor();
  await page.locator('.stepper .grid', { hasText: '-1a' }).waitFor();
  await page.getByRole('button', { name: 'Back', exact: true }).click();
  await page.locator('.stepper .grid', { hasNotText: '-1a' }).waitFor();

  await page.locator('.cm-content').press('x');
  await page.getByText('The program has changed since this check.').waitFor();
  assert.equal(await page.locator('.faulty-line').count(), 0);
});

test('the keyboard is enough, and Tab indents only for someone who is editing', async () => {
  const page = await site.visit();
  const isInEditor = () => page.evaluate(() => document.activeElement?.matches('.cm-content'));
  while (!(await isInEditor())) await page.keyboard.press('Tab');
  const text = 'function solve(lines) { console.log("Try again!", "You have won in"); }';
  await page.keyboard.insertText(text);
  await page.keyboard.press('Control+Enter');
  assert.equal((await result(page)).game, 'memory');
  assert.match(
    (await page.locator('#announcement').textContent()) ?? '',
    /Wrong answer in 640 games/,
  );
  await page.keyboard.press('Escape');
  await page.keyboard.press('Tab');
  assert.equal(await isInEditor(), false);

  await page.reload();
  for (const key of ['Tab', 'Shift+Tab']) {
    while (!(await isInEditor())) await page.keyboard.press(key);
    await page.keyboard.press(key);
    assert.deepEqual([await isInEditor(), await editorText(page)], [false, text]);
  }
  await page.keyboard.press('Tab');
  await page.keyboard.press('End');
  await page.keyboard.press('Tab');
  assert.equal(await editorText(page), `    ${text}`);
  await page.locator('#exercise').focus();
  await page.locator('.cm-content').click();
  await page.keyboard.press('Shift+Tab');
  assert.equal(await editorText(page), text);
});

async function paste(page: Page, text: string): Promise<void> {
  await page.locator('.cm-content').press('Control+a');
  await page.keyboard.insertText(text);
}

test('the language is told at once, or asked for', async () => {
  const page = await site.visit();
  const sample = (file: string) => repositoryFile(`tests/programs/memory/${file}`);
  for (const [language, text] of Object.entries({
    Java: sample('MemoryGame.java'),
    'C#': sample('Program.cs'),
    C: sample('arrays.c'),
    'C++': sample('vector.cpp'),
    Rust: sample('vector.rs'),
    Go: 'package main\nimport "fmt"\nfunc main() { fmt.Println(1) }',
    PHP: '<?php\necho readline();',
  })) {
    await paste(page, text);
    await shows(page, '#other-language', `This looks like ${language}. `);
  }
  for (const [text, language] of [
    ['"""\nSystem.out.println(1);\n"""\nprint(1)', 'Python'],
    ['while (true) {}', 'JavaScript'],
    ['# int main() {}\nn = int(input()) // 2', 'Python'],
    ['/* def f():\n#include <a> */\nconsole.log("print(1)")', 'JavaScript'],
  ] as const) {
    await paste(page, text);
    await shows(page, '#detected', language);
  }
  await paste(page, 'a = 1');
  await pressCheck(page);
  assert.match((await result(page)).problem, /Is this Python or JavaScript\? Choose it/);
});

test('a verdict goes with its program, and a program for another game is told so', async () => {
  const page = await site.visit();
  const { name, text } = program('tests/programs/memory/function.js');
  assert.equal((await check(page, name, text)).verdict, 'accepted');
  await paste(page, repositoryFile('tests/programs/memory/MemoryGame.java'));
  await pressCheck(page);
  assert.deepEqual(await result(page), { problem: 'The page cannot run Java.' });
  assert.deepEqual(await texts(page, '#report h2'), []);

  await startCheck(page, name, text, 'rps');
  await shows(page, '#report .caption + .warning', 'looks like a program for memory');
});

test('going back from an example brings back the exercise and the language', async () => {
  const page = await site.visit();
  await paste(page, 'a = 1');
  await page.locator('#exercise').selectOption('typing');
  await page.locator('#language').selectOption('python');
  assert.equal((await tryExample(page)).game, 'memory');
  await page.reload();
  await page.getByRole('button', { name: 'Back to my program' }).click();
  const choices = ['#exercise', '#language'].map((it) => page.locator(it).inputValue());
  assert.deepEqual(await Promise.all(choices), ['typing', 'python']);
});

test('a file is taken as people save it, dropped or chosen, or the cause is named', async () => {
  const page = await site.visit();
  const text = 'print("да")\nprint(2)';
  const saved = `\ufeff${text.replace('\n', '\r\n')}`;
  for (const encoding of ['utf8', 'utf16le'] as const) {
    await openProgram(page, `${encoding}.py`, Buffer.from(saved, encoding));
    assert.equal(await editorText(page), text);
  }
  await drop(page, 'a.js', 'dropped');

  for (const [name, contents, cause] of [
    ['old.py', Buffer.from([0x23, 0xe4, 0xe0]), 'old.py is not text in UTF-8'],
    ['a.zip', 'no zip', 'a.zip cannot be opened as a handout'],
    ['handout.json', '{"format": 9}', 'needs a newer Turnwise'],
  ] as const) {
    await choose(page, name, contents);
    await page.getByText(cause).waitFor();
  }
  assert.equal(await editorText(page), 'dropped');
  await (await site.visit('?handout=missing.zip')).getByText('could not be downloaded').waitFor();
});

test('a failed download of Python can be tried again', async () => {
  const page = await site.visit();
  const { name, text } = program('tests/programs/rps/plain.py');
  site.faults.breaks = /python_stdlib/;
  assert.match((await check(page, name, text)).problem, /could not be downloaded/);
  site.faults.breaks = /$^/;
  await page.getByRole('button', { name: 'Try again' }).click();
  assert.equal((await result(page)).verdict, 'accepted');
});

test('the licences of what is bundled are there', async () => {
  const licences = await (await fetch(`${site.url}licences.txt`)).text();
  for (const name of ['pyodide', '@codemirror/view', 'web-tree-sitter', 'markdown-it', 'ratatui']) {
    assert.match(licences, new RegExp(`^==== .*${name}`, 'm'));
  }
});
