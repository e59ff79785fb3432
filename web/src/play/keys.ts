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
): { label: string; events: PlayEvent[] }[] {
  return keys.flatMap(([name, action]) => {
    const isArrows = /^[←↑↓→]+$/.test(name);
    return (isArrows ? [...name] : [name]).flatMap((one) => {
      const event = eventOf(BROWSER_KEYS[one] ?? one);
      if (!event) return [];
      // `end` is a word that is typed, and then entered.
      const events = one === 'end' ? [event, { key: 'Enter' }] : [event];
      return { label: isArrows ? `${one} ${action}` : action, events };
    });
  });
}

/**
 * Tells of each character that is typed into `input` without a key of its own. A phone's keyboard
 * composes a whole word, and reports all of it again at each letter.
 */
export function onText(input: HTMLInputElement, type: (character: string) => void): void {
  let isComposing = false;
  let told: string[] = [];
  const clear = () => {
    input.value = '';
    told = [];
  };
  input.addEventListener('compositionstart', () => {
    isComposing = true;
  });
  input.addEventListener('compositionend', () => {
    isComposing = false;
    clear();
  });
  input.addEventListener('input', (event) => {
    // Safari removes a composed word before it inserts it for good.
    if ((event as InputEvent).inputType === 'deleteCompositionText') return;
    const text = [...input.value];
    const differs = told.findIndex((character, at) => character !== text[at]);
    const same = differs < 0 ? told.length : differs;
    // An accent may become its letter. A change further back is the keyboard's own correction.
    if (same >= told.length - 1) text.slice(same).forEach(type);
    told = text;
    if (!isComposing) clear();
  });
}
