// The left half of the check: the program, where it comes from, and its language.

import { button, byId, element, fill } from '../dom.ts';
import type { Language } from '../protocol.ts';
import { type Draft, Drafts } from './draft.ts';
import { Editor } from './editor.ts';
import { EXAMPLES } from './examples.ts';
import { refuseIfLarge } from './files.ts';
import { type Detected, detect, fileName, NAMES } from './language.ts';

export type ProgramEvents = {
  onEdit(): void;
  /** It is another program now, or the same in another language. */
  onReplace(): void;
  onCheck(): void;
  onExample(): void;
};

/** The value of the choice under Exercise. */
export type ExerciseChoice = { readonly value: string; choose(value: string): void };

export class ProgramPane {
  readonly editor: Editor;
  private readonly drafts = new Drafts();
  private readonly choice = byId<HTMLSelectElement>('language');

  constructor(
    private readonly exercise: ExerciseChoice,
    private readonly events: ProgramEvents,
  ) {
    this.editor = new Editor(byId('editor'), this.drafts.current.text, {
      onCheck: events.onCheck,
      onEdit: (isNew) => {
        const language = this.choice.value;
        this.drafts.edit({ text: this.editor.text, name: isNew ? null : this.name, language });
        // The editor takes no change of its own while it tells of one.
        queueMicrotask(() => {
          this.refresh();
          if (isNew) events.onReplace();
          else events.onEdit();
        });
      },
    });
    this.choice.value = this.drafts.current.language ?? '';
    this.choice.onchange = () => {
      this.drafts.edit({ ...this.drafts.current, language: this.choice.value });
      this.refresh();
      events.onReplace();
    };
    const example = ({ title, ...draft }: Draft & { title: string }) =>
      button(title, () => this.tryExample(draft));
    fill(byId('examples'), ...EXAMPLES.map(example));
    byId('take-back').onclick = () => this.takeBack();
    const restore = () => {
      this.drafts.restore();
      this.refresh();
    };
    // A page that the Back button brings back has missed what other tabs did.
    for (const event of ['storage', 'pageshow']) addEventListener(event, restore);
    addEventListener('beforeunload', (event) => this.drafts.isAtRisk && event.preventDefault());
    restore();
  }

  /** Throws if the page cannot check it. */
  file(): { name: string; text: string; language: Language } {
    const { text } = this.editor;
    const detected = this.detected();
    if (!text.trim()) throw new Error('Paste a program first, or try one of the examples.');
    refuseIfLarge('The program', text.length);
    if ('other' in detected) throw new Error(`The page cannot run ${detected.other}.`);
    if ('unsure' in detected) {
      throw new Error('Is this Python or JavaScript? Choose it under Language, and check again.');
    }
    return { ...detected, name: fileName(detected.language, this.name), text };
  }

  /** `text` is that of the file `name`. */
  open(name: string, text: string): void {
    // As the editor will have it.
    this.drafts.open({ text: text.replace(/\r\n?/g, '\n'), name, isUnedited: true });
    this.showCurrent();
  }

  private get name(): string | null {
    return this.drafts.current.name;
  }

  private tryExample(example: Draft): void {
    this.drafts.edit({ ...this.drafts.current, exercise: this.exercise.value });
    this.drafts.open(example);
    this.showCurrent();
    this.events.onExample();
  }

  private takeBack(): void {
    this.drafts.takeBack();
    const { exercise, ...draft } = this.drafts.current;
    if (exercise !== undefined) this.exercise.choose(exercise);
    this.drafts.edit(draft);
    this.showCurrent();
    this.editor.focus();
  }

  private showCurrent(): void {
    this.editor.text = this.drafts.current.text;
    this.choice.value = this.drafts.current.language ?? '';
    this.refresh();
    this.events.onReplace();
  }

  private detected(): Detected {
    const chosen = this.choice.value as Language | '';
    return chosen ? { language: chosen } : detect(this.editor.text, this.name);
  }

  private refresh(): void {
    const detected = this.detected();
    byId('file-name').textContent = this.name ?? 'Your program';
    byId('take-back').hidden = this.drafts.setAside.length === 0;
    byId('not-kept').hidden = !this.drafts.isAtRisk;
    if ('language' in detected) this.editor.highlightAs(detected.language);
    const isGuessed = 'language' in detected && !this.choice.value;
    byId('detected').textContent = isGuessed ? `Auto: ${NAMES[detected.language]}` : 'Detect it';
    const notice = byId('other-language');
    const other = 'other' in detected ? detected.other : '';
    // An alert is read out whenever it is filled.
    if (notice.dataset.language === other) return;
    notice.dataset.language = other;
    fill(notice, other && otherLanguage(other));
  }
}

function otherLanguage(language: string): HTMLElement {
  return element(
    'p',
    { className: 'notice' },
    `This looks like ${language}. The page runs only Python and JavaScript, but `,
    element('a', { href: '#install' }, 'the command line'),
    ' checks this too. If it is one of those two, choose it under Language.',
  );
}
