// A teacher's handout, as a student meets it.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { strToU8, zipSync } from 'fflate';
import type { Page } from 'playwright-core';
import {
  anotherTab,
  check,
  choose,
  chooseAll,
  openProgram,
  openSite,
  pressCheck,
  result,
  shows,
  texts,
} from './site.ts';

const site = await openSite();
after(site.close);

const STATEMENT = `# Twice a **number**

Print \`n\` *doubled*. <img src=x onerror=alert(1)> ![a chart](${site.url}chart.png)

## Limits

| Least | Most |
|---|---|
| 1 | 99 |

<script>alert(2)</script>

[Run](javascript:alert(3)) [Read](${site.url}more)
`;
const RIGHT = 'function solve([n]) { return 2 * n; }';

function handout(changes: object = {}): string {
  const tests = [1, 21].map((n) => ({ input: `${n}\n`, output: `${2 * n}\n` }));
  const usual = { format: 1, name: 'twice', settings: {}, statement: STATEMENT, tests };
  return JSON.stringify({ ...usual, mistakes: [], ...changes });
}

const zipOf = (name: string, text: string) => Buffer.from(zipSync({ [name]: strToU8(text) }));

async function openHandout(page: Page, name: string, changes: object = {}): Promise<void> {
  await choose(page, name, zipOf('handout.json', handout(changes)));
  await shows(page, '#handout-note', `Opened the handout ${name}.`);
}

test('the task is rendered, with its title and an example, and stays text', async () => {
  const page = await site.visit();
  await openHandout(page, 'twice.zip');
  await page.getByText('The task: Twice a number').click();
  assert.deepEqual(await texts(page, '#exercise :checked'), ['Twice a number']);
  assert.deepEqual(await texts(page, '#task :is(h2, h3)'), [
    'Twice a number',
    'Limits',
    'One of the tests',
  ]);
  assert.deepEqual(await texts(page, '#task :is(code, em, td)'), ['n', 'doubled', '1', '99']);
  assert.deepEqual(await texts(page, '#task pre'), ['21', '42']);

  assert.equal(await page.locator('#task :is(img, script)').count(), 0);
  assert.deepEqual(await texts(page, '#task a'), ['Read']);
  await shows(page, '#task', '<img src=x onerror=alert(1)> [picture: a chart]');
  await shows(page, '#task', '<script>alert(2)</script>');

  await openHandout(page, 'titled.zip', { settings: { title: 'Doubling' } });
  assert.deepEqual(await texts(page, '#task summary'), ['The task: Doubling']);
});

test('what was said of one exercise or language goes when another is chosen', async () => {
  const page = await site.visit();
  const assertCleared = async () => {
    await page.locator('#welcome').waitFor();
    assert.deepEqual(await texts(page, '#report, #file-problem, #announcement'), ['', '', '']);
    assert.equal(await page.locator('.faulty-line').count(), 0);
  };
  assert.match((await check(page, 'a.js', RIGHT)).problem, /cannot tell which game/);
  await openHandout(page, 'twice.zip');
  await assertCleared();

  await check(page, 'a.js', RIGHT.replace('2 *', '3 *'), 'handout');
  assert.deepEqual(await texts(page, '.label, .label + .input'), ['The program’s input', '1']);
  await page.locator('#language').selectOption('javascript');
  await assertCleared();

  await openProgram(page, 'a.js', 'for (;;);');
  await pressCheck(page);
  await page.locator('#exercise').selectOption('rps');
  await assertCleared();
});

test('a reload keeps the handout from a file, and the choice of exercise', async () => {
  site.extras.set('linked.json', Buffer.from(handout({ statement: '# Linked\n\nText.' })));
  const page = await site.visit('?handout=linked.json');
  await shows(page, '#task', 'The task: Linked');
  await openHandout(page, 'twice.zip');
  await openProgram(page, 'a.js', RIGHT);
  await page.reload();
  await pressCheck(page);
  assert.equal((await result(page)).verdict, 'accepted');
  assert.deepEqual(await texts(page, '#task summary'), ['The task: Twice a number']);

  await page.locator('#exercise').selectOption('rps');
  await page.reload();
  await shows(page, '#exercise', 'Twice a number');
  assert.equal(await page.locator('#exercise').inputValue(), 'rps');

  await page.evaluate('IDBObjectStore.prototype.put = () => { throw new Error("full") }; null');
  await openHandout(page, 'other.zip');
  await shows(page, '#handout-note', 'open it again after a reload');
  await page.reload();
  await shows(page, '#file-problem', 'Open it again');
  assert.deepEqual(await texts(page, '#task summary'), []);
});

test('each tab keeps its own handout and exercise', async () => {
  const first = await site.visit();
  await openHandout(first, 'twice.zip');
  const [second, third] = [await anotherTab(first), await anotherTab(first)];
  for (const tab of [second, third]) await shows(tab, '#handout-note', 'twice.zip');
  await openHandout(third, 'another.zip', { statement: '# Another\n\nText.' });
  await third.locator('#exercise').selectOption('rps');
  for (const [tab, options] of [
    [first, ['Twice a number', 'Twice a number']],
    [second, ['Twice a number', 'Twice a number']],
    [third, ['Rock, paper, scissors', 'Another']],
  ] as const) {
    await tab.reload();
    await shows(tab, '#run:enabled');
    const shown = [':checked', '[value=handout]'].map((it) => texts(tab, `#exercise ${it}`));
    assert.deepEqual((await Promise.all(shown)).flat(), options);
  }
});

test('a handout that the first release has kept still opens', async () => {
  const page = await site.visit('licences.txt');
  await page.evaluate(`new Promise((resolve) => {
    localStorage['turnwise-exercise'] = 'handout';
    const file = { name: 'old.zip', bytes: new Uint8Array([${[...zipOf('handout.json', handout())]}]) };
    const opening = indexedDB.open('keyval-store');
    opening.onupgradeneeded = () => opening.result.createObjectStore('keyval').put(file, 'turnwise-handout');
    opening.onsuccess = () => resolve();
  })`);
  await page.goto(site.url);
  await shows(page, '#handout-note', 'Opened the handout old.zip.');
});

test('a link does not make an older handout the exercise of the next visit', async () => {
  site.extras.set('linked.json', Buffer.from(handout({ statement: '# Linked\n\nText.' })));
  const page = await site.visit();
  await openHandout(page, 'twice.zip');
  await page.goto(`${site.url}?handout=linked.json`);
  await shows(page, '#task', 'The task: Linked');
  await page.goto(site.url);
  await shows(page, '#run:enabled');
  assert.equal(await page.locator('#exercise').inputValue(), '');
});

test('a zip with one wrong bit is refused, from a file or a link', async () => {
  const zip = Buffer.from(zipSync({ 'handout.json': strToU8(handout()) }, { level: 0 }));
  zip.write('3', zip.indexOf('"42') + 2);
  site.extras.set('flipped.zip', zip);
  const page = await site.visit('?handout=flipped.zip');
  await shows(page, '#file-problem', 'flipped.zip cannot be opened as a handout: it is damaged');
  await choose(page, 'chosen.zip', zip);
  await shows(page, '#file-problem', 'chosen.zip cannot be opened as a handout: it is damaged');
  assert.equal(await page.locator('#exercise [value=handout]').count(), 0);
});

test('a file that is no handout is told from a damaged or a large one', async () => {
  const page = await site.visit();
  const advice = 'A teacher makes one with turnwise export --exercise DIR --format turnwise';
  const large = zipSync({ 'handout.json': new Uint8Array((64 << 20) + 1) }, { level: 1 });
  for (const [name, contents, cause] of [
    ['folder.zip', zipOf('twice/input.txt', '{1..99}'), `folder.zip is not a handout. ${advice}`],
    ['package.json', '{"name": "a"}', `package.json is not a handout. ${advice}`],
    [
      'cut.zip',
      zipOf('handout.json', handout()).subarray(0, 99),
      'cut.zip cannot be opened as a handout: it is damaged',
    ],
    ['empty.zip', '', 'empty.zip cannot be opened as a handout: it is damaged'],
    ['cut.json', handout().slice(0, 40), 'is damaged'],
    ['large.zip', Buffer.from(large), 'larger than 64 MiB'],
  ] as const) {
    await choose(page, name, contents);
    await shows(page, '#file-problem', cause);
  }
});

test('a link may have a query, and one that stalls shows its progress and then fails', async () => {
  site.extras.set('a.zip', zipOf('handout.json', handout()));
  const page = await site.visit('?handout=a.zip?v=2');
  await shows(page, '#handout-note', 'Opened the handout a.zip.');

  site.extras.set('slow.json', Buffer.from(handout().padEnd(9999)));
  site.faults.stalls = /slow/;
  await page.clock.install();
  await page.goto(`${site.url}?handout=slow.json`);
  await shows(page, '#handout-note', 'Downloading the handout… 2 KiB');
  await page.clock.runFor(31_000);
  await shows(page, '#file-problem', 'slow.json could not be downloaded');
  site.faults.stalls = /$^/;
  await page.getByRole('button', { name: 'Try again' }).click();
  await shows(page, '#handout-note', 'Opened the handout slow.json.');
});

test('all the files of an unzipped handout can be chosen, with a program or without', async () => {
  const page = await site.visit();
  const files = { 'README.txt': 'To check', 'handout.json': handout(), 'statement.md': STATEMENT };
  await chooseAll(page, files);
  await shows(page, '#handout-note', 'Opened the handout handout.json.');
  assert.deepEqual(await texts(page, '#file-name, #file-problem'), ['Your program', '']);
  await chooseAll(page, { ...files, 'mine.js': RIGHT });
  await shows(page, '#file-name', 'mine.js');
});

test('Python has three times the time limit, and is told so', async () => {
  const page = await site.visit();
  const tests = [{ input: '1\n', output: '2\n' }];
  await openHandout(page, 'twice.zip', { tests, settings: { time_limit: 0.5 } });
  const slow = 'import time\nend = time.time() + 0.6\nwhile time.time() < end: pass\nprint(2)';
  assert.equal((await check(page, 'a.py', slow, 'handout')).verdict, 'accepted');

  await openHandout(page, 'tight.zip', { tests, settings: { time_limit: 0.1 } });
  for (const [name, text, limit] of [
    [
      'a.py',
      'while 1: pass',
      "0.3 s (3 times the exercise's limit, because Python is slower in a browser)",
    ],
    ['a.js', 'process.stdin; for (;;);', '0.1 s'],
  ] as const) {
    await openProgram(page, name, text);
    await pressCheck(page);
    await shows(page, '#report', 'Out of time');
    assert.deepEqual(await texts(page, 'dd.bad'), [
      `the program did not finish within the time limit of ${limit}`,
    ]);
  }
});
