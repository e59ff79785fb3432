// A report beside its editor, on a desk and on a phone.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import type { Page } from 'playwright-core';
import { assertUsable, PHONE } from './audit.ts';
import {
  check,
  choose,
  openProgram,
  openSite,
  pressCheck,
  result,
  shows,
  startCheck,
  texts,
} from './site.ts';

const site = await openSite();
after(site.close);

const STATEMENT = `# Sum

${'Add up the numbers from 1 to n.\n\n'.repeat(40)}
| Least | Most | Typical | Largest sum |
|---|---|---|---|
| 1000000001 | 1000000000000 | 123456789012 | 500000000000500000000000 |

    ${'12345 '.repeat(20)}
`;
const tests = [1, 2, 3, 4, 9].map((n) => ({ input: `${n}\n`, output: `${(n * (n + 1)) / 2}\n` }));
const HANDOUT = { format: 1, name: 'sum', settings: {}, statement: STATEMENT, tests, mistakes: [] };

/** The line of its loop is 42, and longer than a phone is wide. */
const sum = (test: string, body: string) => `${'//\n'.repeat(38)}function solve([n]) {
  let sum = 0;
  const last = Number(n);
  for (let numberToBeAdded = 1; numberToBeAdded ${test} last; numberToBeAdded++) {
    ${body}
  }
  return sum;
}
`;
const ONE_SLIP = sum('<', 'sum += numberToBeAdded;');
const NO_SMALL_CHANGE = sum('<=', 'sum = [1, 3, 7, 15, 31][last - 1];');

async function visit(options = {}): Promise<Page> {
  const page = await site.visit('', options);
  await choose(page, 'handout.json', JSON.stringify(HANDOUT));
  await shows(page, '#task', 'The task: Sum');
  return page;
}

/** Waits until a visitor sees the middle of the first such element, or its start if it is large. */
async function isSeen(page: Page, selector: string): Promise<void> {
  await page.waitForFunction((selector) => {
    const found = document.querySelector(selector);
    const box = found?.getBoundingClientRect();
    return box && found?.contains(document.elementFromPoint(box.left + 3, box.top + 8));
  }, selector);
}

test('the result comes into view from below a long task', async () => {
  const page = await visit();
  await openProgram(page, 'a.js', ONE_SLIP);
  await page.getByText('The task:').click();
  await pressCheck(page);
  await result(page);
  await isSeen(page, '#report .caption');
});

test('a line’s button shows its mark, on a phone and after lines are added above', async () => {
  const page = await visit(PHONE);
  await check(page, 'a.js', ONE_SLIP, 'handout');
  await page.locator('.cm-content').press('Control+Home');
  await page.keyboard.type('\n\n\n');
  await page.getByRole('button', { name: 'Line 42' }).click();
  await isSeen(page, '.current-line .faulty-part');
  assert.deepEqual(await texts(page, '.faulty-part'), ['<']);
});

test('the editor follows the step table, which can be had whole', async () => {
  const page = await visit();
  await check(page, 'a.js', NO_SMALL_CHANGE, 'handout');
  const lines = NO_SMALL_CHANGE.split('\n');
  await page.locator('.steps tr[tabindex]').first().click();
  const visited = new Set<number>();
  for (const _ of await texts(page, '.steps tr[tabindex]')) {
    const number = Number(await texts(page, '.steps tr:focus td:first-child'));
    await isSeen(page, '.current-line');
    assert.deepEqual(await texts(page, '.current-line'), [lines[number - 1]]);
    visited.add(number);
    await page.keyboard.press('ArrowDown');
  }
  assert.ok(visited.size > 2);

  await check(page, 'a.js', ONE_SLIP, 'handout');
  assert.deepEqual(await texts(page, '.steps'), []);
  await page.getByRole('button', { name: 'Show every step' }).click();
  await shows(page, '.steps', 'let sum = 0;');
});

test('the step and the focus stay when the search ends', async () => {
  const page = await site.visit();
  // Once the verdict is there, and before the next report can be.
  await page.evaluate(() => {
    const observer = new MutationObserver(() => {
      const slider = document.querySelector<HTMLInputElement>('.stepper input');
      if (!slider) return;
      observer.disconnect();
      (slider.closest('details') as HTMLDetailsElement).open = true;
      slider.value = '0';
      slider.focus();
      document.body.dataset.busy = String(document.querySelector('#result')?.ariaBusy);
    });
    observer.observe(document.body, { childList: true, subtree: true });
  });
  const text = 'function solve(input) { console.log("Try again!", "You have won in"); }';
  await startCheck(page, 'a.js', text, 'memory');
  await result(page);
  assert.equal(await page.locator('body').getAttribute('data-busy'), 'true');
  assert.equal(await page.locator('.stepper[open] input:focus').inputValue(), '0');
});

for (const [device, options] of Object.entries({ desk: {}, phone: PHONE })) {
  test(`every part is accessible and fits, on a ${device}`, async () => {
    const page = await visit(options);
    await page.getByText('The task:').click();
    await check(page, 'a.js', NO_SMALL_CHANGE, 'handout');
    await assertUsable(page);
    const cells = '#task :is(td, pre > code), .steps th';
    for (const unbroken of await page.locator(cells).all()) {
      assert.ok(((await unbroken.boundingBox())?.height ?? 99) < 36);
    }
    await page.locator('#exercise').selectOption('pasted');
    await assertUsable(page);
    await page.getByRole('button', { name: 'Memory in JavaScript' }).click();
    await result(page);
    for (const summary of await page.locator('#report summary').all()) await summary.click();
    await assertUsable(page);
    for (const [hash, text] of Object.entries({
      play: 'Pick a game',
      'rules/rps': 'Rock beats',
      install: 'pip',
    })) {
      await page.evaluate((it) => location.assign(`#${it}`), hash);
      await shows(page, 'main > :not([hidden], noscript)', text);
      await assertUsable(page);
    }
  });
}
