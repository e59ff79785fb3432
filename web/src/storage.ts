// What the browser keeps for the page. It may refuse, as when it is full or the window is private.

import { del, get, set } from 'idb-keyval';

type Key = 'draft' | 'set-aside' | 'exercise' | 'history';

export type HandoutFile = { name: string; bytes: Uint8Array };

const HANDOUT = 'turnwise-handout';

export function recall(key: Key): string | null {
  try {
    return localStorage.getItem(`turnwise-${key}`);
  } catch {
    return null;
  }
}

/** Says whether it was kept. */
export function remember(key: Key, text: string): boolean {
  try {
    localStorage.setItem(`turnwise-${key}`, text);
    return true;
  } catch {
    return false;
  }
}

export async function recallHandout(): Promise<HandoutFile | undefined> {
  try {
    return await get(HANDOUT);
  } catch {
    return undefined;
  }
}

/** Says whether it was kept. It goes to IndexedDB, since `localStorage` holds only a few MB. */
export async function rememberHandout(file: HandoutFile): Promise<boolean> {
  try {
    // If there is no room for this one, the last one must not come back in its place.
    await del(HANDOUT);
    await set(HANDOUT, file);
    return true;
  } catch {
    return false;
  }
}
