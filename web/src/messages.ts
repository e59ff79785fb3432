// What the page and its worker say to each other.

import type { CheckJob, Language, Progress, Report } from './protocol.ts';

export type PythonFiles = Record<'loader' | 'glue' | 'wasm' | 'library' | 'lock', ArrayBuffer>;

/** The worker can fetch nothing, so it is given all that it needs. */
export type Files = {
  engine: ArrayBuffer;
  parser: ArrayBuffer;
  grammars: Partial<Record<Language, ArrayBuffer>>;
  python: PythonFiles | null;
};

/** The runs for which an earlier worker had to be ended: the limit met, and what was printed. */
export type FatalRuns = Map<string, { stop: 'time' | 'memory'; output: Uint8Array[] }>;

export type CheckRequest = {
  job: CheckJob;
  handout: Uint8Array | null;
  fatalRuns: FatalRuns;
  /** Whether to tell of output as it is printed, until the verdict. That is slower. */
  isWatched: boolean;
};

export type News =
  | { kind: 'ready' }
  | { kind: 'running'; run: string; milliseconds: number }
  | { kind: 'printed'; bytes: Uint8Array }
  | { kind: 'ran' }
  | { kind: 'progress'; progress: Progress }
  | { kind: 'verdict'; report: Report }
  /** A spoiled worker cannot be trusted with another check. */
  | { kind: 'done'; report: Report; isSpoiled: boolean }
  | { kind: 'failed'; message: string };
