// Prints the licences of Turnwise and of the npm packages that the page holds.

import { readdirSync, readFileSync } from 'node:fs';

const PYODIDE = `Pyodide is served unmodified, under the Mozilla Public License 2.0:
https://mozilla.org/MPL/2.0/
Its source is at https://github.com/pyodide/pyodide

It holds CPython and its standard library. Copyright (c) 2001 Python Software Foundation; All Rights
Reserved. Their licence, with those of the libraries in them: https://docs.python.org/3/license.html
`;

const print = (name: string, text: string) => console.log(`==== ${name}\n\n${text}`);
const licencesIn = (folder: string) =>
  readdirSync(folder)
    .filter((name) => /^licen[cs]e/i.test(name))
    .map((name) => readFileSync(`${folder}/${name}`, 'utf8'));

print('Turnwise, under either of two licences', licencesIn('..').join('\n'));
type Package = { dev?: boolean; license: string };
const { packages } = JSON.parse(readFileSync('package-lock.json', 'utf8'));
for (const [folder, { dev, license }] of Object.entries<Package>(packages)) {
  if (dev || folder === '') continue;
  const name = folder.replace('node_modules/', '');
  const texts = name === 'pyodide' ? [PYODIDE] : licencesIn(folder);
  print(name, texts.join('\n') || `Licensed under ${license}.\n`);
}
