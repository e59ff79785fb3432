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
  ChangeSet,
  Compartment,
  EditorState,
  type Extension,
  type Line,
  StateEffect,
  StateField,
  type Text,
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
  /** The text that a report's line numbers refer to, and what has been done to it since. */
  private checked: { doc: Text; changes: ChangeSet } | undefined;
  private faulty: FaultyLine[] = [];

  constructor(parent: HTMLElement, text: string, events: EditorEvents) {
    const check = () => {
      events.onCheck();
      return true;
    };
    const onUpdate = EditorView.updateListener.of(({ changes, transactions, docChanged }) => {
      if (this.checked) this.checked.changes = this.checked.changes.compose(changes);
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
    this.checked = undefined;
  }

  highlightAs(language: Language): void {
    if (language === this.language) return;
    this.language = language;
    // For colours and indentation these will do, and the full grammars are far larger.
    const grammar = StreamLanguage.define(language === 'python' ? python : javascript);
    this.view.dispatch({ effects: this.grammar.reconfigure(grammar) });
  }

  /** The line numbers that follow are those of the text as it is now. */
  beginCheck(): void {
    const { doc } = this.view.state;
    this.checked = { doc, changes: ChangeSet.empty(doc.length) };
  }

  get isEditedSinceCheck(): boolean {
    return this.checked?.doc.eq(this.view.state.doc) === false;
  }

  mark(lines: FaultyLine[]): void {
    this.faulty = lines;
    this.decorate();
    const first = lines[0] && this.lineNow(lines[0].number);
    if (first) this.scrollInside(first);
  }

  /** For a step of the table. Only the editor scrolls, and the focus stays where it is. */
  follow(number: number): void {
    const line = this.pointAt(number);
    if (line) this.scrollInside(line);
  }

  /** Brings the line's mark into view, and puts the cursor there. */
  goTo(number: number): void {
    const line = this.pointAt(number);
    if (!line) return;
    const column = this.faulty.find((it) => it.number === number)?.marks[0]?.[0] ?? 0;
    const anchor = Math.min(line.from + column, line.to);
    this.view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: 'center', x: 'nearest', xMargin: 80 }),
    });
    this.focus();
  }

  focus(): void {
    this.view.focus();
  }

  /** Where a line of the checked text is now. */
  private lineNow(number: number): Line | undefined {
    if (!this.checked || number > this.checked.doc.lines) return undefined;
    const { from, text } = this.checked.doc.line(number);
    // Enter may have been pressed in front of its code.
    const start = from + text.length - text.trimStart().length;
    return this.view.state.doc.lineAt(this.checked.changes.mapPos(start, 1));
  }

  private pointAt(number: number): Line | undefined {
    const line = this.lineNow(number);
    this.decorate(line);
    return line;
  }

  /** A faulty line that has been edited gets no mark. */
  private decorate(current?: Line): void {
    const ranges = this.faulty.flatMap(({ number, marks }) => {
      const line = this.lineNow(number);
      if (!line || line.text !== this.checked?.doc.line(number).text) return [];
      const parts = marks.flatMap(([start, end]) => {
        // An empty mark is where something is missing. It takes the character beside it.
        const from = Math.min(line.from + start, line.to - 1);
        const to = Math.min(line.from + Math.max(end, start + 1), line.to);
        return from < line.from ? [] : Decoration.mark({ class: 'faulty-part' }).range(from, to);
      });
      return [Decoration.line({ class: 'faulty-line' }).range(line.from), ...parts];
    });
    if (current) ranges.push(Decoration.line({ class: 'current-line' }).range(current.from));
    this.view.dispatch({ effects: setMarks.of(Decoration.set(ranges, true)) });
  }

  /** The page stays with the report. */
  private scrollInside(line: Line): void {
    const { scrollDOM } = this.view;
    const { top, bottom } = this.view.lineBlockAt(line.from);
    const isInView =
      top >= scrollDOM.scrollTop && bottom + 8 <= scrollDOM.scrollTop + scrollDOM.clientHeight;
    if (!isInView) scrollDOM.scrollTop = top - scrollDOM.clientHeight / 3;
  }

  /** Tab moves the focus on, until another key or a click shows that the visitor is editing. */
  private letTabPass(): void {
    this.view.setTabFocusMode(Number.POSITIVE_INFINITY);
  }
}
