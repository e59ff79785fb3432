// Fetches the page's larger files, once each.

/** What an import with `?download` gives. */
export type Asset = { url: string; size: number };

/** A download or the worker has not come through, so another try may work. */
export class ConnectionError extends Error {}

type Download = { bytes: Promise<ArrayBuffer>; received: number; size: number };

const downloads = new Map<string, Download>();
const watchers = new Set<() => void>();

/** The contents of `files`, under the same names. `onProgress` hears a share from 0 to 1. */
export async function download<Name extends string>(
  files: Record<Name, Asset>,
  onProgress: (share: number) => void = () => {},
): Promise<Record<Name, ArrayBuffer>> {
  const wanted = Object.entries<Asset>(files).map(([name, file]) => ({ name, got: start(file) }));
  const sum = (key: 'received' | 'size') => wanted.reduce((all, { got }) => all + got[key], 0);
  const watcher = () => onProgress(sum('received') / sum('size'));
  watchers.add(watcher);
  try {
    const contents = wanted.map(async ({ name, got }) => [name, await got.bytes]);
    return Object.fromEntries(await Promise.all(contents));
  } finally {
    watchers.delete(watcher);
  }
}

function start(file: Asset): Download {
  const known = downloads.get(file.url);
  if (known) return known;
  const onChunk = (length: number) => {
    started.received += length;
    for (const watcher of watchers) watcher();
  };
  const bytes = fetchWhole(file, onChunk).catch(() => {
    // So that the next try fetches it again.
    downloads.delete(file.url);
    throw new ConnectionError('A part of Turnwise could not be downloaded. Check your connection.');
  });
  const started = { bytes, received: 0, size: file.size };
  downloads.set(file.url, started);
  return started;
}

async function fetchWhole(file: Asset, onChunk: (length: number) => void): Promise<ArrayBuffer> {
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
