// The games, with the same screens as in a terminal.

import { button, byId, fill, problem } from '../dom.ts';
import type { Engine } from '../engine.ts';
import { pageEngine } from '../page-engine.ts';
import type { Frame, PlayEvent, Shown } from '../protocol.ts';
import { buttonsFor, eventOf, onText } from './keys.ts';
import { Screen, wordsOf } from './screen.ts';

/** A phone's screen makes up in rows what it lacks in columns. */
const rowsFor = (columns: number) => (columns < 60 ? 33 : 24);

export async function startPlay(): Promise<void> {
  fill(byId('play-problem'));
  try {
    new PlayPanel(await pageEngine('play'));
  } catch (error) {
    fill(byId('play-problem'), problem(error, startPlay));
  }
}

class PlayPanel {
  private readonly screen = new Screen();
  private readonly stats = new Screen();
  /** Unseen, it takes the keys, and brings up a phone's keyboard. */
  private readonly keyboard = byId<HTMLInputElement>('keyboard');
  private isMenu = true;
  private timer: number | undefined;
  private shownKeys = '';
  private played: number | undefined;
  private words: string[] = [];

  constructor(private readonly engine: Engine) {
    byId('game').append(this.screen.element);
    this.screen.onResize(() => this.send('redraw'));
    byId('history').append(this.stats.element);
    this.stats.onResize(() => this.showStats());
    // Another tab has finished a game.
    addEventListener('storage', ({ key }) => {
      if (!key?.endsWith('history')) return;
      this.showStats();
      this.send('redraw');
    });
    this.screen.element.onclick = (event) => {
      const click = this.screen.cellAt(event);
      if (click) this.send({ click });
      this.takeKeyboard();
    };
    this.keyboard.onkeydown = (event) => this.press(event);
    onText(this.keyboard, (Char) => this.send({ key: { Char } }));
    this.keyboard.onpaste = (event) => {
      event.preventDefault();
      this.send({ paste: event.clipboardData?.getData('text') ?? '' });
    };
    this.send('redraw');
    this.takeKeyboard();
  }

  private takeKeyboard(): void {
    this.keyboard.focus({ preventScroll: true });
  }

  private press(key: KeyboardEvent): void {
    const isShortcut =
      (key.ctrlKey || key.metaKey || key.altKey) && !key.getModifierState('AltGraph');
    // Tab deals anew in a game, but there must be a way out of here.
    const leaves = key.key === 'Tab' && (this.isMenu || key.shiftKey);
    const event = eventOf(key.key);
    if (!event || isShortcut || leaves || key.isComposing) return;
    key.preventDefault();
    this.send(event);
  }

  private send(event: PlayEvent): void {
    const milliseconds = Math.round(performance.now());
    const columns = this.screen.fittingColumns();
    const play = { event, milliseconds, size: { columns, rows: rowsFor(columns) } };
    const shown = this.engine.call<Shown>({ play });
    this.screen.show(shown.frame);
    this.isMenu = shown.is_menu;
    this.showKeys(shown);
    if (this.played !== shown.played) this.showStats();
    this.played = shown.played;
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
    const press = (events: PlayEvent[]) => (click: MouseEvent) => {
      for (const event of events) this.send(event);
      // Whoever has reached the button with Tab stays on it.
      if (click.detail > 0) this.takeKeyboard();
    };
    fill(pad, ...buttons.map(({ label, events }) => button(label, press(events))));
    if (hadFocus) this.takeKeyboard();
  }

  private showStats(): void {
    const utc_offset = -new Date().getTimezoneOffset();
    const columns = this.stats.fittingColumns();
    const frame = this.engine.call<Frame>({ stats: { columns, utc_offset } });
    this.stats.show(frame);
    this.stats.element.hidden = frame.length === 0;
    byId('no-history').hidden = frame.length > 0;
    byId('history-words').textContent = wordsOf(frame).join('\n');
  }

  /** Tells a screen reader the rows that have changed. */
  private announce(words: string[]): void {
    const changed = words.filter((row) => !this.words.includes(row));
    this.words = words;
    if (changed.length > 0) byId('game-news').textContent = changed.join('. ');
    byId('game-words').textContent = words.join('\n');
  }
}
