// Sees one check through. If a run cannot be stopped from inside, its worker is ended, and a new one
// starts the check again, knowing how that run ends.

import { ConnectionError } from '../download.ts';
import type { CheckRequest, FatalRuns, News } from '../messages.ts';
import type { CheckJob, Progress, Report } from '../protocol.ts';
import { fetchParts, Sandbox } from './sandbox.ts';

export type Task = { job: CheckJob; handout: Uint8Array | null; needsPython: boolean };
export type Listener = { onProgress(progress: Progress): void; onVerdict(report: Report): void };

// In milliseconds.
const TICK = 250;
/** How long after its limit a run may take to stop by itself, at most. */
const GRACE = 1000;
/** Starting Python on a slow phone is the longest that a sound worker is silent. */
const LONGEST_SILENCE = 90_000;

const MOST_FATAL_RUNS = 32;

export class Supervisor {
  private sandbox: Sandbox | undefined;

  async check(task: Task, listener: Listener, signal: AbortSignal): Promise<Report> {
    const fatalRuns: FatalRuns = new Map();
    let isWatched = false;
    while (fatalRuns.size < MOST_FATAL_RUNS) {
      const sandbox = await this.open(task.needsPython, listener, signal);
      try {
        const end = await follow(sandbox, { ...task, fatalRuns, isWatched }, listener, signal);
        if ('report' in end) {
          if (end.isSpoiled) this.close();
          return end.report;
        }
        if (isWatched || end.hasVerdict) {
          const stop = (await sandbox.isAlive()) ? 'time' : 'memory';
          fatalRuns.set(end.run, { stop, output: end.output });
        } else {
          // Its output is lost, and the report needs it. So the run is made once more.
          isWatched = true;
        }
      } catch (error) {
        this.close();
        throw error;
      }
      this.close();
    }
    throw new Error(
      'The program gets stuck too often for a browser. The command line can check it.',
    );
  }

  private async open(
    needsPython: boolean,
    listener: Listener,
    signal: AbortSignal,
  ): Promise<Sandbox> {
    if (needsPython && !this.sandbox?.hasPython) this.close();
    if (this.sandbox) return this.sandbox;
    const show = (stage: string, done = 0, total = 0) => {
      if (!signal.aborted) listener.onProgress({ stage, done, total });
    };
    const fetched = fetchParts(needsPython, (share) => show('Downloading Python', share, 1));
    // The download goes on for the next check, but this one need not wait for it.
    const parts = await Promise.race([fetched, rejectOnAbort(signal)]);
    show(needsPython ? 'Starting Python' : 'Starting');
    this.sandbox = new Sandbox(parts);
    return this.sandbox;
  }

  private close(): void {
    this.sandbox?.close();
    this.sandbox = undefined;
  }
}

function rejectOnAbort(signal: AbortSignal): Promise<never> {
  return new Promise((_, reject) => {
    if (signal.aborted) reject(signal.reason);
    signal.addEventListener('abort', () => reject(signal.reason));
  });
}

type End =
  | { report: Report; isSpoiled: boolean }
  | { run: string; output: Uint8Array[]; hasVerdict: boolean };

/** Resolves with the report, or with the run that has not come back. */
function follow(
  sandbox: Sandbox,
  request: CheckRequest,
  listener: Listener,
  signal: AbortSignal,
): Promise<End> {
  const { promise, resolve, reject } = Promise.withResolvers<End>();
  let running: { run: string; milliseconds: number; output: Uint8Array[] } | undefined;
  let hasVerdict = false;
  // Counted in ticks, so that a device that sleeps meanwhile costs the program nothing.
  let silence = 0;
  const timer = setInterval(() => {
    silence += TICK;
    if (running) {
      const grace = Math.min(GRACE, running.milliseconds + TICK);
      if (silence > running.milliseconds + grace) resolve({ ...running, hasVerdict });
    } else if (silence > LONGEST_SILENCE) {
      reject(new ConnectionError('Turnwise has stopped responding.'));
    }
  }, TICK);

  const send = () => sandbox.send(request);
  sandbox.onNews = (news: News) => {
    if (news.kind === 'printed') return void running?.output.push(news.bytes);
    silence = 0;
    running = news.kind === 'running' ? { ...news, output: [] } : undefined;
    hasVerdict ||= news.kind === 'verdict';
    if (news.kind === 'ready') send();
    else if (news.kind === 'progress') listener.onProgress(news.progress);
    else if (news.kind === 'verdict') listener.onVerdict(news.report);
    else if (news.kind === 'done') resolve(news);
    else if (news.kind === 'failed') reject(new Error(news.message));
  };
  if (sandbox.isReady) send();
  return Promise.race([promise, rejectOnAbort(signal)]).finally(() => clearInterval(timer));
}
