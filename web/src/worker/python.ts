// Python, on Pyodide.

import type { loadPyodide, PyodideAPI } from 'pyodide';
import type { PyProxy } from 'pyodide/ffi';
import library from '../../../src/toolchain/python/support/tw_library.py?raw';
import program from '../../../src/toolchain/python/support/tw_program.py?raw';
import runs from '../../../src/toolchain/python/support/tw_run.py?raw';
import streams from '../../../src/toolchain/python/support/tw_streams.py?raw';
import type { PythonFiles } from '../messages.ts';
import type { Build } from '../protocol.ts';
import type { Folder } from './folder.ts';
import browser from './python/browser.py?raw';
import older from './python/older.py?raw';
import checker from './python/tw_checker.py?raw';
import type { Run } from './run.ts';
import type { Runtime } from './runtime.ts';

const MODULES = {
  browser,
  older,
  tw_checker: checker,
  tw_library: library,
  tw_program: program,
  tw_run: runs,
  tw_streams: streams,
};
/** Nothing is ever fetched from here. */
const FOLDER = 'https://pyodide.invalid/';
const SIGINT = 2;
/** Python asks for signals far more often than the clock is worth reading. */
const ASKS_BETWEEN_LOOKS = 64;
const WASM_PAGE = 64 << 10;
/** What Python may need for itself, beyond what it had at its start. */
const RUNTIME_MEMORY = 16 << 20;

export class Python implements Runtime {
  readonly name: string;
  private readonly compile: (
    number: number,
    text: string,
    isTeachers: boolean,
  ) => PyProxy | undefined;
  private readonly execute: (
    number: number,
    opening: string,
    isWatched: boolean,
    setup: string | undefined,
  ) => number;
  private readonly takeFiles: (capacity: number) => string | undefined;
  private readonly forget: (number: number) => void;
  private lastNumber = 0;
  private current: Run | undefined;
  private wantsInterrupt = false;
  private wasRefusedMemory = false;

  private constructor(pyodide: PyodideAPI) {
    pyodide.registerJsModule('tw_page', {
      write: (descriptor: 1 | 2, text: string) => this.write(descriptor, text),
      exchange: (output: string) => this.exchange(output),
      give_up: (reason: string) => this.giveUp(reason),
      interrupt: () => this.interrupt(),
    });
    pyodide.FS.mkdir('/worker');
    pyodide.FS.mkdir('/run');
    pyodide.FS.chdir('/run');
    for (const [name, text] of Object.entries(MODULES)) {
      pyodide.FS.writeFile(`/worker/${name}.py`, text);
    }
    this.name = pyodide.runPython(`
      import sys
      sys.path.insert(0, "/worker")
      import older
      "Python %d.%d, with the rules of %d.%d" % (*sys.version_info[:2], *older.VERSION)`);
    const { build, run, take_files, forget } = pyodide.pyimport('browser');
    this.compile = build;
    this.execute = run;
    this.takeFiles = take_files;
    this.forget = forget;
    this.watchTime(pyodide);
    this.limitMemory();
  }

  static async load(files: PythonFiles): Promise<Python> {
    // Pyodide refuses a worker that has this, but a sandboxed frame can start no other kind.
    Reflect.set(globalThis, 'importScripts', undefined);
    const contents = { 'pyodide.asm.wasm': files.wasm, 'python_stdlib.zip': files.library };
    globalThis.fetch = async (address) => {
      const body = contents[String(address).slice(FOLDER.length) as keyof typeof contents];
      return new Response(body, { headers: { 'Content-Type': 'application/wasm' } });
    };
    const load: typeof loadPyodide = (await importModule(files.loader)).loadPyodide;
    const pyodide = await load({
      indexURL: FOLDER,
      createPyodideModule: (await importModule(files.glue)).default,
      lockFileContents: new TextDecoder().decode(files.lock),
      env: { PYTHONHASHSEED: '0', PYTHONUTF8: '1', PYTHONDONTWRITEBYTECODE: '1' },
      // So that `import js` leads nowhere.
      jsglobals: {},
    });
    return new Python(pyodide);
  }

  build({ text }: Build, isTeachers: boolean) {
    const number = ++this.lastNumber;
    const rejection = this.compile(number, text, isTeachers);
    if (rejection) {
      const [message, line] = rejection.toJs();
      rejection.destroy();
      return { rejected: { message, line } };
    }
    return { run: (run: Run) => void this.run(number, run), forget: () => this.forget(number) };
  }

  private run(number: number, run: Run): void {
    this.current = run;
    this.wantsInterrupt = false;
    this.wasRefusedMemory = false;
    const { folder } = run;
    try {
      const setup = folder && JSON.stringify([run.arguments, folder.contents()]);
      const code = this.execute(number, run.opening, Boolean(run.watcher), setup);
      this.current = undefined;
      if (folder && !this.readBack(folder)) run.end('output');
      run.end({ exited: code });
      // Out of memory, Python may be unable to say so, or go on trying until its time is up.
      const endedBadly = code !== 0 || run.stop === 'time';
      if (this.wasRefusedMemory && endedBadly) run.stop = 'memory';
    } catch {
      if (this.wasRefusedMemory) run.end('memory');
      run.giveUp('asks too much of the browser’s Python');
    }
    this.current = undefined;
  }

  /** Moves the files that a run has left into `folder`, and says whether they fit. */
  private readBack(folder: Folder): boolean {
    const left = this.takeFiles(folder.capacity);
    folder.files.clear();
    for (const [name, text] of JSON.parse(left ?? '[]')) folder.files.set(name, text);
    return left !== undefined;
  }

  /** Each character of `text` is one byte. */
  private write(descriptor: 1 | 2, text: string): void {
    const bytes = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
    this.current?.write(descriptor, bytes);
    if (this.current?.stop) this.interrupt();
  }

  private exchange(output: string): string | undefined {
    this.write(1, output);
    const input = this.current?.moreInput();
    return this.current?.stop ? undefined : input;
  }

  private giveUp(reason: string): void {
    this.current?.giveUp(reason);
    this.interrupt();
  }

  private interrupt(): void {
    this.wantsInterrupt = true;
  }

  /** Pyodide polls a buffer for another thread's signals. This one looks at the clock instead. */
  private watchTime(pyodide: PyodideAPI): void {
    let asks = 0;
    const get = () => {
      const isLate = ++asks % ASKS_BETWEEN_LOOKS === 0 && this.current?.endIfLate();
      const interrupts = this.current && (isLate || this.wantsInterrupt);
      this.wantsInterrupt = false;
      return interrupts ? SIGINT : 0;
    };
    pyodide.setInterruptBuffer(Object.defineProperty({}, 0, { get, set() {} }) as Uint8Array);
  }

  /** Memory that cannot grow is a `MemoryError` to Python. */
  private limitMemory(): void {
    const { grow } = WebAssembly.Memory.prototype;
    const firstSizes = new WeakMap<WebAssembly.Memory, number>();
    const mayGrow = (memory: WebAssembly.Memory, pages: number) => {
      if (!this.current) return true;
      const size = memory.buffer.byteLength;
      const first = firstSizes.get(memory) ?? size;
      firstSizes.set(memory, first);
      const fits = size + pages * WASM_PAGE <= first + RUNTIME_MEMORY + this.current.memoryLimit;
      // Pyodide asks for more than it needs, and then for less.
      this.wasRefusedMemory = !fits;
      return fits;
    };
    WebAssembly.Memory.prototype.grow = function (pages) {
      if (!mayGrow(this, pages)) throw new RangeError('over the memory limit');
      return grow.call(this, pages);
    };
  }
}

function importModule(text: ArrayBuffer) {
  const address = URL.createObjectURL(new Blob([text], { type: 'text/javascript' }));
  return import(/* @vite-ignore */ address);
}
