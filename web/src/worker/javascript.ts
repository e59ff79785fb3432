// JavaScript, on the browser's own engine, with an imitation of Node.js around it.

import { canSuspend } from '../engine.ts';
import type { Build } from '../protocol.ts';
import { restoreGlobals } from './globals.ts';
import { Node } from './node/node.ts';
import type { Run } from './run.ts';
import type { Runtime } from './runtime.ts';

/** As in src/web/check/javascript.rs. */
const FILE = 'solution.js';
const OURS = 'tw_guard, tw_import';
const OF_A_SCRIPT = 'exports, require, module, __filename, __dirname';

type Body = (...values: unknown[]) => unknown;

// Taken before `keepOnlyWhatNodeHas` removes them.
const report = reportError.bind(globalThis);
const listen = addEventListener.bind(globalThis);
const channel = new MessageChannel();
// biome-ignore lint/security/noGlobalEval: running the student's program is this worker's job.
const evaluate = eval;

/** The function form awaits its result. Without other promises, that needs no event loop. */
const AT_ONCE = {
  // biome-ignore lint/suspicious/noThenProperty: it stands for a promise.
  resolve: (value: unknown) => ({ then: (use: (value: unknown) => void) => use(value) }),
};

export class JavaScript implements Runtime {
  readonly name = 'JavaScript in this browser';
  private onRejection: (reason: unknown) => void = () => {};
  private onError: (line: number) => void = () => {};

  constructor() {
    listen('unhandledrejection', (event) => {
      event.preventDefault();
      this.onRejection(event.reason);
    });
    listen('error', (event) => {
      event.preventDefault();
      this.onError(event.lineno);
    });
  }

  build({ text, guarded, is_async, is_module }: Build) {
    const parameters = is_module ? OURS : `${OURS}, ${OF_A_SCRIPT}`;
    const promise = is_async ? Promise : AT_ONCE;
    let body: Body;
    try {
      body = compile(text, parameters, promise);
    } catch (error) {
      return { rejected: this.syntaxError(error, text) };
    }
    if (is_async && !canSuspend)
      return { unsupported: 'uses promises, and this browser is too old for that' };
    try {
      body = compile(guarded ?? text, parameters, promise);
    } catch {
      // The grammar has misread it. Without guards, the page ends an endless loop.
    }
    return { run: (run: Run) => (is_async ? this.runAsync(body, run) : void runAtOnce(body, run)) };
  }

  private async runAsync(body: Body, run: Run): Promise<void> {
    const node = new Node(run);
    this.onRejection = (reason) => node.reject(reason);
    let isWaiting = false;
    const start = () => {
      const result = call(body, node);
      // A module's own promise.
      if (!(result instanceof Promise)) return;
      isWaiting = true;
      void result.then(() => {
        isWaiting = false;
      });
    };
    for (const _ of node.turns(start)) {
      await nextTask();
      // A crash must end the run before it reads on.
      await this.rejectionsSoFar();
    }
    // Node.js has this code for a top-level `await` that nothing can end.
    finish(node, run, isWaiting ? 13 : 0);
  }

  /** Rejections are told in order, so ours comes after the program's. */
  private rejectionsSoFar(): Promise<void> {
    const [ours, onRejection] = [Symbol(), this.onRejection];
    return new Promise((resolve) => {
      this.onRejection = (reason) => (reason === ours ? resolve() : onRejection(reason));
      void Promise.reject(ours);
    });
  }

  /** As Node.js words it. A syntax error tells its line only to a listener. */
  private syntaxError(error: unknown, text: string): string {
    const lines = text.split('\n');
    let place = `${FILE}\n`;
    this.onError = (line) => {
      const number = Math.min(line, lines.length);
      if (number > 0) place = `${FILE}:${number}\n`;
    };
    report(error);
    return `${place}${error}`;
  }
}

function compile(text: string, parameters: string, promise: object): Body {
  // The text starts on the first line, so that each of its lines keeps its number.
  const make = evaluate(`(Promise) => function (${parameters}) {${text}\n}\n//# sourceURL=${FILE}`);
  // A stray `}` could have closed that function early.
  new Function(text);
  return make(promise);
}

function call(body: Body, { module, require, guard }: Node): unknown {
  return body.call(module.exports, guard, require, module.exports, require, module, FILE, '.');
}

function runAtOnce(body: Body, run: Run): void {
  const node = new Node(run);
  for (const _ of node.turns(() => call(body, node)));
  finish(node, run, 0);
}

function finish(node: Node, run: Run, code: number): void {
  node.finish(code);
  if (!restoreGlobals()) {
    run.stop = undefined;
    run.giveUp('changes JavaScript’s own objects for good');
  }
}

/** Resolves once all promises that can go on have done so. */
function nextTask(): Promise<unknown> {
  return new Promise((resolve) => {
    channel.port1.onmessage = resolve;
    channel.port2.postMessage(null);
  });
}
