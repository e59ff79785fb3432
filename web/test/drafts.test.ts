// No program that a student has typed is lost.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import type { Page } from 'playwright-core';
import { anotherTab, drop, editorText, openProgram, openSite } from './site.ts';

const site = await openSite();
after(site.close);

const back = (page: Page) => page.getByRole('button', { name: 'Back to my program' });

/** At the end of the text. */
async function type(page: Page, text: string): Promise<void> {
  await page.locator('.cm-content').press('Control+End');
  await page.keyboard.type(text);
}

/** The editor's text, and then each other that the button brings back. */
async function programs(page: Page): Promise<string[]> {
  const seen = [await editorText(page)];
  while (await back(page).isVisible()) {
    await back(page).click();
    const text = await editorText(page);
    if (seen.includes(text)) break;
    seen.push(text);
  }
  return seen;
}

test('a file or an example sets a program aside, and a reload keeps them all', async () => {
  const page = await site.visit();
  await type(page, 'typed');
  await openProgram(page, 'a.js', 'chosen');
  await drop(page, 'b.js', 'dropped');
  await page.getByRole('button', { name: 'Memory in JavaScript' }).click();
  await page.reload();
  assert.deepEqual((await programs(page)).slice(1), ['dropped', 'chosen', 'typed']);
});

test('a file takes the place of its last version, unless that was edited here', async () => {
  const page = await site.visit();
  for (const text of ['one', 'two']) await openProgram(page, 'a.js', text);
  await type(page, ' edited');
  await openProgram(page, 'a.js', 'three');
  assert.deepEqual(await programs(page), ['three', 'two edited']);
});

test('undo does not write one program over another', async () => {
  const page = await site.visit();
  await type(page, 'typed');
  await openProgram(page, 'a.js', 'chosen');
  await back(page).click();
  await page.keyboard.press('Control+z');
  await page.reload();
  assert.deepEqual(await programs(page), ['typed', 'chosen']);
});

test('each tab keeps its own draft, and a new one has those of closed tabs', async () => {
  const first = await site.visit();
  const second = await anotherTab(first);
  await type(first, 'first');
  await openProgram(first, 'a.js', 'chosen');
  await type(second, 'second');
  await first.reload();
  assert.equal(await editorText(first), 'chosen');
  await type(first, '!');
  await second.reload();
  assert.equal(await editorText(second), 'second');
  await second.close();
  const third = await anotherTab(first);
  await first.close();
  assert.deepEqual(await programs(third), ['chosen!', 'second', 'first']);
});

test('a draft outlives its tab, though another tab has typed over it', async () => {
  const first = await site.visit();
  await type(first, 'first');
  const second = await anotherTab(first);
  await second.locator('.cm-content').fill('second');
  await back(second).waitFor();
  await first.close();
  assert.deepEqual(await programs(await anotherTab(second)), ['second', 'first']);
});

test('drafts of the first release still open', async () => {
  const page = await site.visit('licences.txt');
  await page.evaluate(() => {
    localStorage['turnwise-draft'] = '[{"text":"draft","name":"a.py"}]';
    localStorage['turnwise-set-aside'] = '[{"text":"old","name":null},{"text":"new","name":null}]';
  });
  await page.goto(site.url);
  await type(page, '!');
  await openProgram(page, 'a.py', 'file');
  assert.deepEqual(await programs(await anotherTab(page)), ['file', 'draft!', 'new', 'old']);
});

test('a full storage keeps what it has, and the tab keeps the rest', async () => {
  const page = await site.visit();
  await type(page, 'kept');
  await page.evaluate(() => {
    for (let size = 1 << 23; size > 0; size >>= 1) {
      try {
        localStorage.filler = (localStorage.filler ?? '') + 'x'.repeat(size);
      } catch {}
    }
  });
  await drop(page, 'a.js', 'second');
  await drop(page, 'b.js', 'third');
  page.on('dialog', (dialog) => dialog.accept());
  await page.reload();
  assert.ok(await page.locator('#not-kept').isVisible());
  assert.deepEqual(await programs(page), ['third', 'second', 'kept']);
  assert.deepEqual(await programs(await anotherTab(page)), ['kept']);
});

test('without any storage, programs are still set aside, and leaving needs a yes', async () => {
  const page = await site.visit();
  await page.addInitScript(`for (const name of ['localStorage', 'sessionStorage', 'indexedDB']) {
    Object.defineProperty(window, name, { get() { throw new DOMException('', 'SecurityError'); } });
  }`);
  await page.reload();
  await type(page, 'typed');
  await drop(page, 'a.js', 'dropped');
  assert.ok(await page.locator('#not-kept').isVisible());
  const asked = page.waitForEvent('dialog').then((dialog) => dialog.dismiss());
  await page.close({ runBeforeUnload: true });
  await asked;
  assert.deepEqual(await programs(page), ['dropped', 'typed']);
});
