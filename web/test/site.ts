// The built page in a real Chromium. It is served from a subfolder, with no special headers.

import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { delimiter, extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { type BrowserContextOptions, chromium, type Page } from 'playwright-core';

export const REPOSITORY = fileURLToPath(new URL('../..', import.meta.url));
/** Whether the slow tests run too. */
export const TESTS_ALL = Boolean(process.env.TURNWISE_TEST_ALL);
const FOLDER = '/course/turnwise/';
const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
};
/** Only so that a test that has gone wrong ends. */
const DEADLINE = 120_000;

export function repositoryFile(path: string): string {
  return readFileSync(join(REPOSITORY, path), 'utf8');
}

export async function openSite() {
  /** The path and the compressed size of all that was asked for. */
  const requests: { path: string; size: () => number }[] = [];
  /** Served beside the page. */
  const extras = new Map<string, Buffer>();
  const faults = { breaks: /$^/ };
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? '', 'http://localhost');
    const path = pathname.replace(FOLDER, '') || 'index.html';
    const file = join(REPOSITORY, 'web/dist', path);
    const isThere = pathname.startsWith(FOLDER) && existsSync(file);
    const body = extras.get(path) ?? (isThere ? readFileSync(file) : undefined);
    requests.push({ path, size: () => gzipSync(body ?? '').length });
    if (faults.breaks.test(path)) return void response.destroy();
    response.writeHead(body ? 200 : 404, { 'Content-Type': TYPES[extname(path)] ?? 'text/plain' });
    response.end(body);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}${FOLDER}`;

  const folders = process.env.PATH?.split(delimiter) ?? [];
  const executablePath =
    process.env.CHROMIUM ?? folders.map((it) => join(it, 'chromium')).find((it) => existsSync(it));
  if (!executablePath) throw new Error('put chromium on PATH, or its path in CHROMIUM');
  // Chromium gives a sandboxed frame a process of its own, unless Playwright turns that off.
  const browser = await chromium.launch({ executablePath, args: ['--site-per-process'] });

  return {
    url,
    requests,
    extras,
    faults,
    /** As a new visitor. */
    async visit(rest = '', options: BrowserContextOptions = {}): Promise<Page> {
      const viewport = { width: 1280, height: 800 };
      const context = await browser.newContext({ viewport, ...options });
      context.setDefaultTimeout(DEADLINE);
      const page = await context.newPage();
      await page.goto(url + rest);
      return page;
    },
    async close(): Promise<void> {
      await browser.close();
      server.close();
    },
  };
}

/** In the same visitor's browser. */
export async function anotherTab(page: Page): Promise<Page> {
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  return tab;
}

export async function editorText(page: Page): Promise<string> {
  if (await page.locator('.cm-placeholder').count()) return '';
  return (await page.locator('.cm-line').allTextContents()).join('\n');
}

export async function drop(page: Page, name: string, text: string): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    ({ name, text }) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    { name, text },
  );
  await page.locator('.cm-content').dispatchEvent('drop', { dataTransfer });
  await shows(page, '#file-name', name);
}

export async function choose(page: Page, name: string, contents: string | Buffer): Promise<void> {
  const buffer = Buffer.from(contents);
  await page.locator('#file').setInputFiles({ name, mimeType: 'application/octet-stream', buffer });
}

/** Waits until an element has `text`. It looks at every frame, and a locator only twice a second. */
export async function shows(page: Page, selector: string, text = ''): Promise<void> {
  await page.waitForFunction(
    ({ selector, text }) => document.querySelector(selector)?.textContent?.includes(text),
    { selector, text },
  );
}

export async function openProgram(page: Page, name: string, text: string | Buffer): Promise<void> {
  // The last file may have had the same name.
  await page.locator('#file-name').evaluate((it) => it.replaceChildren());
  await choose(page, name, text);
  await shows(page, '#file-name', name);
}

export async function pressCheck(page: Page): Promise<void> {
  await page.getByRole('button', { name: 'Check', exact: true }).click();
}

/** Waits for the check that is under way. Gives its JSON, or else `{ problem }`. */
export async function result(page: Page) {
  await shows(page, '#result[aria-busy=false]');
  const [problem] = await page.locator('#report .notice').allTextContents();
  return problem ? { problem } : JSON.parse((await page.locator('#json').textContent()) ?? '');
}

/** `exercise` is a game's name or `handout`. Without one, the page works it out. */
export async function check(page: Page, name: string, text: string, exercise = '') {
  await openProgram(page, name, text);
  await page.locator('#exercise').selectOption(exercise);
  await pressCheck(page);
  return result(page);
}
