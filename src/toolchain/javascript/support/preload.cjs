// Loaded before a JavaScript program in a fresh process.
'use strict';

// Node.js queues what a full pipe cannot take, and drops the queue at process.exit(). A judge
// that collects output in a file sees none of that.
for (const name of /** @type {const} */ (['stdout', 'stderr'])) {
  const get = Object.getOwnPropertyDescriptor(process, name)?.get;
  Object.defineProperty(process, name, {
    get() {
      const stream = get?.call(process);
      stream._handle?.setBlocking?.(true);
      Object.defineProperty(process, name, { get });
      return stream;
    },
  });
}

if (process.platform === 'win32') {
  // The input's lines end as they do on a judge.
  Object.defineProperty(require('node:os'), 'EOL', { value: '\n' });
  const fs = require('node:fs');
  const read = fs.readFileSync;
  fs.readFileSync = new Proxy(read, {
    apply: (_, self, [file, options]) => read.call(self, file === '/dev/stdin' ? 0 : file, options),
  });
}
