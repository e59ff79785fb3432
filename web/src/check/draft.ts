// The student's program, kept for their next visit.

import { recall, remember } from '../storage.ts';

/** `name` is that of its file, if it came from one. */
export type Draft = { text: string; name: string | null };

type Key = 'draft' | 'set-aside';

const EMPTY: Draft = { text: '', name: null };

export function recallDraft(): Draft {
  return recallAll('draft')[0] ?? EMPTY;
}

/** Those that examples have taken the place of, the latest last. */
export function recallSetAside(): Draft[] {
  return recallAll('set-aside');
}

/** Says whether they were kept. */
export function rememberDrafts(key: Key, drafts: Draft[]): boolean {
  return remember(key, JSON.stringify(drafts));
}

function recallAll(key: Key): Draft[] {
  try {
    const drafts: Draft[] = JSON.parse(recall(key) ?? '');
    return drafts.map(({ text, name }) => ({ text: String(text), name: name && String(name) }));
  } catch {
    return [];
  }
}
