// Syntax trees for the engine, from the same grammars as the command line's.

import { Language as Grammar, Parser, type Tree } from 'web-tree-sitter';
import type { Files } from '../messages.ts';
import type { Language } from '../protocol.ts';

/** As in src/web/check/program.rs. */
type ParsedNode = [
  kind: string,
  field: string,
  isNamed: boolean,
  start: number,
  end: number,
  parent: number | null,
];

const LONGEST_MILLISECONDS = 5000;

export class Parsers {
  private readonly parsers = new Map<string, Parser>();

  static async load({ parser, grammars }: Files): Promise<Parsers> {
    await Parser.init({ wasmBinary: parser, locateFile: (name: string) => name });
    const loaded = new Parsers();
    for (const [language, wasm] of Object.entries(grammars)) {
      const grammar = await Grammar.load(new Uint8Array(wasm));
      loaded.parsers.set(language, new Parser().setLanguage(grammar));
    }
    return loaded;
  }

  /** Nothing if it takes too long. */
  parse(language: Language, text: string): ParsedNode[] | undefined {
    const deadline = performance.now() + LONGEST_MILLISECONDS;
    const progressCallback = () => performance.now() > deadline;
    const parser = this.parsers.get(language);
    parser?.reset();
    const tree = parser?.parse(text, null, { progressCallback });
    if (!tree) return undefined;
    const nodes = nodesOf(tree);
    tree.delete();
    return nodes;
  }
}

/** In the order of the text, and without comments. */
function nodesOf(tree: Tree): ParsedNode[] {
  const nodes: ParsedNode[] = [];
  const parents: number[] = [];
  const cursor = tree.walk();
  for (;;) {
    const kind = cursor.nodeType;
    if (!kind.endsWith('comment')) {
      const { currentFieldName, nodeIsNamed, startIndex, endIndex } = cursor;
      const parent = parents.at(-1) ?? null;
      nodes.push([kind, currentFieldName ?? '', nodeIsNamed, startIndex, endIndex, parent]);
      if (cursor.gotoFirstChild()) {
        parents.push(nodes.length - 1);
        continue;
      }
    }
    while (!cursor.gotoNextSibling()) {
      if (!cursor.gotoParent()) {
        cursor.delete();
        return nodes;
      }
      parents.pop();
    }
  }
}
