/**
 * Runs the lines of a test, after the student's file. interface/calls/transcript.rs describes what
 * it prints.
 *
 * @param {string} input
 * @param {Record<string, () => unknown>} declared gives each name that the file declares
 * @param {unknown} exported
 * @param {number} lastLine of the student's own text
 * @param {string} label
 */
function __runCalls(input, declared, exported, lastLine, label) {
  /** @type {(kind: string, text: string) => void} */
  const say = (kind, text) => {
    for (const line of text.split('\n')) process.stdout.write(`\x05${kind}${line}\n`);
  };

  /**
   * As Node.js shows a value, but whole and on one line.
   * @type {(value: any, above?: unknown[]) => string}
   */
  const show = (value, above = []) => {
    if (typeof value === 'string') {
      const text = JSON.stringify(value).slice(1, -1).replaceAll('\\"', '"');
      return `'${text.replaceAll("'", "\\'")}'`;
    }
    if (typeof value === 'bigint') return `${value}n`;
    if (typeof value === 'function') return '[Function]';
    if (typeof value !== 'object' || value === null) return String(value);
    if (above.includes(value)) return '[Circular]';
    /** @param {unknown} item */
    const inner = (item) => show(item, [...above, value]);
    /** @type {(open: string, items: string[], close: string) => string} */
    const list = (open, items, close) =>
      items.length > 0 ? `${open} ${items.join(', ')} ${close}` : open + close;
    if (Array.isArray(value)) return list('[', Array.from(value, inner), ']');
    // A student may have a class named `Set` or `Map`.
    if (value instanceof globalThis.Set)
      return list(`Set(${value.size}) {`, [...value].map(inner), '}');
    if (value instanceof globalThis.Map) {
      const pairs = [...value].map((pair) => pair.map(inner).join(' => '));
      return list(`Map(${value.size}) {`, pairs, '}');
    }
    const type = value.constructor?.name ?? 'Object';
    if (type === 'Date') return value.toJSON() ?? 'Invalid Date';
    if (type === 'RegExp' || value instanceof Error) return String(value);
    const fields = Object.keys(value).map(
      (key) => `${/^[A-Za-z_$][\w$]*$/.test(key) ? key : show(key)}: ${inner(value[key])}`,
    );
    return list(type === 'Object' ? '{' : `${type} {`, fields, '}');
  };

  /**
   * The same function, but it tells when it changes an argument, or wants more than it gets.
   * @type {(name: string, callee: Function) => unknown}
   */
  const watched = (name, callee) =>
    new Proxy(callee, {
      /** @type {(_: unknown, self: unknown, values: unknown[]) => unknown} */
      apply(_, self, values) {
        if (callee.length > values.length) say('?', 'parameters');
        const isData = (/** @type {any} */ it) =>
          ['Array', 'Map', 'Object', 'Set'].includes(it?.constructor?.name);
        const before = show(values.filter(isData));
        const result = callee.apply(self, values);
        if (show(values.filter(isData)) !== before) say('?', `changes ${name}`);
        return result;
      },
    });

  /** @param {any} error */
  const placesIn = (error) => [...`${error?.stack}`.matchAll(/([^\s(@]+):(\d+):\d+\)?$/gm)];
  const file = placesIn(new Error())[0]?.[1];

  /**
   * An error of the program's own class is also one of the class that it extends.
   * @param {Error} error
   */
  const kindOf = (error) => {
    const kinds = [];
    for (let kind = error.constructor; kind?.name; kind = Object.getPrototypeOf(kind)) {
      kinds.push(kind.name);
      if (kind.name in globalThis) break;
    }
    return kinds.length > 1 ? `${kinds[0]} (${kinds.slice(1).join(', ')})` : error.name;
  };

  /** @param {any} error */
  const tell = (error) => {
    const isError = typeof error?.stack === 'string';
    // Where the student's code throws anything else, the test can only see that it throws.
    const text = isError ? `${kindOf(error)}: ${error.message}` : `Error: ${show(error)}`;
    const place = placesIn(error).find(([, path, line]) => path === file && +line <= lastLine);
    if (place) say('?', `at ${place[2]} ${label}`);
    else if (isError && /^ReferenceError|is not a (function|constructor)/.test(text)) {
      say('?', 'missing');
    }
    say('=', `throws ${text.replace(/\s+/g, ' ').replace(/: $/, '')}`);
  };

  /** @type {Record<string, unknown>} */
  const variables = Object.assign(Object.create(null), exported);
  if (typeof exported === 'function') variables[exported.name] = exported;
  for (const [name, get] of Object.entries(declared)) {
    try {
      variables[name] = get();
    } catch {
      // The test that uses it will say so.
    }
  }
  for (const [name, value] of Object.entries(variables)) {
    if (typeof value === 'function') variables[name] = watched(name, value);
  }

  /** @type {string[]} */
  const statements = [];
  for (const line of input.split('\n').filter((line) => line !== '')) {
    if (statements.length > 0 && /^[\s)\]}]/.test(line))
      statements.push(`${statements.pop()}\n${line}`);
    else statements.push(line);
  }

  for (const statement of statements) {
    say('>', statement.replaceAll('\n', ' '));
    // A variable has to outlive its line, so its declaration becomes an assignment.
    const assignment = /^(?:const |let |var )?\s*([\w$]+|\[[\w$, ]+\]|\{[\w$, ]+\})\s*=(?![=>])/;
    const target = assignment.exec(statement)?.[1];
    for (const name of target?.match(/[\w$]+/g) ?? []) variables[name] ??= undefined;
    const code = statement.replace(/^(const|let|var) /, '').replace(/;\s*$/, '');
    const isQuiet = target || /^[\w$.[\]'"]+\s*([-+*/]?=(?![=>])|\+\+|--)/.test(code);
    try {
      let run;
      try {
        run = new Function('scope', `with (scope) return (${code}\n)`);
      } catch {
        run = new Function('scope', `with (scope) {${statement}\n}`);
      }
      const value = run(variables);
      if (value !== undefined && !isQuiet) say('=', show(value));
    } catch (error) {
      tell(error);
    }
  }
}
