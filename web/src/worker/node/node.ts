// What one run gets in place of Node.js: plain input and output, and an event loop for them.
// Whatever else a program asks for ends the check without a verdict.

import { Buffer } from 'buffer';
import { format, inspect } from 'node-inspect-extracted';
import type { Run } from '../run.ts';
import { Files } from './files.ts';
import { Input } from './input.ts';
import { imitation, requireModule, type Surroundings } from './modules.ts';
import { type Callback, type Task, Tasks } from './tasks.ts';
import { traceOf } from './trace.ts';

/** As in src/language/javascript/mod.rs. */
export const FILE = 'solution.js';

export type Script = {
  /** Where the browser has loaded it from. */
  address: string;
  /** Those that it asks for. A judge has none. */
  packages: string[];
};

/** Thrown through the program to end it. */
const OVER = Symbol('over');

/** Reading the clock at every turn would slow a fast loop, but a slow one must end in time. */
const GUARDS_BETWEEN_LOOKS = 256;
const OTHER_TIMERS = ['setInterval', 'clearInterval', 'clearImmediate'];
/** Input that is all there has come before a timer of so many milliseconds. */
const INPUT_COMES_WITHIN = 20;
const OUT_OF_MEMORY = /Invalid string length|allocation failed|out of memory|allocation size/i;
const OUT_OF_STACK = /call stack size|too much recursion/;
const CONSOLE_METHODS = Object.keys(console);
const encoder = new TextEncoder();

export class Node implements Surroundings {
  readonly module = { exports: {} };
  readonly input: Input;
  readonly files: Files | undefined;
  readonly tasks = new Tasks();
  readonly process;
  private exitListeners: Callback[] = [];
  private ignoresRejections = false;
  private guardCalls = 0;

  constructor(
    private readonly run: Run,
    private readonly script: Script,
  ) {
    this.input = new Input(run.opening, () => this.moreInput(), this.giveUp);
    this.files = run.folder && new Files(run, run.folder, this.giveUp);
    this.process = this.imitateProcess();
    Object.assign(this.require, { main: this.module });
    const timers = OTHER_TIMERS.map((name) => [name, () => this.giveUp(`uses \`${name}\``)]);
    Object.assign(globalThis, Object.fromEntries(timers), {
      global: globalThis,
      process: this.process,
      console: this.imitateConsole(),
      Buffer,
      setImmediate: (callback: Callback, ...values: unknown[]) =>
        this.tasks.immediates.push(() => callback(...values)),
      setTimeout: (callback: Callback, delay: unknown, ...values: unknown[]) =>
        this.tasks.setTimeout(callback, delay, values),
      clearTimeout: (timer: unknown) => this.tasks.clearTimeout(timer),
    });
  }

  /** Each step is one callback of the event loop. Between two, promises may go on. */
  *turns(start: Task): Generator<void> {
    let turn: Task | undefined = start;
    while (turn && !this.run.stop) {
      this.runWithTicks(turn);
      yield;
      this.run.endIfLate();
      turn = this.nextTurn();
    }
  }

  /** Runs a callback, and then all that `process.nextTick` has put off. */
  private runWithTicks(first: Task): void {
    try {
      for (let task: Task | undefined = first; task; task = this.tasks.ticks.shift()) {
        this.guard();
        task();
      }
    } catch (error) {
      this.crash(error);
    }
  }

  private nextTurn(): Task | undefined {
    const { ticks, immediates, nextDue } = this.tasks;
    if (ticks.length > 0) return ticks.shift();
    const reading = this.input.nextEvent();
    if (!reading) {
      if (immediates.length > 0) return immediates.shift();
      // Waiting counts towards the time limit.
      if (nextDue !== undefined) this.run.wait(nextDue);
      return this.tasks.nextTimer();
    }
    // Node.js itself may run these before the next input or after it.
    const timerRaces =
      nextDue !== undefined && (nextDue < INPUT_COMES_WITHIN || this.run.isDialogue);
    if (immediates.length > 0) this.run.giveUp('uses `setImmediate` while it waits for input');
    if (timerRaces) this.run.giveUp('uses `setTimeout` while it waits for input');
    return reading;
  }

  /** Every loop of the program calls this. */
  readonly guard = (): void => {
    if (++this.guardCalls % GUARDS_BETWEEN_LOOKS === 0) this.run.endIfLate();
    if (this.run.stop) throw OVER;
  };

  readonly require = (name: string): object => {
    if (!this.script.packages.includes(name)) return requireModule(name, this);
    throw Object.assign(new Error(`Cannot find module '${name}'`), { code: 'MODULE_NOT_FOUND' });
  };

  /** It fails before any line of the program has run. */
  readonly importModule = (name: string): object => {
    if (!this.script.packages.includes(name)) return requireModule(name, this);
    const error = new Error(`Cannot find package '${name}'`);
    throw Object.assign(error, { name: 'Error [ERR_MODULE_NOT_FOUND]', stack: '' });
  };

  /** For a program that has nothing left to do. */
  finish(code: number): void {
    try {
      if (!this.run.stop) this.exit(this.process.exitCode ?? code);
    } catch (error) {
      this.crash(error);
    }
  }

  private exit(code: unknown): never {
    for (const listener of this.exitListeners.splice(0)) listener(code);
    this.run.end({ exited: Number(code) & 0xff });
    throw OVER;
  }

  reject(reason: unknown): void {
    if (!this.ignoresRejections) this.crash(reason);
  }

  private crash(error: unknown): void {
    if (error === OVER) return;
    if (error instanceof Error) {
      if (OUT_OF_MEMORY.test(error.message)) this.run.end('memory');
      // An earlier run may have defined it, on an object that is not restored.
      if (/redefine/.test(error.message)) this.run.giveUp('defines a permanent property');
      if (OUT_OF_STACK.test(error.message) && this.run.mayNeedDeepStack) {
        this.run.giveUp('calls functions more deeply than this browser allows');
      }
      this.run.write(2, encoder.encode(traceOf(error, FILE, this.script.address)));
    }
    this.run.end({ exited: 1 });
  }

  readonly giveUp = (reason: string): never => {
    this.run.giveUp(reason);
    throw OVER;
  };

  private moreInput(): string {
    const input = this.run.moreInput();
    if (this.run.stop) throw OVER;
    return input;
  }

  readonly write = (descriptor: 1 | 2, data: unknown): number => {
    if (typeof data !== 'string' && !(data instanceof Uint8Array)) {
      const found = `${typeof data} (${inspect(data)})`;
      throw new TypeError(`Only a string or a Buffer can be written. Received type ${found}`);
    }
    const bytes = typeof data === 'string' ? encoder.encode(data) : new Uint8Array(data);
    if (!this.run.stop) this.run.write(descriptor, bytes);
    if (this.run.stop) throw OVER;
    return bytes.length;
  };

  private imitateOutput(fd: 1 | 2) {
    const name = fd === 1 ? 'process.stdout' : 'process.stderr';
    const write = (data: unknown, ...more: unknown[]) => {
      if (more.some((it) => typeof it === 'function')) this.giveUp(`waits for \`${name}.write\``);
      this.write(fd, data);
      return true;
    };
    return imitation(name, { fd, write, isTTY: undefined }, this.giveUp);
  }

  private imitateProcess() {
    const listen = (listens: boolean) => (event: unknown, listener: Callback) => {
      if (event === 'exit' && listens) this.exitListeners.push(listener);
      // The caller of the function form does this.
      else if (event === 'unhandledRejection') this.ignoresRejections = listens;
      else if (event !== 'SIGINT') this.giveUp(`listens for the process’s \`${event}\``);
    };
    const stdin = imitation('process.stdin', this.input.asStream(), this.giveUp);
    const members = {
      platform: 'linux',
      argv: ['node', FILE, ...(this.run.arguments ?? [])],
      env: {},
      stdin,
      openStdin: () => stdin.resume(),
      stdout: this.imitateOutput(1),
      stderr: this.imitateOutput(2),
      on: listen(true),
      off: listen(false),
      nextTick: (callback: Callback, ...values: unknown[]) =>
        void this.tasks.ticks.push(() => callback(...values)),
      exitCode: undefined as number | undefined,
      exit: (code?: number): never => this.exit(code ?? members.exitCode ?? 0),
    };
    return imitation('process', members, this.giveUp);
  }

  private imitateConsole() {
    const to =
      (stream: 'stdout' | 'stderr') =>
      (...values: unknown[]) =>
        void this.process[stream].write(`${format(...values)}\n`);
    const [log, error] = [to('stdout'), to('stderr')];
    const assert = (holds: unknown, ...values: unknown[]) => {
      if (!holds) error('Assertion failed:', ...values);
    };
    const members = { assert, log, info: log, debug: log, error, warn: error };
    return imitation('console', members, this.giveUp, (name) => CONSOLE_METHODS.includes(name));
  }
}
