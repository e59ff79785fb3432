// What `require` gives: Node.js's modules, as far as they serve plain input and output.

import { format, inspect } from 'node-inspect-extracted';
import type { Files } from './files.ts';
import type { Input } from './input.ts';
import { Lines } from './lines.ts';
import type { Tasks } from './tasks.ts';

/** What the modules need of a run. */
export type Surroundings = {
  input: Input;
  /** Only in an exercise that has arguments or files. */
  files: Files | undefined;
  tasks: Tasks;
  process: { stdin: object };
  write(descriptor: 1 | 2, data: unknown): number;
  giveUp(reason: string): never;
};

/** Editors add such lines by themselves. They do no harm until something of the module is used. */
const UNUSED =
  `assert buffer child_process cluster console constants crypto dns domain http https net
  path querystring repl stream string_decoder timers tls tty url v8 vm zlib`.split(/\s+/);

/** Those of a real `readline.Interface` that `Lines` lacks. */
const OTHERS_OF_LINES =
  `clearLine cursor eventNames getCursorPos getPrompt history input line listenerCount
  listeners output paused prependListener prependOnceListener setMaxListeners terminal write`.split(
    /\s+/,
  );

type Encoding = string | { encoding?: string } | undefined;

/** An object with only these members. `mayHave` says which others the real one may have. */
export function imitation<Members extends object>(
  name: string,
  members: Members,
  giveUp: (reason: string) => never,
  mayHave = (_: string) => true,
): Members {
  const get = (_: Members, key: PropertyKey) => {
    const isMissing = typeof key === 'string' && !(key in members) && key !== 'then';
    if (isMissing && mayHave(key)) giveUp(`uses \`${name}.${key}\``);
    return Reflect.get(members, key);
  };
  return new Proxy(members, { get });
}

export function requireModule(specifier: string, node: Surroundings): object {
  const name = specifier.replace(/^node:/, '');
  if (name === 'process') return node.process;
  const members = membersOf(name, node) ?? node.giveUp(`needs \`${specifier}\``);
  return imitation(name, members, node.giveUp);
}

function membersOf(name: string, node: Surroundings): object | undefined {
  switch (name) {
    case 'fs':
      return fileSystem(node);
    case 'readline':
      return { ...readline(node, false), promises: requireModule('readline/promises', node) };
    case 'readline/promises':
      return readline(node, true);
    case 'os':
      return { EOL: '\n' };
    case 'util':
      return { format, inspect };
    case 'events':
      return {
        once: (source: Lines, event: string) =>
          new Promise((resolve) => source.once(event, (...values) => resolve(values))),
      };
    default:
      return UNUSED.includes(name) ? {} : undefined;
  }
}

function fileSystem({ input, files, tasks, process, write, giveUp }: Surroundings) {
  const ensureInput = (file: unknown) => {
    if (file !== 0 && file !== '/dev/stdin') giveUp(`reads the file \`${file}\``);
    if (input.isStream) giveUp('reads its input in two ways at once');
  };
  const encodingOf = (options: Encoding) =>
    typeof options === 'string' ? options : options?.encoding;
  const readFileSync = (file: unknown, options?: Encoding) => {
    const isFile = files && file !== 0 && file !== '/dev/stdin';
    if (!isFile) ensureInput(file);
    const bytes = isFile ? files.read(file) : input.readAll();
    const encoding = encodingOf(options);
    return encoding ? bytes.toString(encoding) : bytes;
  };
  return {
    readFileSync,
    ...(files && {
      writeFileSync: (file: unknown, data: unknown, options?: unknown) =>
        files.write(file, data, options, false),
      appendFileSync: (file: unknown, data: unknown, options?: unknown) =>
        files.write(file, data, options, true),
      unlinkSync: (file: unknown) => files.remove(file),
    }),
    readFile(file: unknown, ...rest: unknown[]) {
      ensureInput(file);
      const callback = rest.pop() as (error: null, contents: unknown) => void;
      tasks.immediates.push(() => callback(null, readFileSync(file, rest[0] as Encoding)));
    },
    createReadStream(file: unknown, options?: Encoding) {
      ensureInput(file);
      if (encodingOf(options)) input.decodeAs(encodingOf(options));
      return process.stdin;
    },
    existsSync(file: unknown) {
      if (file === '/dev/stdin') return true;
      if (files) return files.exists(file);
      // A program runs in an empty folder.
      const isInOwnFolder = /^(\.\/)?\w[\w.-]*$/.test(String(file));
      return isInOwnFolder ? false : giveUp('looks for a file');
    },
    readSync(file: unknown, into: Uint8Array, offset = 0, length = into.length - offset) {
      ensureInput(file);
      if (typeof offset !== 'number') giveUp('gives options to `fs.readSync`');
      const bytes = input.read(length);
      into.set(bytes, offset);
      return bytes.length;
    },
    writeSync(file: unknown, data: unknown, ...more: unknown[]) {
      if (more.length > 0) giveUp('gives options to `fs.writeSync`');
      return file === 1 || file === 2 ? write(file, data) : giveUp('writes a file');
    },
  };
}

function readline({ input, process, giveUp }: Surroundings, hasPromises: boolean) {
  type Output = { write(text: string): unknown };
  type Options = { input?: unknown; output?: Output; prompt?: string; terminal?: boolean };
  // No arrow, since some call it with `new`.
  function createInterface(first: Options, second?: Output) {
    const options: Options = first === process.stdin ? { input: first, output: second } : first;
    if (options.input !== process.stdin || options.terminal) {
      giveUp('uses `readline` for more than the lines of its input');
    }
    const lines = new Lines(input, options.output, options.prompt ?? '> ', hasPromises);
    return imitation('readline.Interface', lines, giveUp, (name) => OTHERS_OF_LINES.includes(name));
  }
  return { createInterface };
}
