// Draws a report’s blocks. What they say comes from the engine.

import { button, type Child, element, fill, folded } from '../dom.ts';
import type { Block, InputLine, Row, Span } from '../protocol.ts';
import type { Editor } from './editor.ts';
import { stepper } from './stepper.ts';

const HOW_TO_FOLLOW = 'Click a step, or use the arrow keys, to see its line in the editor.';

/** The blocks of one check. Those that its next report repeats keep their elements, and so their state. */
export class Drawing {
  private readonly drawn = new Map<string, Child[]>();
  /** How often each key has come up in this report. */
  private readonly counts = new Map<string, number>();

  constructor(private readonly editor: Editor) {}

  draw(blocks: Block[]): Child[] {
    this.counts.clear();
    return this.all(blocks);
  }

  private all(blocks: Block[]): Child[] {
    return blocks.flatMap((block) => {
      if (block.kind === 'section') {
        return element('section', { className: block.role }, ...this.all(block.blocks));
      }
      if (block.kind !== 'fold') {
        return this.once(JSON.stringify(block), () => [draw(block, this.editor)].flat());
      }
      const { title, is_open: open } = block;
      const make = () => [Object.assign(folded(title.text), { open })];
      const fold = this.once(title.text, make)[0] as HTMLElement;
      fill(fold, fold.firstChild, ...this.all(block.blocks));
      return fold;
    });
  }

  private once(key: string, make: () => Child[]): Child[] {
    const count = (this.counts.get(key) ?? 0) + 1;
    this.counts.set(key, count);
    const children = this.drawn.get(count + key) ?? make();
    this.drawn.set(count + key, children);
    return children;
  }
}

function draw(
  block: Exclude<Block, { kind: 'section' | 'fold' }>,
  editor: Editor,
): Child | Child[] {
  switch (block.kind) {
    case 'caption':
      return paragraph([block.text], 'caption');
    case 'verdict': {
      const sign = element('span', { ariaHidden: 'true' }, `${block.sign} `);
      return element(
        'h2',
        {},
        element('span', { className: block.tone }, sign, block.title),
        block.rest,
      );
    }
    case 'heading':
      return element('h2', {}, block.text.text);
    case 'prose':
      return block.paragraphs.map((text) => paragraph(text));
    case 'warning':
      return paragraph(block.text, 'warning');
    case 'input':
      return [
        element('p', { className: 'small label' }, block.label),
        input(block.label, block.lines),
      ];
    case 'rows':
      return element('dl', {}, ...block.rows.flatMap(row));
    case 'preformatted': {
      const lines = element('pre', {}, ...block.lines.flatMap((line) => [span(line), '\n']));
      return element('div', {}, block.title && element('h3', {}, block.title), lines);
    }
    case 'source': {
      const lines = block.lines.map(({ number, text }) => {
        const link = button(`Line ${number}`, () => editor.goTo(number));
        return element(
          'div',
          { className: 'source-line' },
          link,
          element('code', {}, ...text.map(span)),
        );
      });
      return [...lines, block.message && paragraph(block.message)];
    }
    case 'table':
      return [table(block, editor), element('p', { className: 'small' }, HOW_TO_FOLLOW)];
    case 'stepper':
      return stepper(
        block,
        block.captions.map((caption) => new Drawing(editor).draw(caption)),
      );
  }
}

function input(ariaLabel: string, lines: InputLine[]): HTMLElement {
  const line = ({ text, note }: InputLine) => {
    const why = note && element('span', { className: 'why' }, note.text);
    return element(
      'li',
      { className: note ? 'wrong' : '' },
      element('samp', {}, ...text.map(span)),
      why,
    );
  };
  const list = element('ol', { className: 'input', tabIndex: 0, ariaLabel }, ...lines.map(line));
  // In a long input, the wrong line must be in view.
  requestAnimationFrame(() => {
    const wrongAt = list.querySelector<HTMLElement>('.wrong')?.offsetTop ?? 0;
    list.scrollTop = wrongAt - list.clientHeight / 2;
  });
  return list;
}

/** The editor follows the row that is clicked, or that the arrow keys lead to. */
function table({ headings, rows }: Extract<Block, { kind: 'table' }>, editor: Editor): HTMLElement {
  const head = headings.map(({ text }) => element('th', { scope: 'col' }, text));
  const steps: HTMLElement[] = [];
  const body = rows.map(({ line, cells, is_highlighted }) => {
    const className = is_highlighted ? 'wrong' : '';
    const row = element(
      'tr',
      { className },
      ...cells.map((it) => element('td', {}, ...it.map(span))),
    );
    if (line === null) return row;
    const at = steps.push(row) - 1;
    // Tab stops at one row only.
    row.tabIndex = at === 0 ? 0 : -1;
    row.onfocus = () => {
      for (const step of steps) step.tabIndex = step === row ? 0 : -1;
      editor.follow(line);
    };
    row.onkeydown = (event) => {
      const to = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: steps.length - 1 }[event.key];
      if (to === undefined) return;
      event.preventDefault();
      steps[to]?.focus();
    };
    return row;
  });
  const whole = element('table', {}, element('tr', {}, ...head), ...body);
  return element('div', { className: 'steps' }, whole);
}

function row({ label, tone, is_verbatim, text, aside }: Row): Child[] {
  const className = is_verbatim ? `${tone} verbatim` : tone;
  const value = element('dd', { className }, ...text.map(span), aside && ' ', aside && span(aside));
  return [element('dt', {}, label), value];
}

function paragraph(text: Span[], className = ''): HTMLElement {
  return element('p', { className }, ...text.map(span));
}

function span({ markup, text }: Span): Child {
  if (markup === 'plain') return text;
  if (markup === 'strong' || markup === 'code') return element(markup, {}, text);
  if (markup === 'marked') return element('mark', {}, text);
  return element('span', { className: markup }, markup === 'aside' ? `(${text})` : text);
}
