// From keyboards and buttons to the keys of a game.

import type { PlayEvent } from '../protocol.ts';

/** The engine's name for each key that a browser names so. */
const GAME_KEYS: Record<string, string> = {
  ArrowLeft: 'Left',
  ArrowUp: 'Up',
  ArrowDown: 'Down',
  ArrowRight: 'Right',
  Enter: 'Enter',
  Tab: 'Tab',
  Home: 'Home',
  End: 'End',
  Backspace: 'Backspace',
};

/** A browser's name for each key that a screen lists so. */
const BROWSER_KEYS: Record<string, string> = {
  '←': 'ArrowLeft',
  '↑': 'ArrowUp',
  '↓': 'ArrowDown',
  '→': 'ArrowRight',
  enter: 'Enter',
  tab: 'Tab',
  end: 'End',
  esc: 'Escape',
  space: ' ',
};

/** Nothing for a key that no game uses. */
export function eventOf(key: string): PlayEvent | undefined {
  if (key === 'Escape') return 'escape';
  if ([...key].length === 1) return { key: { Char: key } };
  const special = GAME_KEYS[key];
  return special ? { key: special } : undefined;
}

/** A button for each key that a screen lists, but for ranges such as `a-z`. */
export function buttonsFor(
  keys: [name: string, action: string][],
): { label: string; event: PlayEvent }[] {
  return keys.flatMap(([name, action]) => {
    const isArrows = /^[←↑↓→]+$/.test(name);
    return (isArrows ? [...name] : [name]).flatMap((one) => {
      const event = eventOf(BROWSER_KEYS[one] ?? one);
      return event ? { label: isArrows ? `${one} ${action}` : action, event } : [];
    });
  });
}
