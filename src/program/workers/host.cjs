// Runs a JavaScript program again and again, each time in a new context with imitations of
// `process`, `console` and `fs`. The protocol is described in warm/hosted.rs.
'use strict';

const { EventEmitter } = require('node:events');
const fs = require('node:fs');
const path = require('node:path');
const { Readable, Writable } = require('node:stream');
const util = require('node:util');
const vm = require('node:vm');

const FILE = process.argv[2];
const SOURCE = fs.readFileSync(FILE, 'utf8');
/** Modules that keep nothing from run to run, and touch nothing outside what they are given. */
const SHARED = /^(assert|buffer|events|os|path|readline|string_decoder|util)(\/|$)/;
/** Thrown through the program to end it. */
const OVER = Symbol('over');

/** Leaves the program to fresh processes. @returns {never} */
const giveUp = () => process.exit(1);

/** @type {Buffer[]} */
let frames = [];
let queued = 0;
let received = Buffer.alloc(0);
const chunk = Buffer.alloc(1 << 16);

/** @param {string} letter @param {Uint8Array} payload */
function send(letter, payload) {
  const head = Buffer.allocUnsafe(5);
  head[0] = letter.charCodeAt(0);
  head.writeUInt32BE(payload.length, 1);
  frames.push(head, Buffer.from(payload));
  queued += 5 + payload.length;
  if (queued < chunk.length && (letter === 'O' || letter === 'E')) return;
  const bytes = Buffer.concat(frames);
  for (let done = 0; done < bytes.length; ) done += fs.writeSync(1, bytes, done);
  [frames, queued] = [[], 0];
}

/** We are sent one frame at a time. */
function receive() {
  received = Buffer.alloc(0);
  while (received.length < 5 || received.length < 5 + received.readUInt32BE(1)) {
    const count = fs.readSync(0, chunk);
    if (count === 0) process.exit(0);
    received = Buffer.concat([received, chunk.subarray(0, count)]);
  }
  return { letter: String.fromCharCode(received[0]), payload: received.subarray(5) };
}

/**
 * An object with only these members: asking for another that `real` has gives up.
 * @template {object} T @param {T} members @param {object} real
 */
function imitation(members, real) {
  return new Proxy(members, {
    get: (_, name) => (name in members || !(name in real) ? Reflect.get(members, name) : giveUp()),
  });
}

/** One run of the program. */
class Run {
  /** @param {Buffer} input */
  constructor(input) {
    this.input = input;
    this.inputEnded = false;
    /** Set once the program has ended. @type {number | undefined} */
    this.code = undefined;
    /** How many of its callbacks the event loop holds. */
    this.pending = 0;
    /** @type {Readable | undefined} */
    this.stdin = undefined;
    this.stdinWants = false;
    this.process = this.imitateProcess();
  }

  /** @param {number} code @returns {never} */
  end(code) {
    this.code ??= code & 0xff;
    throw OVER;
  }

  /** @param {unknown} error */
  crash(error) {
    if (error === OVER || this.code !== undefined) return;
    const handled = ['uncaughtException', 'unhandledRejection', 'exit'];
    if (handled.some((event) => this.process.listenerCount(event))) giveUp();
    // Node.js shows anything else that is thrown in a way of its own.
    if (!util.types.isNativeError(error)) giveUp();
    this.write('E', `${util.inspect(error)}\n`);
    this.code = 1;
  }

  /** @param {string} letter @param {string | Uint8Array} data */
  write(letter, data) {
    if (this.code !== undefined) throw OVER;
    const bytes = typeof data === 'string' ? Buffer.from(data) : data;
    send(letter, bytes);
    return bytes.length;
  }

  /** Gives nothing at the end of the input. */
  read(most = Infinity) {
    if (this.code !== undefined) throw OVER;
    if (this.input.length === 0 && !this.inputEnded) {
      send('R', this.input);
      const { letter, payload } = receive();
      if (letter === 'S') this.end(0);
      this.input = payload;
      this.inputEnded = payload.length === 0;
    }
    const bytes = this.input.subarray(0, most);
    this.input = this.input.subarray(bytes.length);
    return bytes;
  }

  /** @param {string} letter @param {number} fd */
  imitateOutput(letter, fd) {
    const stream = new Writable({
      write: (bytes, _, done) => (this.write(letter, bytes), done()),
    });
    return Object.assign(stream, { fd });
  }

  imitateProcess() {
    const { platform, version, versions, hrtime, nextTick } = process;
    const members = Object.assign(new EventEmitter(), {
      ...{ platform, version, versions, hrtime, nextTick },
      argv: [process.execPath, FILE],
      env: { ...process.env },
      stdout: this.imitateOutput('O', 1),
      stderr: this.imitateOutput('E', 2),
      /** @type {number | undefined} */
      exitCode: undefined,
      exit: (code = members.exitCode) => {
        if (!Number.isInteger(code ?? 0)) giveUp();
        const listeners = members.listeners('exit');
        members.removeAllListeners('exit');
        members.exitCode = code;
        for (const listener of listeners) listener(code ?? 0);
        this.end(members.exitCode ?? 0);
      },
    });
    const read = () => void (this.stdinWants = true);
    const get = () => (this.stdin ??= Object.assign(new Readable({ read }), { fd: 0 }));
    return imitation(Object.defineProperty(members, 'stdin', { get }), process);
  }

  imitateConsole() {
    /** @type {(stream: Writable) => (...values: unknown[]) => void} */
    const printer = (stream) => (...values) => void stream.write(`${util.format(...values)}\n`);
    const [log, error] = [printer(this.process.stdout), printer(this.process.stderr)];
    return imitation({ log, info: log, debug: log, error, warn: error }, console);
  }

  imitateFs() {
    /** @type {(file: unknown) => void} */
    const mustBeInput = (file) => void ((file === 0 || file === '/dev/stdin') && !this.stdin || giveUp());
    const members = {
      /** @param {unknown} file @param {any} [options] */
      readFileSync: (file, options) => {
        mustBeInput(file);
        const parts = [];
        for (let part = this.read(); part.length > 0; part = this.read()) parts.push(part);
        const encoding = typeof options === 'string' ? options : options?.encoding;
        return encoding ? Buffer.concat(parts).toString(encoding) : Buffer.concat(parts);
      },
      /** @param {unknown} fd @param {Uint8Array} into @param {unknown} [position] */
      readSync: (fd, into, offset = 0, length = into.length - offset, position) => {
        mustBeInput(fd);
        if (!Number.isInteger(offset) || length < 1 || position != null) giveUp();
        const bytes = this.read(length);
        into.set(bytes, offset);
        return bytes.length;
      },
      /** @param {unknown} fd @param {unknown} text @param {unknown[]} rest */
      writeSync: (fd, text, ...rest) =>
        (fd === 1 || fd === 2) && typeof text === 'string' && rest.length === 0
          ? this.write(fd === 1 ? 'O' : 'E', text)
          : giveUp(),
    };
    return imitation(members, fs);
  }

  /** @param {string} specifier @returns {any} */
  require(specifier) {
    const name = specifier.replace(/^node:/, '');
    if (name === 'process') return this.process;
    if (name === 'fs') return this.imitateFs();
    if (!SHARED.test(name)) giveUp();
    return new Proxy(require(`node:${name}`), { set: giveUp });
  }

  context() {
    /** @type {(callback: Function, ...values: unknown[]) => void} */
    const later = (callback, ...values) => {
      this.pending++;
      setImmediate(() => {
        this.pending--;
        if (this.code === undefined) callback(...values);
      });
    };
    const own = { process: this.process, console: this.imitateConsole(), setImmediate: later };
    const context = vm.createContext({ ...BORROWED, ...own });
    if (SOURCE.includes('global')) vm.runInContext('globalThis.global = globalThis', context);
    return context;
  }

  startScript() {
    const main = { exports: {} };
    const load = Object.assign(this.require.bind(this), { main });
    const body = SCRIPT?.runInContext(this.context());
    body.call(main.exports, main.exports, load, main, FILE, path.dirname(FILE));
  }

  async startModule() {
    const context = this.context();
    const main = new vm.SourceTextModule(SOURCE, { context, identifier: FILE });
    const link = (/** @type {string} */ specifier) => {
      const members = this.require(specifier);
      const names = Object.getOwnPropertyNames(members).filter((name) => SOURCE.includes(name));
      const linked = new vm.SyntheticModule([...new Set(['default', ...names])], () => {
        for (const name of names) linked.setExport(name, members[name]);
        linked.setExport('default', members);
      }, { context });
      return linked;
    };
    await main.link(link).catch(giveUp);
    await main.evaluate();
  }

  /** Stands in for the event loop, in which only the input can keep a program alive. */
  async play() {
    let loaded = true;
    if (SCRIPT) {
      this.startScript();
    } else {
      loaded = false;
      this.startModule().then(() => (loaded = true), (error) => this.crash(error));
    }
    for (;;) {
      await new Promise(setImmediate);
      if (this.code !== undefined) return;
      if (this.pending > 0) continue;
      if (!this.stdinWants || !this.stdin || this.stdin.destroyed || this.stdin.isPaused()) break;
      this.stdinWants = false;
      const bytes = this.read();
      this.stdin.push(bytes.length > 0 ? bytes : null);
    }
    if (!loaded || this.process.listenerCount('beforeExit')) giveUp();
    this.process.exit();
  }
}

const HEAD = '(function (exports, require, module, __filename, __dirname) {';
const SCRIPT = FILE.endsWith('.mjs')
  ? undefined
  : new vm.Script(`${HEAD}${SOURCE.replace(/^#!/, '//')}\n})`, { filename: FILE });

/** What Node.js adds to the language's own globals, as far as the program names it. */
const BORROWED = Object.fromEntries(
  Object.getOwnPropertyNames(globalThis)
    .filter((name) => name !== 'global' && new RegExp(`\\b${name}\\b`).test(SOURCE))
    .filter(((own) => (name) => !own.includes(name))(vm.runInNewContext('Object.getOwnPropertyNames(globalThis)')))
    .map((name) => [name, Reflect.get(globalThis, name)]),
);

async function serve() {
  /** @type {Run} */
  let run;
  process.on('uncaughtException', (error) => run.crash(error));
  process.on('unhandledRejection', (error) => run.crash(error));
  for (;;) {
    run = new Run(receive().payload);
    await run.play().catch((error) => run.crash(error));
    // Lets what the program has queued die out before the next run.
    await new Promise(setImmediate);
    send('X', Uint8Array.of(run.code ?? 0));
  }
}

serve();
