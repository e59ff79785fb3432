// The rules of the three games.

import memory from '../../docs/rules/memory.md?raw';
import rps from '../../docs/rules/rps.md?raw';
import typing from '../../docs/rules/typing.md?raw';
import { byId, fill, markCurrentLink } from './dom.ts';
import { markdown } from './markdown.ts';

const RULES = new Map(Object.entries({ typing, memory, rps }));

export async function showRules(game = 'typing'): Promise<void> {
  markCurrentLink('#rules-part nav', `#rules/${game}`);
  fill(byId('rules-text'), await markdown(RULES.get(game) ?? typing));
}
