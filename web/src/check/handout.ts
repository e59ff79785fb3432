// Opens a teacher's handout, from a file or from a link.

import { fetchBytes } from '../download.ts';
import { pageEngine } from '../page-engine.ts';
import type { HandoutSummary } from '../protocol.ts';
import type { HandoutFile } from '../storage.ts';
import { bytesOf, decode } from './files.ts';

export type Handout = HandoutSummary & { fileName: string; json: Uint8Array };

const LARGEST_HANDOUT = 64 << 20;
const TOO_LARGE = 'it is larger than 64 MiB, so only the command line can open it';
const DAMAGED = 'it is damaged, so get it again';
const HOW_TO_MAKE_ONE =
  'A teacher makes one with `turnwise export --exercise DIR --format turnwise --out handout.zip`.';

export function isHandoutName(name: string): boolean {
  return /\.(json|zip)$/i.test(name);
}

/** What `turnwise export` writes beside `handout.json`, which has all of it too. */
export function isBesideHandout(name: string): boolean {
  return /^(README\.txt|statement\.md|starter\.\w+)$/.test(name);
}

export async function readHandout(file: Blob, name: string): Promise<HandoutFile> {
  if (file.size > LARGEST_HANDOUT) throw cannotOpen(name, TOO_LARGE);
  return { name, bytes: await bytesOf(file) };
}

/** `link` names a zip file, `handout.json` or its folder. */
export async function fetchHandout(
  link: string,
  onProgress: (bytes: number) => void,
): Promise<HandoutFile> {
  const url = new URL(link, location.href);
  if (url.origin !== location.origin) {
    throw new Error(
      'This link names a handout on another site. Download it there, and open the file here.',
    );
  }
  if (!isHandoutName(url.pathname)) url.pathname = url.pathname.replace(/\/?$/, '/handout.json');
  const name = url.pathname.slice(url.pathname.lastIndexOf('/') + 1);
  onProgress(0);
  // The teacher may have corrected it since the last visit.
  const bytes = await fetchBytes(url, onProgress, 'no-cache').catch(() => {
    throw new Error(`The handout ${name} could not be downloaded.`);
  });
  return readHandout(new Blob([bytes]), name);
}

export async function openHandout({ name, bytes }: HandoutFile): Promise<Handout> {
  const engine = await pageEngine('check');
  try {
    const text = /\.zip$/i.test(name) ? await unzip(bytes) : decode(bytes);
    // Every handout has this key, so the engine would wrongly call anything else a damaged one.
    if (text?.includes('"format"')) {
      const json = new TextEncoder().encode(text);
      return { ...engine.call<HandoutSummary>('open_handout', json), fileName: name, json };
    }
  } catch (error) {
    throw cannotOpen(name, (error as Error).message);
  }
  throw new Error(`${name} is not a handout. ${HOW_TO_MAKE_ONE}`);
}

/** The text of its `handout.json`, if it has one. */
async function unzip(zip: Uint8Array): Promise<string | undefined> {
  const { findInZip } = await import('./zip.ts').catch(() => {
    throw new Error('a part of Turnwise could not be downloaded, so reload the page');
  });
  const damaged = () => {
    throw new Error(DAMAGED);
  };
  // A folder that is zipped by hand has its own name before each file's.
  const file = await findInZip(zip, /(^|[/\\])handout\.json$/).catch(damaged);
  if (file && file.size > LARGEST_HANDOUT) throw new Error(TOO_LARGE);
  return file?.read().then(decode).catch(damaged);
}

function cannotOpen(name: string, why: string): Error {
  return new Error(`${name} cannot be opened as a handout: ${why}.`);
}
