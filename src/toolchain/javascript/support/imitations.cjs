// What a hosted JavaScript program gets in place of `process`, `console` and `require`: plain input
// and output, and no more. Whatever else it asks for sends it to fresh processes.
'use strict';

const fs = require('node:fs');
const { Socket } = require('node:net');
const { Readable } = require('node:stream');
const { format } = require('node:util');

/**
 * @typedef {object} Run
 * @property {(letter: string, data: string | Uint8Array) => number} write
 * @property {(most?: number) => Buffer} read
 * @property {(code: number) => never} end
 * @property {string[]} arguments
 * @property {(file: unknown) => boolean} mayUse whether it is a file in the run's own folder
 * @property {Readable | undefined} stdin made when the program first asks for it
 * @property {boolean} stdinWants
 * @property {boolean} ignoresRejections
 */

/** From this size on, a real `write` may answer that its buffer is full. */
const LARGEST_WRITE = 16000;

/**
 * Leaves the program to fresh processes.
 * @returns {never}
 */
const giveUp = () => process.exit(1);

/**
 * An object with only these members. Asking for another that `real` has gives up.
 * @template {object} T
 * @param {T} members
 * @param {object} real
 */
function imitation(members, real) {
  return new Proxy(members, {
    get: (_, name) => (name in members || !(name in real) ? Reflect.get(members, name) : giveUp()),
  });
}

/**
 * One of Node.js's own classes, which all runs share. Changing it gives up.
 * @template {Function} T
 * @param {T} shared
 */
function unchangeable(shared) {
  /** @type {(_: T, name: string | symbol) => unknown} */
  const get = (_, name) => {
    // The usual way to test an instance would ask for the prototype.
    if (name === Symbol.hasInstance) return shared[Symbol.hasInstance].bind(shared);
    return name === 'prototype' ? giveUp() : Reflect.get(shared, name);
  };
  return new Proxy(shared, { get, set: giveUp, defineProperty: giveUp, deleteProperty: giveUp });
}

/**
 * @param {Run} run
 * @param {1 | 2} fd
 */
function imitateOutput(run, fd) {
  /** @type {(text: unknown, ...rest: unknown[]) => boolean} */
  const write = (text, ...rest) => {
    const isPlain = (typeof text === 'string' || Buffer.isBuffer(text)) && rest.length === 0;
    if (!isPlain || text.length > LARGEST_WRITE) return giveUp();
    run.write(fd === 1 ? 'O' : 'E', text);
    return true;
  };
  return imitation({ fd, write }, Socket.prototype);
}

/**
 * A real stream stands behind it, for the events that a pipe gives in the same order.
 * @param {Run} run
 */
function imitateInput(run) {
  const stream = new Readable({
    read() {
      run.stdinWants = true;
    },
  });
  stream.on('newListener', (event) => ['data', 'end', 'error'].includes(event) || giveUp());
  run.stdin = stream;
  const members = { fd: 0 };
  const input = imitation(members, Socket.prototype);
  const methods = 'on once off removeListener listenerCount resume pause setEncoding destroy';
  for (const name of methods.split(' ')) {
    Reflect.set(members, name, (/** @type {unknown[]} */ ...values) => {
      const result = Reflect.get(stream, name).apply(stream, values);
      return result === stream ? input : result;
    });
  }
  return input;
}

/**
 * @param {Run} run
 * @param {string} file
 * @param {boolean} isFunctionForm
 */
function imitateProcess(run, file, isFunctionForm) {
  /** Only for call_function.cjs. @param {boolean} ignores */
  const listen = (ignores) => (/** @type {unknown} */ event) => {
    if (!isFunctionForm || event !== 'unhandledRejection') giveUp();
    run.ignoresRejections = ignores;
  };
  /** @type {object | undefined} */
  let stdin;
  const members = {
    platform: process.platform,
    argv: [process.execPath, file, ...run.arguments],
    env: { ...process.env },
    /** @returns {object} */
    get stdin() {
      stdin ??= isFunctionForm ? giveUp() : imitateInput(run);
      return stdin;
    },
    stdout: imitateOutput(run, 1),
    stderr: imitateOutput(run, 2),
    on: listen(true),
    off: listen(false),
    /** @type {number | undefined} */
    exitCode: undefined,
    /** @type {(given?: number) => never} */
    exit(given) {
      /** @type {number | undefined} */
      const code = given ?? members.exitCode;
      return Number.isInteger(code ?? 0) ? run.end(code ?? 0) : giveUp();
    },
  };
  return imitation(members, process);
}

/** @param {ReturnType<typeof imitateProcess>} streams */
function imitateConsole({ stdout, stderr }) {
  /** @param {unknown[]} values */
  const log = (...values) => void stdout.write(`${format(...values)}\n`);
  /** @param {unknown[]} values */
  const error = (...values) => void stderr.write(`${format(...values)}\n`);
  return imitation({ log, info: log, debug: log, error, warn: error }, console);
}

/** @param {Run} run */
function imitateFs(run) {
  /** @param {unknown} file */
  const isInput = (file) => (file === 0 || file === '/dev/stdin') && !run.stdin;
  const members = {
    /** @type {(file: unknown, options?: BufferEncoding | { encoding?: BufferEncoding }) => unknown} */
    readFileSync(file, options) {
      if (run.mayUse(file)) return fs.readFileSync(String(file), options);
      if (!isInput(file)) giveUp();
      const parts = [];
      for (let part = run.read(); part.length > 0; part = run.read()) parts.push(part);
      const encoding = typeof options === 'string' ? options : options?.encoding;
      return encoding ? Buffer.concat(parts).toString(encoding) : Buffer.concat(parts);
    },
    /** @type {(fd: unknown, into: Uint8Array, offset?: number, length?: number, at?: unknown) => number} */
    readSync(fd, into, offset = 0, length = into.length - offset, at = null) {
      const fits = Number.isInteger(offset) && length >= 1 && offset + length <= into.length;
      if (fd !== 0 || run.stdin || !Buffer.isBuffer(into) || !fits || at !== null) giveUp();
      const bytes = run.read(length);
      into.set(bytes, offset);
      return bytes.length;
    },
    /** @type {(fd: unknown, text: unknown, ...rest: unknown[]) => number} */
    writeSync(fd, text, ...rest) {
      const isPlain = (fd === 1 || fd === 2) && typeof text === 'string' && rest.length === 0;
      return isPlain ? run.write(fd === 1 ? 'O' : 'E', text) : giveUp();
    },
  };
  for (const name of ['appendFileSync', 'existsSync', 'unlinkSync', 'writeFileSync']) {
    Reflect.set(members, name, (/** @type {unknown[]} */ ...values) =>
      run.mayUse(values[0]) ? Reflect.get(fs, name)(...values) : giveUp(),
    );
  }
  return imitation(members, fs);
}

/** @param {{ createInterface: Function }} readline the real module, with or without promises */
function imitateReadline(readline) {
  /** @type {(...values: { terminal?: unknown }[]) => unknown} */
  const createInterface = (...values) =>
    // As a terminal, it would read keys and set timers.
    values.length > 2 || values[0]?.terminal ? giveUp() : readline.createInterface(...values);
  return imitation({ createInterface }, readline);
}

/**
 * @param {Run & { process: object }} run
 * @returns {(specifier: string) => object}
 */
function imitateRequire(run) {
  /** @type {Map<string, object>} */
  const modules = new Map();
  modules.set('process', run.process);
  modules.set('fs', imitateFs(run));
  modules.set('readline', imitateReadline(require('node:readline')));
  modules.set('readline/promises', imitateReadline(require('node:readline/promises')));
  return (specifier) => modules.get(specifier.replace(/^node:/, '')) ?? giveUp();
}

module.exports = { giveUp, imitateConsole, imitateProcess, imitateRequire, unchangeable };
