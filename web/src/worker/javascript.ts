// JavaScript, on the browser's own engine, with an imitation of Node.js around it.

import { canSuspend } from '../engine.ts';
import type { Build, Rejection } from '../protocol.ts';
import { restoreGlobals } from './globals.ts';
import { FILE, Node } from './node/node.ts';
import type { Run } from './run.ts';
import type { Runtime } from './runtime.ts';

const OUR_PARAMETERS = 'tw_guard, tw_import';
const SCRIPT_PARAMETERS = 'exports, require, module, __filename, __dirname';
const MODULE_START = `(async function () {'use strict';`;
/** Node.js's exit code for a top-level `await` that nothing can end. */
const UNSETTLED_AWAIT = 13;
/** The reason of the rejection that `rejectionsSoFar` makes. */
const MARKER = Symbol('marker');

type Body = (...values: unknown[]) => unknown;
type Compiled = { body: Body; address: string };

// Taken before `keepOnlyWhatNodeHas` removes them.
const report = reportError.bind(globalThis);
const listen = addEventListener.bind(globalThis);
const load = importScripts.bind(globalThis);
const OurBlob = Blob;
const { createObjectURL, revokeObjectURL } = URL;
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

  build({ text, guarded, own, packages, is_async, is_module }: Build) {
    const parameters = is_module ? OUR_PARAMETERS : `${OUR_PARAMETERS}, ${SCRIPT_PARAMETERS}`;
    const promise = is_async ? Promise : AT_ONCE;
    try {
      // Without the guards, whose braces can hide an error.
      new Function(parameters, text);
    } catch (error) {
      const start = is_module ? MODULE_START : `(function (${parameters}) {`;
      return { rejected: this.rejection(error, own ?? text, start) };
    }
    if (is_async && !canSuspend) {
      return { unsupported: 'uses promises, which need a recent Chrome, Edge or Firefox' };
    }
    let compiled: Compiled;
    try {
      compiled = compile(guarded ?? text, parameters, promise);
    } catch {
      // The grammar has misread it. Without guards, the page ends an endless loop.
      compiled = compile(text, parameters, promise);
    }
    const { body, address } = compiled;
    return {
      run: (run: Run) => {
        const node = new Node(run, { address, packages });
        return is_async ? this.runAsync(body, node, run) : void runAtOnce(body, node, run);
      },
    };
  }

  private async runAsync(body: Body, node: Node, run: Run): Promise<void> {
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

  /** As Node.js words it, and about `text` alone. `start` opens the function that it is run in. */
  private rejection(ofWhole: unknown, text: string, start: string): Rejection {
    const lines = text.split('\n').length;
    let error = syntaxErrorOf(`${start}${text}\n})`) ?? ofWhole;
    if (this.lineOf(error) > lines) {
      // That is about the end of our function. Without one, only these words are out of place.
      const bare = syntaxErrorOf(text);
      if (bare && !/return|await/i.test(String(bare))) error = bare;
    }
    const line = Math.min(this.lineOf(error), text.trimEnd().split('\n').length) || undefined;
    return { message: `${line ? `${FILE}:${line}` : FILE}\n${error}`, line };
  }

  /** Zero if it is not known. Chromium tells the line of a syntax error only to a listener. */
  private lineOf(error: unknown): number {
    let line = 0;
    this.onError = (told) => {
      line = told;
    };
    report(error);
    return line;
  }
}

/** Nothing of `script` is run. */
function syntaxErrorOf(script: string): unknown {
  try {
    evaluate(`throw undefined;${script}`);
  } catch (error) {
    return error;
  }
  return undefined;
}

/** As a script of its own, since WebKit tells no line of code that `eval` has made. */
function compile(text: string, parameters: string, promise: object): Compiled {
  // The text starts on the first line, so that each of its lines keeps its number.
  const script = `tw_make = (Promise) => function (${parameters}) {${text}\n}\n//# sourceURL=${FILE}`;
  const address = createObjectURL(new OurBlob([script], { type: 'text/javascript' }));
  try {
    load(address);
    return { body: Reflect.get(globalThis, 'tw_make')(promise), address };
  } finally {
    revokeObjectURL(address);
    Reflect.deleteProperty(globalThis, 'tw_make');
  }
}

function call(body: Body, { module, require, importModule, guard }: Node): unknown {
  return body.call(module.exports, guard, importModule, module.exports, require, module, FILE, '.');
}

function runAtOnce(body: Body, node: Node, run: Run): void {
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
