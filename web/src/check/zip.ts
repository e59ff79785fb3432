// Takes one file from a zip, and verifies its checksum. The library is fetched only when needed.

import {
  Uint8ArrayReader,
  Uint8ArrayWriter,
  ZipReader,
} from '@zip.js/zip.js/lib/zip-core-native.js';

const OPTIONS = { checkCrc32: true, useWebWorkers: false, filenameValidation: 'tolerant' } as const;

/** The first file whose path matches, if there is one. */
export async function findInZip(zip: Uint8Array, path: RegExp) {
  const entries = await new ZipReader(new Uint8ArrayReader(zip), OPTIONS).getEntries();
  const entry = entries.find(({ filename }) => path.test(filename));
  if (!entry || entry.directory) return undefined;
  return { size: entry.uncompressedSize, read: () => entry.getData(new Uint8ArrayWriter()) };
}
