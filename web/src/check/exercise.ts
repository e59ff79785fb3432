// Which exercise a program is for: one of the games, or a teacher's handout.

import { byId, element, fill } from '../dom.ts';
import type { OpenHandout } from './files.ts';

const HANDOUT = 'handout';

export class ExercisePane {
  private opened: OpenHandout | undefined;
  private readonly choice = byId<HTMLSelectElement>('exercise');
  private readonly option = element('option', { value: HANDOUT });

  constructor() {
    this.choice.onchange = () => this.refresh();
  }

  get handout(): OpenHandout | undefined {
    return this.choice.value === HANDOUT ? this.opened : undefined;
  }

  /** Null if it is to be worked out, or is a handout. */
  get game(): string | null {
    return this.handout ? null : this.choice.value || null;
  }

  open(handout: OpenHandout): void {
    this.opened = handout;
    this.option.textContent = handout.title;
    this.choice.append(this.option);
    this.choose(HANDOUT);
  }

  /** An empty `value` has the game worked out. */
  choose(value: string): void {
    this.choice.value = value;
    this.refresh();
  }

  private refresh(): void {
    const { handout } = this;
    const statement = handout?.statement.replace(/^# .*\n+/, '') || 'The handout has no statement.';
    fill(
      byId('statement'),
      handout &&
        element(
          'details',
          {},
          element('summary', {}, `The task: ${handout.title}`),
          element('pre', {}, statement),
        ),
    );
  }
}
