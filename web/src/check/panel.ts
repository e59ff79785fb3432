// The check: takes a program and an exercise, and shows the progress and the report.

import { byId, element, fill, problem } from '../dom.ts';
import { DownloadError } from '../download.ts';
import type { MarkedLine, Progress, Report } from '../protocol.ts';
import { Checker } from './checker.ts';
import { ExercisePane } from './exercise.ts';
import { fetchHandout, isHandout, openHandout, readProgram } from './files.ts';
import { ProgramPane } from './program.ts';
import { showReport, summary } from './report.ts';

const LARGEST_PROGRAM = 1 << 20;

export class CheckPanel {
  private readonly checker = new Checker();
  private readonly exercise = new ExercisePane();
  private readonly program = new ProgramPane({
    onCheck: () => this.check(),
    onChange: () => this.outdate(),
    onExample: () => {
      this.exercise.choose('');
      void this.check();
    },
  });
  private running: { control: AbortController; ended: Promise<void> } | undefined;
  private checkedText: string | undefined;

  constructor() {
    byId('run').onclick = () => this.check();
    byId('stop').onclick = () => {
      this.running?.control.abort();
      byId('run').focus();
    };
    const chooser = byId<HTMLInputElement>('file');
    byId('choose').onclick = () => chooser.click();
    chooser.onchange = () => {
      void this.openFiles([...(chooser.files ?? [])]);
      // So that the same file can be chosen again after it is saved.
      chooser.value = '';
    };
    addEventListener('dragover', (event) => event.preventDefault());
    addEventListener('drop', (event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      location.hash = '#check';
      void this.openFiles([...event.dataTransfer.files]);
    });
    const link = new URLSearchParams(location.search).get('handout');
    if (link) void this.openLink(link);
  }

  private async openFiles(files: File[]): Promise<void> {
    fill(byId('file-problem'));
    try {
      if (files.filter((file) => !isHandout(file)).length > 1) {
        throw new Error('The page takes a program in one file. The command line takes several.');
      }
      for (const file of files) {
        if (isHandout(file)) this.exercise.open(await openHandout(file, file.name));
        else this.program.open({ text: await readProgram(file), name: file.name });
      }
    } catch (error) {
      fill(byId('file-problem'), problem(error));
    }
  }

  private async openLink(link: string): Promise<void> {
    const run = byId<HTMLButtonElement>('run');
    fill(byId('file-problem'));
    run.disabled = true;
    try {
      this.exercise.open(await fetchHandout(link));
    } catch (error) {
      fill(
        byId('file-problem'),
        problem(error, () => this.openLink(link)),
      );
    }
    run.disabled = false;
  }

  /** Takes the place of a check that is under way. */
  private async check(): Promise<void> {
    const [last, control] = [this.running, new AbortController()];
    last?.control.abort();
    const ended = (last?.ended ?? Promise.resolve()).then(() => this.run(control.signal));
    this.running = { control, ended };
  }

  private async run(signal: AbortSignal): Promise<void> {
    const file = this.program.file();
    if (!file) return byId('other-language').scrollIntoView({ block: 'nearest' });
    const { handout, game } = this.exercise;
    const task = {
      job: { check: { name: file.name, text: file.text, game } },
      handout: handout?.bytes ?? null,
      needsPython: file.language === 'python' || Boolean(handout?.needs_python),
    };
    let hasVerdict = false;
    const show = (report: Report) => {
      hasVerdict = true;
      this.show(report);
    };
    this.begin(file.text);
    try {
      if (!file.text.trim()) throw new Error('Paste a program first, or try one of the examples.');
      if (file.text.length > LARGEST_PROGRAM) throw new Error('The program is larger than 1 MiB.');
      show(await this.checker.check(task, { onProgress: showProgress, onVerdict: show }, signal));
    } catch (error) {
      const stopped = hasVerdict
        ? 'The search for the faulty line was stopped.'
        : 'The check was stopped.';
      const retry = error instanceof DownloadError ? () => this.check() : undefined;
      byId('report').append(problem(signal.aborted ? stopped : error, retry));
    }
    byId('progress').hidden = true;
    byId('result').ariaBusy = 'false';
  }

  private begin(text: string): void {
    this.checkedText = text;
    this.program.editor.mark([]);
    fill(byId('report'));
    fill(byId('announcement'));
    this.outdate();
    byId('welcome').hidden = true;
    byId('progress').hidden = false;
    byId('result').ariaBusy = 'true';
    showProgress({ stage: 'Starting', done: 0, total: 0 });
    // On a phone the result is below the editor.
    const { top } = byId('result').getBoundingClientRect();
    if (top > innerHeight / 2) byId('result').scrollIntoView();
  }

  private show(report: Report): void {
    const { editor } = this.program;
    const wereOpen = [...byId('report').querySelectorAll('details')].map((it) => it.open);
    fill(byId('report'), ...showReport(report, (line) => editor.goTo(line)));
    // The search for the line may end while the student reads the verdict.
    for (const [index, details] of byId('report').querySelectorAll('.failure details').entries()) {
      details.toggleAttribute('open', wereOpen[index] ?? false);
    }
    fill(byId('announcement'), summary(report));
    if (editor.text === this.checkedText) editor.mark(markedLines(report));
  }

  private outdate(): void {
    const isOutdated =
      this.checkedText !== undefined && this.program.editor.text !== this.checkedText;
    fill(
      byId('outdated'),
      isOutdated &&
        element('p', { className: 'warning' }, 'The program has changed since this check.'),
    );
  }
}

function markedLines(report: Report): MarkedLine[] {
  const number = report.compile_error?.match(/(?:, line |\.[cm]?js:)(\d+)/)?.[1];
  if (number) return [{ number: Number(number), marks: [], pieces: [] }];
  return report.finding?.locations.flatMap((location) => location.lines) ?? [];
}

function showProgress({ stage, done, total }: Progress): void {
  const bar = byId<HTMLProgressElement>('bar');
  if (byId('stage').textContent !== stage) byId('stage').textContent = stage;
  if (total > 0) bar.value = done / total;
  else bar.removeAttribute('value');
}
