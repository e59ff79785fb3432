// The right half of the check: a welcome, and then a check's progress and its report.

import { byId, element, fill, folded, problem } from '../dom.ts';
import type { Progress, Report } from '../protocol.ts';
import { draw } from './blocks.ts';
import type { Editor } from './editor.ts';

export class ResultPane {
  private checkedText: string | undefined;

  constructor(private readonly editor: Editor) {}

  /** Goes back to the welcome. */
  clear(): void {
    this.checkedText = undefined;
    this.editor.mark([]);
    for (const id of ['report', 'outdated', 'announcement']) fill(byId(id));
    byId('welcome').hidden = false;
    byId('result').ariaBusy = null;
  }

  begin(): void {
    this.clear();
    this.checkedText = this.editor.text;
    byId('welcome').hidden = true;
    byId('progress').hidden = false;
    byId('result').ariaBusy = 'true';
    this.showProgress({ stage: 'Starting', done: 0, total: 0 });
    // On a phone the result is below the editor.
    const { top } = byId('result').getBoundingClientRect();
    if (top > innerHeight / 2) byId('result').scrollIntoView();
  }

  end(): void {
    byId('progress').hidden = true;
    byId('result').ariaBusy = 'false';
  }

  showProgress({ stage, done, total }: Progress): void {
    const bar = byId<HTMLProgressElement>('bar');
    if (byId('stage').textContent !== stage) byId('stage').textContent = stage;
    if (total > 0) bar.value = done / total;
    else bar.removeAttribute('value');
  }

  showReport(report: Report): void {
    // The search for the line may end while the student reads the verdict.
    const folds = () => [...document.querySelectorAll<HTMLDetailsElement>('.failure details')];
    const wereOpen = folds().map((fold) => fold.open);
    const json = folded('This report as JSON', element('pre', { id: 'json' }, report.json));
    fill(byId('report'), ...draw(report.blocks, (line) => this.editor.goTo(line)), json);
    for (const [index, fold] of folds().entries()) fold.open = wereOpen[index] ?? false;

    fill(byId('announcement'), report.summary);
    if (this.editor.text === this.checkedText) this.editor.mark(report.faulty_lines);
  }

  /** Below the verdict, if there is one. */
  showProblem(error: unknown, retry?: () => void): void {
    byId('report').append(problem(error, retry));
  }

  warnIfOutdated(): void {
    const isOutdated = this.checkedText !== undefined && this.editor.text !== this.checkedText;
    const warning = 'The program has changed since this check.';
    fill(byId('outdated'), isOutdated && element('p', { className: 'warning' }, warning));
  }
}
