// The editor, with the faulty lines marked in it.

import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  StreamLanguage,
  syntaxHighlighting,
} from '@codemirror/language';
import { javascript } from '@codemirror/legacy-modes/mode/javascript';
import { python } from '@codemirror/legacy-modes/mode/python';
import {
  Compartment,
  EditorState,
  type Extension,
  StateEffect,
  StateField,
  Transaction,
} from '@codemirror/state';
import {
  Decoration,
  type DecorationSet,
  EditorView,
  keymap,
  lineNumbers,
  placeholder,
} from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import type { FaultyLine, Language } from '../protocol.ts';

export type EditorEvents = {
  /** Only for what the user does. `isNew` is true if nothing of the old text is left. */
  onEdit(isNew: boolean): void;
  onCheck(): void;
};

const setMarks = StateEffect.define<DecorationSet>();

/** Marks speak of the text that was checked, so any change removes them. */
const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(old, { effects, docChanged }) {
    const set = effects.find((effect) => effect.is(setMarks));
    if (set) return set.value;
    return docChanged ? Decoration.none : old;
  },
  provide: (field) => EditorView.decorations.from(field),
});

export class Editor {
  private readonly view: EditorView;
  private readonly grammar = new Compartment();
  private readonly extensions: Extension;
  private language: Language | undefined;

  constructor(parent: HTMLElement, text: string, events: EditorEvents) {
    const check = () => {
      events.onCheck();
      return true;
    };
    const onUpdate = EditorView.updateListener.of(({ changes, transactions, docChanged }) => {
      if (!docChanged || !transactions.some((it) => it.annotation(Transaction.userEvent))) return;
      let kept = 0;
      changes.iterGaps((_from, _to, length) => {
        kept += length;
      });
      events.onEdit(kept === 0);
    });
    this.extensions = [
      lineNumbers(),
      history(),
      indentOnInput(),
      indentUnit.of('    '),
      bracketMatching(),
      syntaxHighlighting(classHighlighter),
      placeholder('Paste your program here, or drop its file.'),
      keymap.of([
        { key: 'Mod-Enter', run: check },
        ...defaultKeymap,
        ...historyKeymap,
        indentWithTab,
      ]),
      EditorView.contentAttributes.of({
        'aria-label': 'Your program',
        'aria-describedby': 'keys',
        tabindex: '0',
      }),
      EditorView.domEventHandlers({
        // The page opens a dropped file itself, in place of the whole text.
        drop: (event) => Boolean(event.dataTransfer?.files.length),
        // The editor is still the active element if only the window has lost the focus.
        blur: (_, view) => {
          if (document.activeElement !== view.contentDOM) this.letTabPass();
        },
        pointerdown: (_, view) => view.setTabFocusMode(false),
      }),
      this.grammar.of([]),
      marks,
      onUpdate,
    ];
    this.view = new EditorView({ parent, doc: text, extensions: this.extensions });
    this.letTabPass();
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** With a new history, or else Ctrl-Z would write the last program over this one. */
  set text(text: string) {
    this.view.setState(EditorState.create({ doc: text, extensions: this.extensions }));
    this.language = undefined;
  }

  highlightAs(language: Language): void {
    if (language === this.language) return;
    this.language = language;
    // For colours and indentation these will do, and the full grammars are far larger.
    const grammar = StreamLanguage.define(language === 'python' ? python : javascript);
    this.view.dispatch({ effects: this.grammar.reconfigure(grammar) });
  }

  mark(lines: FaultyLine[]): void {
    const { doc } = this.view.state;
    const shown = lines.filter(({ number }) => number <= doc.lines);
    const ranges = shown.flatMap(({ number, marks }) => {
      const line = doc.line(number);
      const parts = marks.flatMap(([start, end]) => {
        // An empty mark is where something is missing. It takes the character beside it.
        const from = Math.min(line.from + start, line.to - 1);
        const to = Math.min(line.from + Math.max(end, start + 1), line.to);
        return from < line.from ? [] : Decoration.mark({ class: 'faulty-part' }).range(from, to);
      });
      return [Decoration.line({ class: 'faulty-line' }).range(line.from), ...parts];
    });
    this.view.dispatch({ effects: setMarks.of(Decoration.set(ranges, true)) });
    // Only the editor scrolls. The page stays with the report.
    const first = shown[0] && this.view.lineBlockAt(doc.line(shown[0].number).from);
    if (first) this.view.scrollDOM.scrollTop = first.top - this.view.scrollDOM.clientHeight / 3;
  }

  goTo(number: number): void {
    const { doc } = this.view.state;
    const anchor = doc.line(Math.min(number, doc.lines)).from;
    this.view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: 'center' }),
    });
    this.view.focus();
  }

  /** Tab moves the focus on, until another key or a click shows that the visitor is editing. */
  private letTabPass(): void {
    this.view.setTabFocusMode(Number.POSITIVE_INFINITY);
  }
}
