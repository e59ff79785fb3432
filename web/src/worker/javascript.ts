// JavaScript, on the browser's own engine, with an imitation of Node.js around it.

import { canSuspend } from '../engine.ts';
import type { Build, Rejection } from '../protocol.ts';
import { restoreGlobals } from './globals.ts';
import { Node } from './node/node.ts';
import type { Run } from './run.ts';
import type { Runtime } from './runtime.ts';

/** As in src/language/javascript/mod.rs. */
const FILE = 'solution.js';
const OUR_PARAMETERS = 'tw_guard, tw_import';
const SCRIPT_PARAMETERS = 'exports, require, module, __filename, __dirname';
/** Node.js's exit code for a top-level `await` that nothing can end. */
const UNSETTLED_AWAIT = 13;
/** The reason of the rejection that `rejectionsSoFar` makes. */
const MARKER = Symbol('marker');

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
  private onMarker = () => {};
  private onError: (line: number) => void = () => {};

  constructor() {
    listen('unhandledrejection', (event) => {
      event.preventDefault();
      if (event.reason === MARKER) this.onMarker();
      else this.onRejection(event.reason);
    });
    listen('error', (event) => {
      event.preventDefault();
      this.onError(event.lineno);
    });
  }

  build({ text, guarded, is_async, is_module }: Build) {
    const parameters = is_module ? OUR_PARAMETERS : `${OUR_PARAMETERS}, ${SCRIPT_PARAMETERS}`;
    const promise = is_async ? Promise : AT_ONCE;
    try {
      // Without the guards, whose braces can hide an error.
      checkSyntax(text, parameters);
    } catch (error) {
      return { rejected: this.syntaxError(error, text) };
    }
    if (is_async && !canSuspend) {
      return { unsupported: 'uses promises, and this browser is too old for that' };
    }
    let body: Body;
    try {
      body = compile(guarded ?? text, parameters, promise);
    } catch {
      // The grammar has misread it. Without guards, the page ends an endless loop.
      body = compile(text, parameters, promise);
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
    finish(node, run, isWaiting ? UNSETTLED_AWAIT : 0);
  }

  /** Rejections are told in order, so ours comes after the program's. */
  private rejectionsSoFar(): Promise<void> {
    return new Promise((resolve) => {
      this.onMarker = resolve;
      void Promise.reject(MARKER);
    });
  }

  /** As Node.js words it. A syntax error tells its line only to a listener. */
  private syntaxError(error: unknown, text: string): Rejection {
    let line: number | undefined;
    this.onError = (told) => {
      if (told > 0) line = Math.min(told, text.split('\n').length);
    };
    report(error);
    const place = line ? `${FILE}:${line}` : FILE;
    return { message: `${place}\n${error}`, line };
  }
}

function checkSyntax(text: string, parameters: string): void {
  try {
    new Function(parameters, text);
  } catch (error) {
    // Its error has the better words and the right line, but a stray `}` can get past it.
    compile(text, parameters, Promise);
    throw error;
  }
}

function compile(text: string, parameters: string, promise: object): Body {
  // The text starts on the first line, so that each of its lines keeps its number.
  const make = evaluate(`(Promise) => function (${parameters}) {${text}\n}\n//# sourceURL=${FILE}`);
  return make(promise);
}

function call(body: Body, { module, require, guard }: Node): unknown {
  return body.call(module.exports, guard, require, module.exports, require, module, FILE, '.');
}

function runAtOnce(body: Body, run: Run): void {
  const node = new Node(run);
  for (const _ of node.turns(() => call(body, node))) {
    // Without promises, nothing happens between two turns.
  }
  finish(node, run, 0);
}

function finish(node: Node, run: Run, code: number): void {
  node.finish(code);
  if (!restoreGlobals()) {
    run.stop = undefined;
    run.giveUp('changes JavaScript’s own objects permanently');
  }
}

/** Resolves once all promises that can go on have done so. */
function nextTask(): Promise<unknown> {
  return new Promise((resolve) => {
    channel.port1.onmessage = resolve;
    channel.port2.postMessage(null);
  });
}
