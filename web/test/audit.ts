// What every part of the page must pass.

import assert from 'node:assert/strict';
import axe from 'axe-core';
import type { Page } from 'playwright-core';
import { BROWSER } from './browsers.ts';

/** Only Chromium imitates a touch screen. */
export const PHONE = {
  viewport: { width: 360, height: 740 },
  ...(BROWSER === 'chromium' && ({ hasTouch: true, colorScheme: 'dark' } as const)),
};

/** An audit of accessibility finds nothing, and nothing is wider than the window or a game's screen. */
export async function assertUsable(page: Page): Promise<void> {
  await page.evaluate(`if (!window.axe) { ${axe.source} }; 0`);
  const { violations } = await page.evaluate<axe.AxeResults>(
    `axe.run({ iframes: false }).then((it) => JSON.parse(JSON.stringify({ violations: it.violations })))`,
  );
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`),
    [],
  );
  const tooWide = await page.evaluate(() =>
    [...document.querySelectorAll('html, .screen')]
      .filter((it) => it.scrollWidth > it.clientWidth)
      .map((it) => it.textContent),
  );
  assert.deepEqual(tooWide, []);
}
