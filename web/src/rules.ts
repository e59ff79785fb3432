// The rules of the three games.

import memory from '../../docs/rules/memory.md';
import rps from '../../docs/rules/rps.md';
import typing from '../../docs/rules/typing.md';
import { byId } from './dom.ts';

const RULES: Record<string, string> = { typing, memory, rps };

export function showRules(game = 'typing'): void {
  // Our own text, and the only markup that the page ever sets.
  byId('rules-text').innerHTML = Object.hasOwn(RULES, game) ? (RULES[game] as string) : typing;
  for (const link of byId('rules-part').querySelectorAll<HTMLAnchorElement>('nav a')) {
    link.ariaCurrent = link.hash === `#rules/${game}` ? 'page' : null;
  }
}
