// Starts the browser that TURNWISE_TEST_BROWSER names.

import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium, firefox } from 'playwright-core';

export const BROWSER = process.env.TURNWISE_TEST_BROWSER ?? 'chromium';
/** WebKit lacks what the page needs to run a program with promises. */
export const RUNS_PROMISES = BROWSER !== 'webkit';
/** Only so that a test that has gone wrong ends. */
export const DEADLINE = 120_000;

/** All that WebKit's driver offers. Playwright's `Page` is one too. */
export type Tab = {
  evaluate<Result, Value>(
    work: (value: Value) => Result | Promise<Result>,
    value: Value,
  ): Promise<Result>;
};

export function onPath(...names: string[]): string {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const found = names.flatMap((name) => folders.map((it) => join(it, name))).find(existsSync);
  if (!found) throw new Error(`put ${names.join(' or ')} on PATH`);
  return found;
}

export function launch(): Promise<Browser> {
  if (BROWSER === 'firefox') {
    // This channel is an ordinary Firefox. Playwright 1.65 sends it a command that it lacks.
    return firefox.launch({
      channel: 'moz-firefox',
      executablePath: onPath('firefox', 'firefox-esr'),
    });
  }
  if (BROWSER !== 'chromium') throw new Error(`this test cannot run in ${BROWSER}`);
  const executablePath = process.env.CHROMIUM ?? onPath('chromium');
  // Chromium gives a sandboxed frame a process of its own, unless Playwright turns that off.
  return chromium.launch({ executablePath, args: ['--site-per-process'] });
}
