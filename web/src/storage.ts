// What the browser keeps for the page. It may refuse, as when it is full or the window is private.

type Key = 'draft' | 'set-aside' | 'history';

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
