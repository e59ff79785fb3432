// Draws a report’s blocks. All their words come from the engine.

import { button, type Child, element, folded } from '../dom.ts';
import type { Block, InputLine, Row, Span } from '../protocol.ts';
import { stepper } from './stepper.ts';

type GoTo = (line: number) => void;

export function draw(blocks: Block[], goTo: GoTo): Child[] {
  return blocks.flatMap((block) => drawOne(block, goTo));
}

function drawOne(block: Block, goTo: GoTo): Child | Child[] {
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
        const link = button(`Line ${number}`, () => goTo(number));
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
      return table(block);
    case 'section':
      return element('section', { className: block.role }, ...draw(block.blocks, goTo));
    case 'fold':
      return Object.assign(folded(block.title.text, ...draw(block.blocks, goTo)), {
        open: block.is_open,
      });
    case 'stepper':
      return stepper(
        block,
        block.captions.map((caption) => draw(caption, goTo)),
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

function table({ headings, rows }: Extract<Block, { kind: 'table' }>): HTMLElement {
  const head = headings.map(({ text }) => element('th', { scope: 'col' }, text));
  const body = rows.map(({ cells, is_highlighted }) =>
    element(
      'tr',
      { className: is_highlighted ? 'wrong' : '' },
      ...cells.map((cell) => element('td', {}, ...cell.map(span))),
    ),
  );
  // It scrolls sideways on a narrow screen, so a keyboard must be able to reach it.
  const whole = element('table', {}, element('tr', {}, ...head), ...body);
  return element('div', { className: 'steps', tabIndex: 0 }, whole);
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
