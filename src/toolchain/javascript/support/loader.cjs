// Loads the files of a hosted JavaScript program into the context of one run.
'use strict';

const fs = require('node:fs');
const { builtinModules, createRequire } = require('node:module');
const path = require('node:path');
const vm = require('node:vm');
const { giveUp } = require('./imitations.cjs');

const HEAD = '(function (exports, require, module, __filename, __dirname) {';
const NO_PACKAGE = 'ERR_MODULE_NOT_FOUND';

/** The program starts in the first. */
const FILES = process.argv.slice(3).map((file) => fs.realpathSync(file));
const TEXTS = new Map(FILES.map((file) => [file, fs.readFileSync(file, 'utf8')]));
const ALL_TEXT = [...TEXTS.values()].join('\n');

/** @type {Map<string, vm.Script>} compiled once for all runs */
const scripts = new Map();

/** @typedef {(specifier: string) => object} Library gives one of Node.js's own modules */

/**
 * The file of the program that `specifier` names in `from`, or nothing for one of Node.js's own
 * modules. If there is no such module, this throws what `require` would.
 * @param {string} specifier
 * @param {string} from
 */
function ownFile(specifier, from) {
  if (typeof specifier !== 'string' || specifier === '') return giveUp();
  if (specifier.startsWith('node:') || builtinModules.includes(specifier)) return undefined;
  const file = createRequire(from).resolve(specifier);
  return TEXTS.has(file) ? file : giveUp();
}

/**
 * The same for `import`, whose error is imitated only for a missing package.
 * @param {string} specifier
 * @param {string} from
 */
function importedFile(specifier, from) {
  try {
    return ownFile(specifier, from);
  } catch {
    if (!/^\w[\w-]*$/.test(specifier)) giveUp();
    const error = new Error(`Cannot find package '${specifier}' imported from ${from}`);
    error.stack = error.stack?.replace('Error', `Error [${NO_PACKAGE}]`);
    throw Object.assign(error, { code: NO_PACKAGE });
  }
}

/** @param {string} file */
function scriptOf(file) {
  let script = scripts.get(file);
  if (!script) {
    const text = TEXTS.get(file) ?? '';
    const body = file.endsWith('.json')
      ? `module.exports = JSON.parse(${JSON.stringify(text)});`
      : text.replace(/^#!/, '//');
    script = new vm.Script(`${HEAD}${body}\n})`, { filename: file });
    scripts.set(file, script);
  }
  return script;
}

/**
 * @param {vm.Context} context
 * @param {Library} library
 */
function runScript(context, library) {
  /** @type {Map<string, { exports: object }>} */
  const loaded = new Map();
  /** @type {(file: string) => object} */
  const load = (file) => {
    const known = loaded.get(file);
    if (known) return known.exports;
    const module = { exports: {} };
    loaded.set(file, module);
    /** @param {string} specifier */
    const require = (specifier) => {
      const own = ownFile(specifier, file);
      return own ? load(own) : library(specifier);
    };
    require.main = loaded.get(FILES[0]);
    const body = scriptOf(file).runInContext(context);
    body.call(module.exports, module.exports, require, module, file, path.dirname(file));
    return module.exports;
  };
  load(FILES[0]);
}

/**
 * @param {vm.Context} context
 * @param {Library} library
 */
async function runModule(context, library) {
  /** @type {Map<string, vm.SourceTextModule>} */
  const loaded = new Map();
  /** @param {string} file */
  const load = (file) => {
    const module =
      loaded.get(file) ??
      new vm.SourceTextModule(TEXTS.get(file) ?? '', { context, identifier: file });
    loaded.set(file, module);
    return module;
  };
  /** @type {(specifier: string, from: vm.Module) => vm.Module} */
  const link = (specifier, from) => {
    const own = importedFile(specifier, from.identifier);
    if (!own) return libraryModule(context, specifier, library(specifier));
    // Unlike `require`, an import must spell out the file's ending.
    return specifier.endsWith(path.basename(own)) ? load(own) : giveUp();
  };
  const main = load(FILES[0]);
  await main.link(link).catch((error) => {
    throw error.code === NO_PACKAGE ? error : giveUp();
  });
  await main.evaluate();
}

/**
 * @param {vm.Context} context
 * @param {string} specifier
 * @param {object} members
 */
function libraryModule(context, specifier, members) {
  // `import * as fs` has no way to notice a missing member later, so each is asked for now.
  const wholes = new RegExp(`\\*\\s*as\\s+(\\w+)\\s+from\\s*['"]${specifier}['"]`, 'g');
  for (const [, whole] of ALL_TEXT.matchAll(wholes)) {
    const uses = ALL_TEXT.matchAll(new RegExp(`\\b${whole}\\.(\\w+)`, 'g'));
    for (const [, name] of uses) Reflect.get(members, name);
  }
  const names = Object.getOwnPropertyNames(members).filter((name) => ALL_TEXT.includes(name));
  const linked = new vm.SyntheticModule(
    [...new Set(['default', ...names])],
    () => {
      for (const name of names) linked.setExport(name, Reflect.get(members, name));
      linked.setExport('default', members);
    },
    { context },
  );
  return linked;
}

module.exports = { ALL_TEXT, FILES, runModule, runScript };
