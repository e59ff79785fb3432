// Fetches the page's larger files, once each.

export type File = { url: string; size: number };

export class DownloadError extends Error {}

type Download = { bytes: Promise<ArrayBuffer>; received: number };

const downloads = new Map<string, Download>();
const watchers = new Set<() => void>();

/** The contents of `files`, under the same names. `onProgress` hears a share from 0 to 1. */
export async function download<Name extends string>(
  files: Record<Name, File>,
  onProgress: (share: number) => void = () => {},
): Promise<Record<Name, ArrayBuffer>> {
  const wanted = Object.entries<File>(files).map(([name, file]) => ({
    name,
    file,
    got: start(file),
  }));
  const total = wanted.reduce((sum, { file }) => sum + file.size, 0);
  const watcher = () => onProgress(wanted.reduce((sum, { got }) => sum + got.received, 0) / total);
  watchers.add(watcher);
  try {
    const contents = wanted.map(async ({ name, got }) => [name, await got.bytes]);
    return Object.fromEntries(await Promise.all(contents));
  } finally {
    watchers.delete(watcher);
  }
}

function start(file: File): Download {
  const known = downloads.get(file.url);
  if (known) return known;
  const onChunk = (length: number) => {
    started.received += length;
    for (const watcher of watchers) watcher();
  };
  const bytes = fetchWhole(file, onChunk).catch(() => {
    // So that the next try fetches it again.
    downloads.delete(file.url);
    throw new DownloadError('A part of Turnwise could not be downloaded. Check your connection.');
  });
  const started = { bytes, received: 0 };
  downloads.set(file.url, started);
  return started;
}

async function fetchWhole(file: File, onChunk: (length: number) => void): Promise<ArrayBuffer> {
  const response = await fetch(file.url);
  if (!response.ok || !response.body) throw new Error(response.statusText);
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, next) {
      onChunk(chunk.length);
      next.enqueue(chunk);
    },
  });
  const bytes = await new Response(response.body.pipeThrough(counter)).arrayBuffer();
  // A hotel's or a school's network may answer with a page of its own.
  if (bytes.byteLength < file.size) throw new Error('it is cut short');
  return bytes;
}
