// The built page in a real browser. It is served from a subfolder, with no special headers.

import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { BROWSER, DEADLINE, launch, type Tab } from './browsers.ts';
import { openInWebKit } from './webkit.ts';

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

export function repositoryFile(path: string): string {
  return readFileSync(join(REPOSITORY, path), 'utf8');
}

export async function openSite() {
  /** The path and the compressed size of all that was asked for. */
  const requests: { path: string; size: () => number }[] = [];
  /** Served beside the page. */
  const extras = new Map<string, Buffer>();
  const faults = { breaks: /$^/, stalls: /$^/ };
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? '', 'http://localhost');
    const path = pathname.replace(FOLDER, '') || 'index.html';
    const file = join(REPOSITORY, 'web/dist', path);
    const isThere = pathname.startsWith(FOLDER) && existsSync(file);
    const body = extras.get(path) ?? (isThere ? readFileSync(file) : undefined);
    requests.push({ path, size: () => gzipSync(body ?? '').length });
    if (faults.breaks.test(path)) return void response.destroy();
    response.writeHead(body ? 200 : 404, { 'Content-Type': TYPES[extname(path)] ?? 'text/plain' });
    if (faults.stalls.test(path)) response.write(body?.subarray(0, 2048));
    else response.end(body);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}${FOLDER}`;

  let browser: Promise<Browser> | undefined;
  const inWebKit: { close(): Promise<void> }[] = [];
  /** As a new visitor. */
  const visit = async (rest = '', options: BrowserContextOptions = {}): Promise<Page> => {
    browser ??= launch();
    const viewport = { width: 1280, height: 800 };
    const context = await (await browser).newContext({ viewport, ...options });
    context.setDefaultTimeout(DEADLINE);
    const page = await context.newPage();
    await page.goto(url + rest);
    return page;
  };

  return {
    url,
    requests,
    extras,
    faults,
    visit,
    /** The same, in WebKit too. */
    async open(rest = ''): Promise<Tab> {
      if (BROWSER !== 'webkit') return (await visit(rest)) as Tab;
      const tab = await openInWebKit(url + rest);
      inWebKit.push(tab);
      return tab;
    },
    async close(): Promise<void> {
      for (const it of [await browser, ...inWebKit]) await it?.close();
      server.closeAllConnections();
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

type Contents = string | Buffer;

export async function drop(page: Page, name: string, text: string): Promise<void> {
  await page.locator('.cm-content').evaluate(
    (editor, { name, text }) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      editor.dispatchEvent(
        new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }),
      );
    },
    { name, text },
  );
  await shows(page, '#file-name', name);
}

export function choose(tab: Tab, name: string, contents: Contents): Promise<void> {
  return chooseAll(tab, { [name]: contents });
}

export function chooseAll(tab: Tab, files: Record<string, Contents>): Promise<void> {
  const sent = Object.entries(files).map(([name, it]) => ({
    name,
    bytes: Buffer.from(it).toString('base64'),
  }));
  return tab.evaluate((files) => {
    const transfer = new DataTransfer();
    for (const { name, bytes } of files) {
      transfer.items.add(new File([Uint8Array.from(atob(bytes), (it) => it.charCodeAt(0))], name));
    }
    const chooser = document.querySelector('#file') as HTMLInputElement;
    chooser.files = transfer.files;
    chooser.dispatchEvent(new Event('change'));
  }, sent);
}

/** Of each element that matches. */
export function texts(tab: Tab, selector: string): Promise<string[]> {
  return tab.evaluate(
    (it) => [...document.querySelectorAll(it)].map((found) => found.textContent),
    selector,
  );
}

/** Waits until an element has `text`. */
export async function shows(tab: Tab, selector: string, text = ''): Promise<void> {
  for (const end = Date.now() + DEADLINE; Date.now() < end; await setTimeout(30)) {
    if ((await texts(tab, selector))[0]?.includes(text)) return;
  }
  throw new Error(`${selector} does not show "${text}", but ${await texts(tab, selector)}`);
}

export async function openProgram(tab: Tab, name: string, text: Contents): Promise<void> {
  // The last file may have had the same name.
  await tab.evaluate((it) => document.querySelector(it)?.replaceChildren(), '#file-name');
  await choose(tab, name, text);
  await shows(tab, '#file-name', name);
}

export function click(tab: Tab, selector: string): Promise<void> {
  return tab.evaluate((it) => (document.querySelector(it) as HTMLElement).click(), selector);
}

/** `exercise` is a game's name, `pasted` or `handout`. Without one, the page works it out. */
export async function startCheck(tab: Tab, name: string, text: string, exercise = '') {
  await openProgram(tab, name, text);
  await tab.evaluate((value) => {
    const choice = Object.assign(document.querySelector('#exercise') as HTMLSelectElement, {
      value,
    });
    choice.dispatchEvent(new Event('change'));
  }, exercise);
  await click(tab, '#run');
  await shows(tab, '#result[aria-busy]');
}

/** Waits for the check that is under way. Gives its JSON, or else `{ problem }`. */
export async function result(tab: Tab) {
  await shows(tab, '#result[aria-busy=false]');
  const [problem] = await texts(tab, '#report .notice');
  return problem ? { problem } : JSON.parse((await texts(tab, '#json'))[0] ?? '');
}

export async function check(tab: Tab, name: string, text: string, exercise = '') {
  await startCheck(tab, name, text, exercise);
  return result(tab);
}

/** With the mouse. */
export async function pressCheck(page: Page): Promise<void> {
  await page.getByRole('button', { name: 'Check', exact: true }).click();
}
