// The right half of the check: a welcome, and then a check's progress and its report.

import { button, byId, element, fill, folded, problem } from '../dom.ts';
import type { Progress, Report } from '../protocol.ts';
import { Drawing } from './blocks.ts';
import type { Editor } from './editor.ts';

export class ResultPane {
  /** Only from the start of a check. */
  private drawing: Drawing | undefined;

  constructor(
    private readonly editor: Editor,
    private readonly onAllSteps: () => void,
  ) {}

  /** Goes back to the welcome. */
  clear(): void {
    this.drawing = undefined;
    this.editor.mark([]);
    for (const id of ['report', 'outdated', 'announcement']) fill(byId(id));
    byId('welcome').hidden = false;
    byId('result').ariaBusy = null;
  }

  begin(): void {
    this.clear();
    this.drawing = new Drawing(this.editor);
    this.editor.beginCheck();
    byId('welcome').hidden = true;
    byId('progress').hidden = false;
    byId('result').ariaBusy = 'true';
    this.showProgress({ stage: 'Starting', done: 0, total: 0 });
    // On a phone the result is below the editor, and beside a long task it is far above.
    const { top } = byId('result').getBoundingClientRect();
    if (top < 0 || top > innerHeight / 2) byId('result').scrollIntoView();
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
    const focused = document.activeElement;
    const allSteps =
      report.has_more_steps && element('p', {}, button('Show every step', this.onAllSteps));
    const json = folded('This report as JSON', element('pre', { id: 'json' }, report.json));
    fill(byId('report'), ...(this.drawing?.draw(report.blocks) ?? []), allSteps, json);
    if (focused instanceof HTMLElement && byId('report').contains(focused))
      focused.focus({ preventScroll: true });

    fill(byId('announcement'), report.summary);
    this.editor.mark(report.faulty_lines);
  }

  /** Below the verdict, if there is one. */
  showProblem(error: unknown, retry?: () => void): void {
    byId('report').append(problem(error, retry));
  }

  warnIfOutdated(): void {
    const isOutdated = this.drawing !== undefined && this.editor.isEditedSinceCheck;
    const warning = 'The program has changed since this check.';
    fill(byId('outdated'), isOutdated && element('p', { className: 'warning' }, warning));
  }
}
