// What a hosted JavaScript program gets in place of `process`, `console` and `require`.
'use strict';

const { EventEmitter } = require('node:events');
const fs = require('node:fs');
const { Readable, Writable } = require('node:stream');
const { format } = require('node:util');

/**
 * @typedef {object} Run
 * @property {(letter: string, data: string | Uint8Array) => number} write
 * @property {(most?: number) => Buffer} read
 * @property {(code: number) => never} end
 * @property {Readable | undefined} stdin made when the program first asks for it
 * @property {boolean} stdinWants
 */

/** Modules that keep nothing from run to run, and touch nothing but what they are given. */
const SHARED = /^(assert|buffer|events|os|path|readline|string_decoder|util)(\/|$)/;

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
 * @param {Run} run
 * @param {1 | 2} fd
 */
function imitateOutput(run, fd) {
  const stream = new Writable({
    write(bytes, _, done) {
      run.write(fd === 1 ? 'O' : 'E', bytes);
      done();
    },
  });
  return Object.assign(stream, { fd });
}

/**
 * @param {Run} run
 * @param {string} file
 */
function imitateProcess(run, file) {
  const { platform, version, versions, hrtime, nextTick } = process;
  const members = Object.assign(new EventEmitter(), {
    ...{ platform, version, versions, hrtime, nextTick },
    argv: [process.execPath, file],
    env: { ...process.env },
    stdout: imitateOutput(run, 1),
    stderr: imitateOutput(run, 2),
    /** @type {number | undefined} */
    exitCode: undefined,
    /** @type {(code?: number) => never} */
    exit(code = members.exitCode) {
      if (!Number.isInteger(code ?? 0)) giveUp();
      const listeners = members.listeners('exit');
      members.removeAllListeners('exit');
      members.exitCode = code;
      for (const listener of listeners) listener(code ?? 0);
      return run.end(members.exitCode ?? 0);
    },
  });
  const read = () => {
    run.stdinWants = true;
  };
  const get = () => (run.stdin ??= Object.assign(new Readable({ read }), { fd: 0 }));
  return imitation(Object.defineProperty(members, 'stdin', { get }), process);
}

/** @param {{ stdout: Writable, stderr: Writable }} streams */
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
      if (!isInput(file)) giveUp();
      const parts = [];
      for (let part = run.read(); part.length > 0; part = run.read()) parts.push(part);
      const encoding = typeof options === 'string' ? options : options?.encoding;
      return encoding ? Buffer.concat(parts).toString(encoding) : Buffer.concat(parts);
    },
    /** @type {(fd: unknown, into: Uint8Array, offset?: number, length?: number, at?: unknown) => number} */
    readSync(fd, into, offset = 0, length = into.length - offset, at = null) {
      if (!isInput(fd) || !Number.isInteger(offset) || length < 1 || at !== null) giveUp();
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
  return imitation(members, fs);
}

/**
 * @param {Run & { process: object }} run
 * @returns {(specifier: string) => object}
 */
function imitateRequire(run) {
  return (specifier) => {
    const name = specifier.replace(/^node:/, '');
    if (name === 'process') return run.process;
    if (name === 'fs') return imitateFs(run);
    return SHARED.test(name) ? new Proxy(require(`node:${name}`), { set: giveUp }) : giveUp();
  };
}

module.exports = { giveUp, imitateConsole, imitateProcess, imitateRequire };
