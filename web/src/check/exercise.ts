// Which exercise a program is for: one of the games, a teacher's handout, or pasted examples.

import { byId, element, fill, folded } from '../dom.ts';
import { markdown } from '../markdown.ts';
import { recallChoice, recallHandout, rememberChoice, rememberHandout } from '../storage.ts';
import { fetchHandout, type Handout, openHandout, readHandout } from './handout.ts';

/** The value of a handout's option, and its key in a link. */
const HANDOUT = 'handout';
const PASTED = 'pasted';
const NOT_KEPT = 'This browser cannot save it, so open it again after a reload.';
const GONE = 'This browser no longer has your handout. Open it again, or choose another exercise.';

export class ExercisePane {
  private opened: { handout: Handout; note: string; task: HTMLElement } | undefined;
  private readonly choice = byId<HTMLSelectElement>('exercise');
  private readonly option = element('option', { value: HANDOUT });

  constructor(private readonly onChange: () => void) {
    const last = recallChoice('exercise');
    if (last && last !== HANDOUT) this.choice.value = last;
    byId('pasted').hidden = !this.isPasted;
    this.choice.onchange = () => this.choose(this.choice.value);
  }

  get value(): string {
    return this.choice.value;
  }

  get handout(): Handout | undefined {
    return this.chosen()?.handout;
  }

  get isPasted(): boolean {
    return this.choice.value === PASTED;
  }

  /** Null if it is to be worked out, or is no game. */
  get game(): string | null {
    return this.handout || this.isPasted ? null : this.choice.value || null;
  }

  /** Opens the handout that the page's address names, or else that of the last visit. */
  async start(): Promise<void> {
    const link = linkedHandout();
    const note = (text: string) => fill(byId('handout-note'), text);
    const onProgress = (bytes: number) => note(`Downloading the handout… ${bytes >> 10} KiB`);
    const file = await (link
      ? fetchHandout(link, onProgress).finally(() => note(''))
      : recallHandout());
    if (file) await this.offer(await openHandout(file));
    if (!link && recallChoice('exercise') !== HANDOUT) return;
    if (!file) throw new Error(GONE);
    this.choose(HANDOUT);
  }

  async open(chosen: File): Promise<void> {
    const file = await readHandout(chosen, chosen.name);
    const handout = await openHandout(file);
    const isKept = await rememberHandout(file);
    // Or a reload would bring the link's handout back.
    const address = new URL(location.href);
    address.searchParams.delete(HANDOUT);
    history.replaceState(null, '', address);
    await this.offer(handout, isKept ? '' : NOT_KEPT);
    this.choose(HANDOUT);
  }

  /** An empty `value` has the game worked out. */
  choose(value: string): void {
    this.choice.value = value;
    // Another tab's handout is not among this one's exercises.
    if (this.choice.selectedIndex < 0) this.choice.value = '';
    // Without the link, it would mean the last handout from a file.
    rememberChoice('exercise', this.value === HANDOUT && linkedHandout() ? '' : this.value);
    fill(byId('handout-note'), this.chosen()?.note);
    fill(byId('task'), this.chosen()?.task);
    byId('pasted').hidden = !this.isPasted;
    this.onChange();
  }

  private chosen() {
    return this.choice.value === HANDOUT ? this.opened : undefined;
  }

  /** Puts it among the exercises, in place of any other handout. */
  private async offer(handout: Handout, caveat = ''): Promise<void> {
    const statement = await markdown(handout.statement);
    const title = statement.querySelector('h2')?.textContent || handout.name;
    if (handout.example) {
      statement.append(
        element('h3', {}, 'One of the tests'),
        element('h4', {}, 'Input'),
        element('pre', { tabIndex: 0 }, handout.example.input || ' '),
        element('h4', {}, 'A right output'),
        element('pre', { tabIndex: 0 }, handout.example.output || ' '),
      );
    }
    const note = `Opened the handout ${handout.fileName}. ${caveat}`.trim();
    this.opened = { handout, note, task: folded(`The task: ${title}`, statement) };
    this.option.textContent = title;
    this.choice.append(this.option);
  }
}

function linkedHandout(): string | null {
  return new URLSearchParams(location.search).get(HANDOUT);
}
