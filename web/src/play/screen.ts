// A grid of characters, as a terminal would show it.

import { element, fill } from '../dom.ts';
import type { Frame, Piece } from '../protocol.ts';

const MOST_COLUMNS = 80;
/** Lines and blocks, which draw pictures and say nothing to a screen reader. */
const DRAWING = /[\u2500-\u259f\u2800-\u28ff]/g;

export class Screen {
  /** Whoever shows it tells a screen reader the same in words. */
  readonly element = element('div', { className: 'screen', ariaHidden: 'true' });
  private readonly grid = element('div', { className: 'grid' });
  /** One character wide. */
  private readonly ruler = element('span', { className: 'ruler' });
  private columns = MOST_COLUMNS;

  constructor() {
    this.element.append(this.ruler, this.grid);
  }

  fittingColumns(): number {
    const fitting = Math.floor(this.element.clientWidth / this.ruler.getBoundingClientRect().width);
    // While it is hidden, it has no width.
    if (fitting > 2) this.columns = Math.min(fitting - 2, MOST_COLUMNS);
    return this.columns;
  }

  /** Also when it first comes into view. */
  onResize(redraw: () => void): void {
    let width = 0;
    const observer = new ResizeObserver(() => {
      if (width !== this.element.clientWidth) requestAnimationFrame(redraw);
      width = this.element.clientWidth;
    });
    observer.observe(this.element);
  }

  show(frame: Frame): void {
    const span = ({ text, style }: Piece) => element('span', { className: style }, ...cells(text));
    const row = (pieces: Piece[]) => element('div', {}, ...pieces.map(span));
    this.grid.style.width = `${this.columns}ch`;
    fill(this.grid, ...frame.map(row));
  }

  cellAt({ clientX, clientY }: MouseEvent): { column: number; row: number } | undefined {
    const { left, top, width, height } = this.grid.getBoundingClientRect();
    const column = Math.floor(((clientX - left) / width) * this.columns);
    const row = Math.floor(((clientY - top) / height) * this.grid.childElementCount);
    return column < 0 || row < 0 ? undefined : { column, row };
  }
}

/** A character that the font lacks comes from another, and must still take one column. */
function cells(text: string): (string | HTMLElement)[] {
  const parts = text.split(/([^ -~])/u);
  return parts.map((part, index) => (index % 2 ? element('i', {}, part) : part));
}

/** The words of each row. */
export function wordsOf(frame: Frame): string[] {
  const rows = frame.map((pieces) => pieces.map(({ text }) => text).join(''));
  return rows.map((row) => row.replace(DRAWING, ' ').replace(/ +/g, ' ').trim()).filter(Boolean);
}
