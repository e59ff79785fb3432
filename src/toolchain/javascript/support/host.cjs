// Runs a JavaScript program repeatedly, each time in a new context.
'use strict';

const util = require('node:util');
const vm = require('node:vm');
const { send, receive } = require('./frames.cjs');
const {
  giveUp,
  imitateConsole,
  imitateProcess,
  imitateRequire,
  unchangeable,
} = require('./imitations.cjs');
const { ALL_TEXT, FILES, runModule, runScript } = require('./loader.cjs');

const IS_FUNCTION_FORM = process.argv[2] === 'function-form';
const IS_MODULE = process.argv[2] === 'module';

const STANDARD = vm.runInNewContext('Object.getOwnPropertyNames(globalThis)');
/** What Node.js adds to the language's own globals, as far as the program names it. */
const ADDED = Object.getOwnPropertyNames(globalThis).filter(
  (name) => !STANDARD.includes(name) && new RegExp(`\\b${name}\\b`).test(ALL_TEXT),
);

/** Its runs need not be exact, so they share one context, which takes long to make. */
const IS_SCHEMATA = 'TW_SCHEMATA' in process.env;
/** @type {vm.Context | undefined} */
let lastContext;
const FORGET_GLOBALS = new vm.Script(
  'for (const name of Object.keys(globalThis)) delete globalThis[name]',
);

/**
 * What Node.js gives a program is made of this file's classes, and a context has its own. This makes
 * `instanceof` take the two for one, as they are in a fresh process.
 * @param {Record<string, Function>} ours
 */
function shareClasses(ours) {
  const isInstance = Function.prototype[Symbol.hasInstance];
  for (const [name, twin] of Object.entries(ours)) {
    const own = Reflect.get(globalThis, name);
    Object.defineProperty(own, Symbol.hasInstance, {
      /** @param {unknown} value */
      value(value) {
        // A class that extends it inherits this method.
        return isInstance.call(this, value) || (this === own && value instanceof twin);
      },
    });
  }
}
const SHARE_CLASSES = new vm.Script(`(${shareClasses})`);
const NAMED_CLASSES = Object.fromEntries(
  STANDARD.filter((/** @type {string} */ name) => new RegExp(`\\b${name}\\b`).test(ALL_TEXT))
    .map((/** @type {string} */ name) => [name, Reflect.get(globalThis, name)])
    .filter((/** @type {[string, Function]} */ [, value]) => value?.prototype),
);

/** Thrown through the program to end it. */
const OVER = Symbol('over');

/** One run of the program. */
class Run {
  /** @param {ReturnType<typeof receive>} start */
  constructor({ letter, payload }) {
    this.hasFiles = letter === 'A';
    this.arguments = this.hasFiles ? payload.toString().split('\0').slice(0, -1) : [];
    /** @type {Buffer} */
    this.input = this.hasFiles ? Buffer.alloc(0) : payload;
    this.inputEnded = false;
    /** @type {number | undefined} set once the program has ended */
    this.code = undefined;
    /** How many of its callbacks the event loop holds. */
    this.pending = 0;
    /** @type {import('node:stream').Readable | undefined} */
    this.stdin = undefined;
    this.stdinWants = false;
    this.ignoresRejections = false;
    this.process = imitateProcess(this, FILES[0], IS_FUNCTION_FORM);
    this.require = imitateRequire(this);
  }

  /**
   * @param {number} code
   * @returns {never}
   */
  end(code) {
    this.code ??= code & 0xff;
    throw OVER;
  }

  /** @param {unknown} error */
  crash(error) {
    if (error === OVER || this.code !== undefined) return;
    if (this.ignoresRejections) giveUp();
    // Node.js shows anything else that is thrown in a way of its own.
    if (!util.types.isNativeError(error)) giveUp();
    this.write('E', `${util.inspect(error)}\n`);
    this.code = 1;
  }

  /**
   * @param {string} letter
   * @param {string | Uint8Array} data
   */
  write(letter, data) {
    if (this.code !== undefined) throw OVER;
    const bytes = typeof data === 'string' ? Buffer.from(data) : data;
    send(letter, bytes);
    return bytes.length;
  }

  /** @param {unknown} file */
  mayUse(file) {
    if (this.code !== undefined) throw OVER;
    return this.hasFiles && typeof file === 'string' && !/^[/\\]|:|\.\./.test(file);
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

  context() {
    /** @type {(callback: Function) => void} */
    const later = (callback, ...values) => {
      if (values.length > 0) giveUp();
      this.pending++;
      setImmediate(() => {
        this.pending--;
        if (this.code === undefined) callback();
      });
    };
    const globals = {
      process: this.process,
      console: imitateConsole(this.process),
      Buffer: unchangeable(Buffer),
      // Only without a stream, since we cannot tell whether it would come before the input.
      ...(IS_FUNCTION_FORM && { setImmediate: later }),
    };
    const context = lastContext ?? newContext(globals);
    if (lastContext) {
      FORGET_GLOBALS.runInContext(context);
      Object.assign(context, globals);
    } else if (IS_SCHEMATA) {
      lastContext = context;
    }
    if (ADDED.includes('global')) vm.runInContext('globalThis.global = globalThis', context);
    return context;
  }

  /** Stands in for the event loop, in which only the input can keep a program alive. */
  async play() {
    let loaded = !IS_MODULE;
    const markLoaded = () => {
      loaded = true;
    };
    await turn(() => {
      const context = this.context();
      const crash = (/** @type {unknown} */ error) => this.crash(error);
      if (IS_MODULE) runModule(context, this.require).then(markLoaded, crash);
      else runScript(context, this.require);
    });
    while (this.code === undefined) {
      const { stdin } = this;
      if (this.pending > 0) {
        await turn(() => {});
      } else if (stdin && this.stdinWants && !stdin.destroyed && !stdin.isPaused()) {
        this.stdinWants = false;
        const bytes = this.read();
        await turn(() => stdin.push(bytes.length > 0 ? bytes : null));
      } else {
        if (!loaded) giveUp();
        this.process.exit();
      }
    }
  }
}

/** @param {object} globals */
function newContext(globals) {
  for (const name of ADDED.filter((name) => !(name in globals) && name !== 'global')) {
    Object.defineProperty(globals, name, { get: giveUp, set: giveUp });
  }
  const context = vm.createContext(globals);
  if (ALL_TEXT.includes('instanceof')) SHARE_CLASSES.runInContext(context)(NAMED_CLASSES);
  return context;
}

/**
 * Runs `action` as a callback of the real event loop, and waits for all that it queues. Inside a
 * promise's callback, Node.js would run its own ticks and the program's promises in another order.
 * @param {() => unknown} action
 */
function turn(action) {
  return new Promise((resolve) => {
    setImmediate(action);
    setImmediate(resolve);
  });
}

async function serve() {
  /** @type {Run} */
  let run;
  process.on('uncaughtException', (error) => run.crash(error));
  process.on('unhandledRejection', (error) => run.crash(error));
  for (;;) {
    run = new Run(receive());
    await run.play().catch((error) => run.crash(error));
    // Lets what the program has queued die out before the next run.
    await new Promise(setImmediate);
    send('X', Uint8Array.of(run.code ?? 0));
  }
}

serve();
