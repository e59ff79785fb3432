// The games, with the same screens as in a terminal.

import { button, byId, fill, problem } from '../dom.ts';
import type { Engine } from '../engine.ts';
import { pageEngine } from '../page-engine.ts';
import type { PlayEvent, Shown } from '../protocol.ts';
import { buttonsFor, eventOf } from './keys.ts';
import { Screen, wordsOf } from './screen.ts';

const ROWS = 24;

export async function startPlay(): Promise<void> {
  fill(byId('play-problem'));
  try {
    new PlayPanel(await pageEngine('play'));
  } catch (error) {
    fill(byId('play-problem'), problem(error, startPlay));
  }
}

class PlayPanel {
  private readonly screen = new Screen(ROWS);
  /** Unseen, it takes the keys, and brings up a phone's keyboard. */
  private readonly keyboard = byId<HTMLInputElement>('keyboard');
  private isMenu = true;
  private timer: number | undefined;
  private shownKeys = '';
  private words: string[] = [];

  constructor(private readonly engine: Engine) {
    byId('game').append(this.screen.element);
    this.screen.onResize(() => this.send('redraw'));
    this.screen.element.onclick = (event) => {
      const click = this.screen.cellAt(event);
      if (click) this.send({ click });
      this.keyboard.focus({ preventScroll: true });
    };
    this.keyboard.onkeydown = (event) => this.press(event);
    // A phone's keyboard tells of no keys, only of text.
    this.keyboard.oninput = () => {
      for (const Char of this.keyboard.value) this.send({ key: { Char } });
      this.keyboard.value = '';
    };
    this.keyboard.onpaste = (event) => {
      event.preventDefault();
      this.send({ paste: event.clipboardData?.getData('text') ?? '' });
    };
    this.send('redraw');
    this.keyboard.focus({ preventScroll: true });
  }

  private press(key: KeyboardEvent): void {
    const isShortcut =
      (key.ctrlKey || key.metaKey || key.altKey) && !key.getModifierState('AltGraph');
    // Tab deals anew in a game, but there must be a way out of here.
    const leaves = key.key === 'Tab' && (this.isMenu || key.shiftKey);
    const event = eventOf(key.key);
    if (!event || isShortcut || leaves) return;
    key.preventDefault();
    this.send(event);
  }

  private send(event: PlayEvent): void {
    const milliseconds = Math.round(performance.now());
    const play = { event, milliseconds, size: this.screen.size() };
    const shown = this.engine.call<Shown>({ play });
    this.screen.show(shown.frame);
    this.isMenu = shown.is_menu;
    this.showKeys(shown);
    // A clock that ticks is no news, but the result that follows a game is.
    if (event !== 'redraw' || shown.next_frame === null) this.announce(wordsOf(shown.frame));
    clearTimeout(this.timer);
    if (shown.next_frame !== null) {
      this.timer = setTimeout(() => this.send('redraw'), shown.next_frame - milliseconds);
    }
  }

  private showKeys({ keys, is_menu }: Shown): void {
    if (this.shownKeys === keys.join()) return;
    this.shownKeys = keys.join();
    // Only typing needs a phone's keyboard.
    this.keyboard.inputMode = keys.some(([name]) => name === 'a-z') ? 'text' : 'none';
    const pad = byId('key-buttons');
    const hadFocus = pad.contains(document.activeElement);
    const buttons = buttonsFor(is_menu ? keys : [...keys, ['esc', 'menu']]);
    fill(pad, ...buttons.map(({ label, event }) => button(label, () => this.send(event))));
    if (hadFocus) this.keyboard.focus({ preventScroll: true });
  }

  /** Tells a screen reader the rows that have changed. */
  private announce(words: string[]): void {
    const changed = words.filter((row) => !this.words.includes(row));
    this.words = words;
    if (changed.length > 0) byId('game-news').textContent = changed.join('. ');
    byId('game-words').textContent = words.join('\n');
  }
}
