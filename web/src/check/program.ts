// The left half of the check: the program, where it comes from, and its language.

import { button, byId, element, fill } from '../dom.ts';
import type { Language } from '../protocol.ts';
import { type Draft, Drafts } from './draft.ts';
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
  private readonly drafts = new Drafts();
  private readonly choice = byId<HTMLSelectElement>('language');

  constructor(private readonly events: ProgramEvents) {
    this.editor = new Editor(byId('editor'), this.drafts.current.text, {
      onCheck: events.onCheck,
      onEdit: (isNew) => {
        this.drafts.edit({ text: this.editor.text, name: isNew ? null : this.name });
        // The editor takes no change of its own while it tells of one.
        queueMicrotask(() => this.changed());
      },
    });
    this.choice.onchange = () => {
      this.refresh();
      events.onLanguage();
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

  /** Nothing for a program that only the command line can run. */
  file(): { name: string; text: string; language: Language } | undefined {
    const detected = this.detected();
    if (!('language' in detected)) return undefined;
    return { ...detected, name: fileName(detected.language, this.name), text: this.editor.text };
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
    this.drafts.open(example);
    this.showCurrent();
    this.events.onExample();
  }

  private takeBack(): void {
    this.drafts.takeBack();
    this.showCurrent();
    this.editor.goTo(1);
  }

  private showCurrent(): void {
    this.editor.text = this.drafts.current.text;
    this.choice.value = '';
    this.changed();
  }

  private detected(): Detected {
    const chosen = this.choice.value as Language | '';
    return chosen ? { language: chosen } : detect(this.editor.text, this.name);
  }

  private changed(): void {
    this.refresh();
    this.events.onChange();
  }

  private refresh(): void {
    const detected = this.detected();
    byId('file-name').textContent = this.name ?? 'Your program';
    byId('take-back').hidden = this.drafts.setAside.length === 0;
    byId('not-kept').hidden = !this.drafts.isAtRisk;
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
