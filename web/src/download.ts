// Fetches the page's larger files, once each.

/** What an import with `?download` gives. */
export type Asset = { url: string; size: number };

/** A download or the worker has not come through, so another try may work. */
export class ConnectionError extends Error {}

type Download = { bytes: Promise<ArrayBuffer>; received: number; size: number };

/** A download that gets no bytes for so many milliseconds has stalled. */
const LONGEST_STALL = 30_000;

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
  const onProgress = (received: number) => {
    started.received = received;
    for (const watcher of watchers) watcher();
  };
  const bytes = fetchBytes(file.url, onProgress)
    .then((bytes) => {
      // A hotel's or a school's network may answer with a page of its own.
      if (bytes.byteLength < file.size) throw new Error('it is cut short');
      return bytes;
    })
    .catch(() => {
      // So that the next try fetches it again.
      downloads.delete(file.url);
      throw new ConnectionError(
        'A part of Turnwise could not be downloaded. Check your connection.',
      );
    });
  const started = { bytes, received: 0, size: file.size };
  downloads.set(file.url, started);
  return started;
}

/** `onProgress` hears how many bytes have come so far. */
export async function fetchBytes(
  url: string | URL,
  onProgress: (received: number) => void,
  cache: RequestCache = 'default',
): Promise<ArrayBuffer> {
  const control = new AbortController();
  const wait = () => setTimeout(() => control.abort(), LONGEST_STALL);
  let timer = wait();
  let received = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, next) {
      clearTimeout(timer);
      timer = wait();
      received += chunk.length;
      onProgress(received);
      next.enqueue(chunk);
    },
  });
  try {
    const response = await fetch(url, { cache, signal: control.signal });
    if (!response.ok || !response.body) throw new Error(response.statusText);
    return await new Response(response.body.pipeThrough(counter)).arrayBuffer();
  } finally {
    clearTimeout(timer);
  }
}
