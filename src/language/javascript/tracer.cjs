/**
 * The tracer, which language/spec/tracing.rs describes. It has no parameters, so that it is never
 * taken for the function that a judge would call.
 *
 * @returns {Record<string, Function>}
 */
function __tracer() {
  /** @type {any} */
  const self = __tracer;
  if (self.made) return self.made;
  // The program may have its own things with these names.
  const { process, Map: BuiltInMap, Set: BuiltInSet } = globalThis;
  /** @type {number[]} */
  const counts = [];
  let [room, isHeard, text] = [300_000, true, ''];

  /** @param {string | number} content */
  const record = (content) => {
    room -= `${content}`.length + 2;
    process.stdout.write(`\x01${content}\x02`);
  };

  /** @type {(start: string, items: Iterable<any>, each: (item: any) => void, end: string) => void} */
  const join = (start, items, each, end) => {
    let gap = '';
    text += start;
    for (const item of items) {
      if (text.length > 100) return;
      text += gap;
      gap = ', ';
      each(item);
    }
    text += end;
  };

  /** @type {(between: string, name: (key: any) => void) => (pair: any[]) => void} */
  const pair = (between, name) => (entry) => {
    name(entry[0]);
    text += between;
    write(entry[1]);
  };

  /** @param {any} value */
  const write = (value) => {
    const type = value?.constructor?.name ?? 'Object';
    if (typeof value === 'string') text += JSON.stringify(value.slice(0, 101));
    else if (typeof value === 'bigint') text += `${value}n`;
    else if (typeof value === 'function') text += '...';
    else if (typeof value !== 'object' || value === null) text += String(value);
    else if (value instanceof BuiltInMap) join('Map {', value, pair(' => ', write), '}');
    else if (value instanceof BuiltInSet) join('Set {', value, write, '}');
    else if (value.readUInt8) text += `Buffer ${JSON.stringify(value.toString('utf8', 0, 101))}`;
    else if (Array.isArray(value) || /.Array$/.test(type)) join('[', value, write, ']');
    // Streams, modules and iterators.
    else if (value.on || value.readFileSync || value.createInterface || value.next?.call) {
      text += '...';
    } else if (type === 'RegExp' || type === 'Date' || type.endsWith('Error')) {
      text += JSON.stringify(String(value)).slice(1, -1);
    } else {
      /** @param {string} key */
      const name = (key) => {
        text += /^[\w$]+$/.test(key) ? key : JSON.stringify(key);
      };
      join(type === 'Object' ? '{' : `${type} {`, Object.entries(value), pair(': ', name), '}');
    }
  };

  /** @type {(hook: number, mode: number) => boolean} */
  const mark = (hook, mode) => {
    const count = (counts[hook] ?? 0) + 1;
    counts[hook] = count;
    if (mode === 2) {
      if ((count & (count - 1)) === 0) record(hook);
      return false;
    }
    const wasHeard = isHeard;
    isHeard = room > 0 || (count <= 20 && mode === 0);
    if (isHeard || wasHeard) record(isHeard ? hook : 0);
    if (mode === 1 && !isHeard) process.exit(0);
    return isHeard;
  };

  /** @type {(hook: number, read: () => any) => boolean} */
  const show = (hook, read) => {
    try {
      const value = read();
      text = '';
      write(value);
      const hasLength = typeof value === 'string' || Array.isArray(value);
      record(`${hook} ${hasLength ? value.length : -1} ${text.slice(0, 110)}`);
    } catch {
      // It has no value yet.
    }
    return true;
  };

  /** @type {(hook: number, value: unknown) => unknown} */
  const result = (hook, value) => {
    if (mark(hook, 0)) show(hook, () => value);
    return value;
  };

  self.made = { mark, show, result };
  return self.made;
}
