// What one run gets in place of Node.js: plain input and output, and an event loop for them.
// Whatever else a program asks for ends the check without a verdict.

import { Buffer } from 'buffer';
import { format, inspect } from 'node-inspect-extracted';
import type { Run } from '../run.ts';
import { Input } from './input.ts';
import { Lines } from './lines.ts';

/** Thrown through the program to end it. */
export const OVER = Symbol('over');

const TURNS_BETWEEN_LOOKS = 4096;
const TIMERS = ['setTimeout', 'setInterval', 'clearInterval', 'clearImmediate'];
const OUT_OF_MEMORY = /Invalid string length|allocation failed|out of memory|allocation size/i;
const OUT_OF_STACK = /call stack size|too much recursion/;
const CONSOLE_METHODS = Object.keys(console);
const encoder = new TextEncoder();

export class Node {
  readonly module = { exports: {} };
  private readonly input: Input;
  private readonly process;
  private readonly immediates: (() => void)[] = [];
  private ignoresRejections = false;
  private loopTurns = 0;

  constructor(private readonly run: Run) {
    this.input = new Input(run.opening, () => this.moreInput());
    this.process = this.imitateProcess();
    Object.assign(this.require, { main: this.module });
    const timers = TIMERS.map((name) => [name, () => this.giveUp(`uses \`${name}\``)]);
    Object.assign(globalThis, Object.fromEntries(timers), {
      global: globalThis,
      process: this.process,
      console: this.imitateConsole(),
      Buffer,
      setImmediate: (callback: (...values: unknown[]) => void, ...values: unknown[]) => {
        // Node.js itself may run it before the next input or after it.
        if (this.input.isStream) this.giveUp('uses `setImmediate` while it waits for input');
        this.immediates.push(() => callback(...values));
      },
    });
  }

  /** Each step is one callback of the event loop. Between two, promises may go on. */
  *turns(start: () => void): Generator<void> {
    for (let turn: (() => void) | undefined = start; turn && !this.run.stop; ) {
      try {
        turn();
      } catch (error) {
        this.crash(error);
      }
      yield;
      this.run.isLate();
      turn = this.immediates.shift() ?? this.input.nextEvent();
    }
  }

  /** Every loop of the program calls this. */
  readonly guard = (): void => {
    if (++this.loopTurns % TURNS_BETWEEN_LOOKS === 0) this.run.isLate();
    if (this.run.stop) throw OVER;
  };

  readonly require = (name: string): object => {
    const module = name.replace(/^node:/, '');
    switch (module) {
      case 'process':
        return this.process;
      case 'fs':
        return this.imitateFs();
      case 'readline':
        return this.imitateReadline(false);
      case 'readline/promises':
        return this.imitateReadline(true);
      case 'os':
        return this.imitation(module, { EOL: '\n' });
      case 'util':
        return this.imitation(module, { format, inspect });
      case 'events':
        return this.imitation(module, {
          once: (source: Lines, event: string) =>
            new Promise((resolve) => source.once(event, (...values) => resolve(values))),
        });
      default:
        return this.giveUp(`needs \`${name}\``);
    }
  };

  exit(given: unknown, otherwise = 0): never {
    this.run.end({ exited: Number(given ?? this.process.exitCode ?? otherwise) & 0xff });
    throw OVER;
  }

  reject(reason: unknown): void {
    if (!this.ignoresRejections) this.crash(reason);
  }

  /** Writes the trace as Node.js does, which the engine can read. */
  private crash(error: unknown): void {
    if (error === OVER) return;
    if (error instanceof Error) {
      if (OUT_OF_MEMORY.test(error.message)) this.run.end('memory');
      // An earlier run may have defined it, on an object that is not restored.
      if (/redefine/.test(error.message)) this.run.giveUp('defines a property for good');
      if (OUT_OF_STACK.test(error.message) && !hasNodesStack()) {
        this.run.giveUp('calls functions more deeply than this browser allows');
      }
      const frames = error.stack?.match(/solution\.js:\d+:\d+/g) ?? ['node:internal:1:1'];
      const trace = frames.map((frame) => `    at ${frame}\n`).join('');
      this.run.write(2, encoder.encode(`${error.name}: ${error.message}\n${trace}`));
    }
    this.run.end({ exited: 1 });
  }

  private giveUp(reason: string): never {
    this.run.giveUp(reason);
    throw OVER;
  }

  private moreInput(): string {
    const input = this.run.moreInput();
    if (this.run.stop) throw OVER;
    return input;
  }

  private write(descriptor: 1 | 2, data: unknown): number {
    if (typeof data !== 'string' && !(data instanceof Uint8Array)) {
      const found = `${typeof data} (${inspect(data)})`;
      throw new TypeError(`Only a string or a Buffer can be written. Received type ${found}`);
    }
    const bytes = typeof data === 'string' ? encoder.encode(data) : new Uint8Array(data);
    if (!this.run.stop) this.run.write(descriptor, bytes);
    if (this.run.stop) throw OVER;
    return bytes.length;
  }

  /** An object with only these members. `mayHave` says which others the real one may have. */
  private imitation<T extends object>(name: string, members: T, mayHave = (_: string) => true): T {
    const get = (_: T, key: PropertyKey) => {
      const isMissing = typeof key === 'string' && !(key in members) && key !== 'then';
      if (isMissing && mayHave(key)) this.giveUp(`uses \`${name}.${key}\``);
      return Reflect.get(members, key);
    };
    return new Proxy(members, { get });
  }

  private imitateOutput(fd: 1 | 2) {
    const name = fd === 1 ? 'process.stdout' : 'process.stderr';
    const write = (data: unknown, ...more: unknown[]) => {
      if (more.some((it) => typeof it === 'function')) this.giveUp(`waits for \`${name}.write\``);
      return this.write(fd, data) >= 0;
    };
    return this.imitation(name, { fd, write, isTTY: undefined });
  }

  private imitateProcess() {
    // Only the caller of the function form may listen.
    const listen = (ignores: boolean) => (event: unknown) => {
      if (event !== 'unhandledRejection') this.giveUp(`listens for the process’s \`${event}\``);
      this.ignoresRejections = ignores;
    };
    const stdin = this.imitation(
      'process.stdin',
      this.input.asStream((what) => this.giveUp(what)),
    );
    return this.imitation('process', {
      platform: 'linux',
      argv: ['node', 'solution.js'],
      env: {},
      stdin,
      openStdin: () => stdin.resume(),
      stdout: this.imitateOutput(1),
      stderr: this.imitateOutput(2),
      on: listen(true),
      off: listen(false),
      exitCode: undefined as number | undefined,
      exit: (code?: number): never => this.exit(code),
    });
  }

  private imitateConsole() {
    const to =
      (stream: 'stdout' | 'stderr') =>
      (...values: unknown[]) =>
        void this.process[stream].write(`${format(...values)}\n`);
    const [log, error] = [to('stdout'), to('stderr')];
    const members = { log, info: log, debug: log, error, warn: error };
    return this.imitation('console', members, (name) => CONSOLE_METHODS.includes(name));
  }

  private imitateFs() {
    const ensureInput = (file: unknown) => {
      if (file !== 0 && file !== '/dev/stdin') this.giveUp(`reads the file \`${file}\``);
      if (this.input.isStream) this.giveUp('reads its input in two ways at once');
    };
    return this.imitation('fs', {
      readFileSync: (file: unknown, options?: string | { encoding?: string }) => {
        ensureInput(file);
        const encoding = typeof options === 'string' ? options : options?.encoding;
        const bytes = this.input.readAll();
        return encoding ? bytes.toString(encoding) : bytes;
      },
      readSync: (file: unknown, into: Uint8Array, offset = 0, length = into.length - offset) => {
        ensureInput(file);
        if (typeof offset !== 'number') this.giveUp('gives options to `fs.readSync`');
        const bytes = this.input.read(length);
        into.set(bytes, offset);
        return bytes.length;
      },
      writeSync: (file: unknown, data: unknown, ...more: unknown[]) => {
        if (more.length > 0) this.giveUp('gives options to `fs.writeSync`');
        return file === 1 || file === 2 ? this.write(file, data) : this.giveUp('writes a file');
      },
    });
  }

  private imitateReadline(hasPromises: boolean): object {
    type Output = { write(text: string): unknown };
    type Options = { input?: unknown; output?: Output; prompt?: string; terminal?: boolean };
    const createInterface = (first: Options, second?: Output) => {
      const options: Options =
        first === this.process.stdin ? { input: first, output: second } : first;
      if (options.input !== this.process.stdin || options.terminal) {
        this.giveUp('uses `readline` for more than the lines of its input');
      }
      const lines = new Lines(this.input, options.output, options.prompt ?? '> ', hasPromises);
      return this.imitation('readline.Interface', lines);
    };
    const members = { createInterface };
    if (hasPromises) return this.imitation('readline/promises', members);
    return this.imitation('readline', { ...members, promises: this.imitateReadline(true) });
  }
}

/** Node.js lets a small function call itself about 11,000 times. */
function hasNodesStack(): boolean {
  let depth = 0;
  const descend = (): number => ++depth + descend();
  try {
    descend();
  } catch {
    // That was the point.
  }
  return depth > 10_000;
}
