// The games, by keyboard, mouse and touch.

import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import type { Page } from 'playwright-core';
import { assertUsable, PHONE } from './audit.ts';
import { BROWSER } from './browsers.ts';
import { home, turnwise } from './command-line.ts';
import { anotherTab, openSite, repositoryFile, shows, texts } from './site.ts';

const site = await openSite();
after(site.close);

const HISTORY = repositoryFile('tests/stats/history-format-1.jsonl');

const rows = (page: Page) => texts(page, '#game .grid > div');
/** With each line break and frame as one space. */
const words = async (page: Page) => (await rows(page)).join(' ').replace(/[\s│┃]+/g, ' ');
const screenShows = (page: Page, text: string | RegExp) =>
  page.locator('#game .grid', { hasText: text }).waitFor();
const pad = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

/** Of the game that the menu has selected. */
async function chooseMode(page: Page, mode: string): Promise<void> {
  await screenShows(page, 'Pick a game');
  while (!(await words(page)).includes(`◂ ${mode} ▸`)) await page.keyboard.press('ArrowRight');
}

/** Taps or clicks the screen at the first `text` in the row that has `inRow`. */
async function point(page: Page, text: string, inRow = text): Promise<void> {
  const all = await rows(page);
  const row = all.findIndex((it) => it.includes(inRow));
  assert.ok(row >= 0, `${inRow} is not on\n${all.join('\n')}`);
  const line = all[row] as string;
  const grid = page.locator('#game .grid');
  const { width, height } = (await grid.boundingBox()) ?? { width: 0, height: 0 };
  const x = ((line.indexOf(text) + text.length / 2) / line.length) * width;
  const position = { x, y: ((row + 0.5) / all.length) * height };
  const canTouch = BROWSER === 'chromium' && page.viewportSize()?.width === PHONE.viewport.width;
  await (canTouch ? grid.tap({ position }) : grid.click({ position }));
}

/** The first such cell is the title, and the last is on the picture of a keyboard. */
const nextLetter = async (page: Page) => (await texts(page, '#game .grid .reversed'))[1]?.trim();

async function typeAll(page: Page): Promise<void> {
  while (!(await words(page)).includes('same again')) {
    await page.keyboard.press((await nextLetter(page)) || 'Space', { delay: 30 });
  }
}

test('a finished game is in the history after a reload, and another tab cannot claim its record', async () => {
  const page = await site.visit('#play');
  await shows(page, '#no-history:not([hidden])', 'No games yet');
  const tab = await anotherTab(page);
  await screenShows(tab, 'Pick a game');
  await page.bringToFront();
  await chooseMode(page, 'normal, 10 words');
  await page.keyboard.press('1');
  await typeAll(page);
  await screenShows(page, 'Your first record');
  await shows(page, '#history .grid', 'Typing: 1 game, 1 won');
  await shows(tab, '#history .grid', 'Typing: 1 game, 1 won');

  // A better game, of which this tab gets no news.
  await page.evaluate(() => {
    const line = localStorage.getItem('turnwise-history') as string;
    const better = line.replace(/"net_wpm":[\d.]+/, '"net_wpm":999').replace('"seed":', '"seed":1');
    localStorage.setItem('turnwise-history', line + better);
  });
  await page.keyboard.press('Enter');
  await typeAll(page);
  await screenShows(page, 'Your best is 999.0 wpm');
  await page.reload();
  await shows(page, '#history .grid', 'Typing: 3 games, 3 won');
});

test('the history is what `turnwise stats` shows', async () => {
  mkdirSync(join(home, 'data'), { recursive: true });
  writeFileSync(join(home, 'data/history.jsonl'), HISTORY);
  const page = await site.visit();
  await page.evaluate((it) => localStorage.setItem('turnwise-history', it), HISTORY);
  await page.getByRole('link', { name: 'Play' }).click();
  await shows(page, '#history .grid', 'Typing: ');
  const shown = (await texts(page, '#history .grid > div')).map((it) => it.trimEnd());
  const expected = turnwise('stats').replace(/Practise them.*/, 'The menu has a drill for them.');
  assert.deepEqual(shown, expected.replace(/ +$/gm, '').trimEnd().split('\n'));

  await page.setViewportSize(PHONE.viewport);
  await shows(page, '#history .grid', '★');
  await assertUsable(page);
});

test('a click starts a game, and leaves the keyboard with it', async () => {
  const page = await site.visit('#play');
  await screenShows(page, 'Pick a game');
  await point(page, 'Rock-paper');
  await screenShows(page, 'you 0 – 0 opponent');
  await pad(page, 'rock').click();
  await page.keyboard.press('Space');
  await page.keyboard.press('p');
  await screenShows(page, /you r p +opponent/);
  await pad(page, 'new').click();
  await page.keyboard.press('s');
  await screenShows(page, /you s +opponent/);
});

test('on a phone each game can be played and read', async () => {
  const page = await site.visit('#play', PHONE);
  const reads = async (...sentences: string[]) => {
    for (const it of sentences)
      assert.ok((await words(page)).includes(it), (await rows(page)).join('\n'));
    await assertUsable(page);
  };
  await screenShows(page, 'Pick a game');
  await reads('Too many mistypes on a word cost a heart.', 'or beat one that learns yours.');

  await point(page, '▸', '8 pairs');
  await point(page, '▸', '12 pairs');
  await point(page, '18 pairs');
  await reads('click them, use the arrows, or type their indexes.');
  assert.equal((await words(page)).match(/[╭┏]/g)?.length, 36);
  await point(page, ' 34 ');
  await point(page, ' 35 ');
  assert.match(await words(page), /moves 1 .*(A pair: \w+!|until you turn the next card\.)/);
  await pad(page, 'give up').click();
  await screenShows(page, 'You gave up');
  await reads('needs on this deal.');
  await pad(page, 'menu').click();

  await point(page, '◂', 'match to 5');
  await point(page, 'single game');
  await reads('that is not a tie decides the game.');
  while (!(await pad(page, 'same again').isVisible())) {
    await pad(page, 'rock')
      .click({ timeout: 1000 })
      .catch(() => {});
  }
  await reads('The exercise, speaking for the opponent, prints');
  await pad(page, 'menu').click();

  await point(page, 'Typing');
  await reads('Spaces are optional.');
  assert.ok(await page.locator('#keyboard[inputmode=text]:focus').count());
});

test('a keyboard that composes a word types each letter once', {
  skip: BROWSER !== 'chromium',
}, async () => {
  const page = await site.visit('#play');
  await screenShows(page, 'Pick a game');
  await page.keyboard.press('1');
  const keyboard = await page.context().newCDPSession(page);
  for (let word = 0; word < 3; word++) {
    let text = '';
    while (!(await words(page)).includes(`words ${word + 1}/`)) {
      text += await nextLetter(page);
      const at = text.length;
      await keyboard.send('Input.imeSetComposition', {
        text,
        selectionStart: at,
        selectionEnd: at,
      });
    }
    await keyboard.send('Input.insertText', { text: `${text} ` });
  }
  assert.match(await words(page), /♥ ♥ ♥ ♥ ♥.*words 3\/25 rate 100\.0%/);
});

test('a timed game ends by itself, and a screen reader hears of it', async () => {
  const page = await site.visit();
  await page.clock.install();
  await page.getByRole('link', { name: 'Play' }).click();
  await chooseMode(page, 'normal, 30 seconds');
  await page.keyboard.press('Enter');
  await screenShows(page, 'seconds left 30');
  await page.keyboard.press('a');
  await screenShows(page, /seconds left 2\d/);
  await page.clock.runFor(31_000);
  await screenShows(page, /Time is up.*time 30.0s/);
  await shows(page, '#game-news', 'Time is up');
});
