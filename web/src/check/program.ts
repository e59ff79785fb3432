// The left half of the check: the program, where it comes from, and its language.

import { button, byId, element, fill } from '../dom.ts';
import type { Language } from '../protocol.ts';
import { type Draft, recallDraft, recallSetAside, rememberDrafts } from './draft.ts';
import { Editor } from './editor.ts';
import { EXAMPLES } from './examples.ts';
import { type Detected, detect, fileName } from './language.ts';

export type ProgramEvents = {
  onChange(): void;
  onCheck(): void;
  onExample(): void;
  /** The visitor has chosen a language. */
  onLanguage(): void;
};

export class ProgramPane {
  readonly editor: Editor;
  private name: string | null;
  private setAside = recallSetAside();
  private readonly choice = byId<HTMLSelectElement>('language');

  constructor(private readonly events: ProgramEvents) {
    const draft = recallDraft();
    this.name = draft.name;
    this.editor = new Editor(byId('editor'), draft.text, {
      onCheck: events.onCheck,
      onEdit: (isNew) => {
        if (isNew) this.name = null;
        // The editor takes no change of its own while it tells of one.
        queueMicrotask(() => this.changed());
      },
    });
    this.choice.onchange = () => {
      this.refresh();
      events.onLanguage();
    };
    const example = (draft: Draft & { title: string }) =>
      button(draft.title, () => this.tryExample(draft));
    fill(byId('examples'), ...EXAMPLES.map(example));
    byId('take-back').onclick = () => this.takeBack();
    this.refresh();
  }

  /** Nothing for a program that only the command line can run. */
  file(): { name: string; text: string; language: Language } | undefined {
    const detected = this.detected();
    if (!('language' in detected)) return undefined;
    return { ...detected, name: fileName(detected.language, this.name), text: this.editor.text };
  }

  open({ text, name }: Draft): void {
    this.editor.text = text;
    this.name = name;
    this.choice.value = '';
    this.changed();
  }

  private tryExample(example: Draft): void {
    this.setAside = [...this.setAside, ...this.ownWork()];
    this.open(example);
    this.events.onExample();
  }

  /** What is in the editor is set aside in turn, as the oldest, so that nothing is lost. */
  private takeBack(): void {
    const latest = this.setAside.at(-1);
    if (!latest) return;
    this.setAside = [...this.ownWork(), ...this.setAside.slice(0, -1)];
    this.open(latest);
    this.editor.goTo(1);
  }

  /** The editor's program, unless it is empty or an example. */
  private ownWork(): Draft[] {
    const { text } = this.editor;
    const isOwn = text.trim() !== '' && !EXAMPLES.some((example) => example.text === text);
    return isOwn ? [{ text, name: this.name }] : [];
  }

  private detected(): Detected {
    const chosen = this.choice.value as Language | '';
    return chosen ? { language: chosen } : detect(this.editor.text, this.name);
  }

  private changed(): void {
    const draft = { text: this.editor.text, name: this.name };
    const isKept = rememberDrafts('set-aside', this.setAside) && rememberDrafts('draft', [draft]);
    byId('not-kept').hidden = isKept;
    this.refresh();
    this.events.onChange();
  }

  private refresh(): void {
    const detected = this.detected();
    byId('file-name').textContent = this.name ?? 'Your program';
    byId('take-back').hidden = this.setAside.length === 0;
    if ('language' in detected) this.editor.highlightAs(detected.language);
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
    ' checks this too: ',
    element('code', {}, 'turnwise check FILE'),
  );
}
