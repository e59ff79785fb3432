// An uncaught error as Node.js prints it, which the engine can read.

/** The commonest errors in Firefox's and WebKit's words, and then in Node.js's. */
const WORDINGS: [RegExp, string][] = [
  [
    /^(InternalError: too much recursion|RangeError: Maximum call stack size exceeded\.)/,
    'RangeError: Maximum call stack size exceeded',
  ],
  [/Can't find variable: (.+)/, '$1 is not defined'],
  [
    /can't access property "(.+?)", .+ is (undefined|null)$/,
    "Cannot read properties of $2 (reading '$1')",
  ],
  [
    /(undefined|null) is not an object \(evaluating '.*\.(\w+)'\)$/,
    "Cannot read properties of $1 (reading '$2')",
  ],
  [/(?<= is not a function)\. \(In .*/, ''],
  [/invalid assignment to const .*/, 'Assignment to constant variable.'],
];

/** WebKit names a script by its address, and the others by `file`. */
export function traceOf(error: Error, file: string, address: string): string {
  let text = `${error.name}: ${error.message}`;
  for (const [theirs, nodes] of WORDINGS) text = text.replace(theirs, nodes);
  const places = (error.stack ?? '').replaceAll(address, file).split('\n');
  const own = places.flatMap((it) => it.match(new RegExp(`${file}:\\d+:\\d+`)) ?? []);
  const frames = own.length > 0 ? own : ['node:internal:1:1'];
  return `${text}\n${frames.map((frame) => `    at ${frame}\n`).join('')}`;
}
