// The student's program, kept for their next visit.

import { recall, remember } from '../storage.ts';

/** `name` is that of its file, if it came from one. */
export type Draft = { text: string; name: string | null };

export const EMPTY: Draft = { text: '', name: null };

/** `set-aside` is the one that an example has taken the place of. */
export function recallDraft(key: 'draft' | 'set-aside'): Draft {
  try {
    const { text, name } = JSON.parse(recall(key) ?? '');
    return { text: String(text), name: name === null ? null : String(name) };
  } catch {
    return EMPTY;
  }
}

export function rememberDraft(key: 'draft' | 'set-aside', draft: Draft): boolean {
  return remember(key, JSON.stringify(draft));
}
