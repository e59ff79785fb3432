// Files that a user chooses or drops, and a handout that a link names.

import { type UnzipFileInfo, unzipSync } from 'fflate';
import { pageEngine } from '../page-engine.ts';
import type { Handout } from '../protocol.ts';

export type OpenHandout = Handout & { bytes: Uint8Array };

const MEBIBYTE = 1 << 20;
const LARGEST_HANDOUT = 64 * MEBIBYTE;

export function isHandout(file: File): boolean {
  return /\.(json|zip)$/i.test(file.name);
}

export async function readProgram(file: File): Promise<string> {
  if (file.size > MEBIBYTE) throw new Error(`${file.name} is larger than 1 MiB.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    return decode(bytes);
  } catch {
    throw new Error(
      `${file.name} is not text in UTF-8. Open it in your editor, and paste it here.`,
    );
  }
}

export async function openHandout(file: Blob, name: string): Promise<OpenHandout> {
  if (file.size > LARGEST_HANDOUT) throw new Error(`${name} is too large for a browser.`);
  const [engine, packed] = [await pageEngine('check'), new Uint8Array(await file.arrayBuffer())];
  try {
    // Decoding drops a byte order mark.
    const bytes = new TextEncoder().encode(decode(/\.zip$/i.test(name) ? unzip(packed) : packed));
    return { ...engine.do<Handout>('open_handout', bytes), bytes };
  } catch (error) {
    throw new Error(`${name} cannot be opened as a handout: ${(error as Error).message}.`);
  }
}

/** `address` is that of a zip file, of `handout.json` or of its folder. */
export async function fetchHandout(address: string): Promise<OpenHandout> {
  const file = /\.(json|zip)$/i.test(address)
    ? address
    : `${address.replace(/\/$/, '')}/handout.json`;
  const url = new URL(file, location.href);
  if (url.origin !== location.origin) {
    throw new Error(
      'This link names a handout on another site. Download it there, and open the file here.',
    );
  }
  const response = await fetch(url).catch(() => undefined);
  if (!response?.ok) throw new Error(`The handout ${file} could not be downloaded.`);
  return openHandout(await response.blob(), file);
}

function unzip(packed: Uint8Array): Uint8Array {
  // A folder that is zipped by hand has its own name before each file's.
  const filter = ({ name, originalSize }: UnzipFileInfo) =>
    /(^|[/\\])handout\.json$/.test(name) && originalSize <= LARGEST_HANDOUT;
  const [json] = Object.values(unzipSync(packed, { filter }));
  if (!json) throw new Error('it has no handout.json of up to 64 MiB');
  return json;
}

/** UTF-8, or UTF-16 with a byte order mark. */
function decode(bytes: Uint8Array): string {
  const encoding = { '255,254': 'utf-16le', '254,255': 'utf-16be' }[bytes.subarray(0, 2).join()];
  return new TextDecoder(encoding, { fatal: true }).decode(bytes);
}
