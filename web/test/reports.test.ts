// Each kind of report as the page shows it, for the programs of tests/reports.
// TURNWISE_TEST_UPDATE rewrites the snapshots.

import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import type { Page } from 'playwright-core';
import { folder, turnwise } from './command-line.ts';
import { check, choose, openSite, REPOSITORY, shows } from './site.ts';

const PROGRAMS = join(REPOSITORY, 'tests/programs/reports');
/** The page always runs every test and the search, so it gets only what shows something new. */
const CLASSES = {
  games: ['odd_inputs.py', 'two_mistakes.py', 'unknown_game.py'],
  'games-located': ['lookalike.py'],
  sum: ['empty.py', 'extra_line.py', 'syntax.py'],
  'sum-located': ['crash.js'],
  checker: ['rejected.py'],
  leeway: ['missing_word.py'],
  limits: ['output.js', 'time.js'],
  unanswered: ['crash.py', 'unchecked.py'],
};

const site = await openSite();
const page = await site.visit();
after(site.close);

/** With all but the JSON unfolded, and with the marks and colours that an outline would lose. */
async function outline(page: Page): Promise<string> {
  const report = page.locator('#report');
  await report.evaluate((root) => {
    for (const it of root.querySelectorAll('details')) it.open = !it.querySelector('#json');
    for (const it of root.querySelectorAll('mark')) it.replaceWith(`⟦${it.textContent}⟧`);
    for (const it of root.querySelectorAll('pre')) {
      it.textContent = it.textContent.replaceAll('\n', '↵');
    }
    for (const tone of ['good', 'bad', 'caution', 'aside', 'warning', 'wrong']) {
      for (const it of root.querySelectorAll(`.${tone}`)) it.prepend(`(${tone}) `);
    }
  });
  // A stepper shows its step only once it has been unfolded and drawn.
  await report.locator('.stepper > [aria-live]:empty').first().waitFor({ state: 'detached' });
  const text = await report.ariaSnapshot();
  return text.replace(/Python \d+(\.\d+)*/g, 'Python').replace(/1{300,}/g, '111…');
}

for (const [group, files] of Object.entries(CLASSES)) {
  test(`reports: ${group}`, async () => {
    const name = group.replace('-located', '');
    const exercise = name === 'games' ? '' : 'handout';
    if (exercise) {
      const path = join(PROGRAMS, 'exercises', name);
      turnwise('export', '--exercise', path, '--format=turnwise', '--out', group);
      await choose(page, 'handout.json', readFileSync(join(folder, group, 'handout.json')));
      await shows(page, '#exercise option[value=handout]', name);
    }
    const programs = join(PROGRAMS, 'classes', group);
    let reports = '';
    for (const file of files) {
      await check(page, file, readFileSync(join(programs, file), 'utf8'), exercise);
      reports += `# ${file}\n${await outline(page)}\n\n`;
    }
    const snapshot = join(REPOSITORY, 'web/test/snapshots', `${group}.txt`);
    if (process.env.TURNWISE_TEST_UPDATE) writeFileSync(snapshot, reports);
    assert.equal(reports, readFileSync(snapshot, 'utf8'));
  });
}
