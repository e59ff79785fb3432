import { readFileSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { defineConfig, type Plugin } from 'vite';

/** `import file from 'a.wasm?download'` gives its address, and its size for a progress bar. */
const downloads: Plugin = {
  name: 'downloads',
  enforce: 'pre',
  load(id) {
    if (!id.endsWith('?download')) return null;
    const path = id.slice(0, -'?download'.length);
    const file = this.emitFile({ type: 'asset', name: basename(path), source: readFileSync(path) });
    return `export default { url: import.meta.ROLLUP_FILE_URL_${file}, size: ${statSync(path).size} }`;
  },
};

export default defineConfig({
  // Every address is relative, so that the page works from any folder.
  base: './',
  plugins: [downloads],
  build: { assetsInlineLimit: 0, modulePreload: { polyfill: false }, chunkSizeWarningLimit: 700 },
  // web-tree-sitter has an `eval` for grammars with inline JavaScript, which ours are not.
  worker: { format: 'iife', rolldownOptions: { checks: { eval: false } } },
});
