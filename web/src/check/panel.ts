// The check: joins a program, an exercise and the result.

import { byId, fill, problem } from '../dom.ts';
import { ConnectionError } from '../download.ts';
import type { Progress, Report } from '../protocol.ts';
import { ExercisePane } from './exercise.ts';
import { readProgram } from './files.ts';
import { isBesideHandout, isHandoutName } from './handout.ts';
import { PastedPane } from './pasted.ts';
import { ProgramPane } from './program.ts';
import { ResultPane } from './result.ts';
import { Supervisor } from './supervisor.ts';

export class CheckPanel {
  private readonly supervisor = new Supervisor();
  private readonly exercise = new ExercisePane(() => this.reset());
  private readonly pasted = new PastedPane(() => this.reset());
  private readonly program = new ProgramPane(this.exercise, {
    onCheck: () => this.check(),
    onEdit: () => this.result.warnIfOutdated(),
    onReplace: () => this.reset(),
    onExample: () => this.checkExample(),
  });
  private readonly result: ResultPane = new ResultPane(this.program.editor, () => this.check(true));
  /** Resolves once the visit's first handout, if there is one, is open or has failed to. */
  private started = Promise.resolve();
  private lastCheck = { control: new AbortController(), ended: Promise.resolve() };

  constructor() {
    byId('run').onclick = () => this.check();
    byId('stop').onclick = () => {
      this.lastCheck.control.abort();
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
    this.start();
  }

  private start(): void {
    const run = byId<HTMLButtonElement>('run');
    const retry = () => this.start();
    fill(byId('file-problem'));
    run.disabled = true;
    this.started = this.exercise
      .start()
      .catch((error) => fill(byId('file-problem'), problem(error, retry)))
      .finally(() => {
        run.disabled = false;
      });
  }

  private async openFiles(chosen: File[]): Promise<void> {
    await this.started;
    const isUnzipped = chosen.some(({ name }) => name === 'handout.json');
    const files = chosen.filter(({ name }) => !(isUnzipped && isBesideHandout(name)));
    fill(byId('file-problem'));
    try {
      if (files.filter((file) => !isHandoutName(file.name)).length > 1) {
        throw new Error('The page takes a program in one file. The command line takes several.');
      }
      for (const file of files) {
        if (isHandoutName(file.name)) await this.exercise.open(file);
        else this.program.open(file.name, await readProgram(file));
      }
    } catch (error) {
      fill(byId('file-problem'), problem(error));
    }
  }

  /** What the page has said so far is about another exercise or program. */
  private reset(): void {
    fill(byId('file-problem'));
    this.interrupt(() => this.result.clear());
  }

  private async checkExample(): Promise<void> {
    await this.started;
    this.exercise.choose('');
    await this.check();
  }

  /** With `traces`, the report has every step of each failure. */
  private async check(traces = false): Promise<void> {
    await this.started;
    this.interrupt((signal) => this.runCheck(traces, signal));
  }

  /** Stops a check that is under way, and does `next` once that has ended. */
  private interrupt(next: (signal: AbortSignal) => void | Promise<void>): void {
    this.lastCheck.control.abort();
    const control = new AbortController();
    const ended = this.lastCheck.ended.then(() => next(control.signal));
    this.lastCheck = { control, ended };
  }

  private async runCheck(traces: boolean, signal: AbortSignal): Promise<void> {
    const { handout, game, isPasted } = this.exercise;
    let whenStopped = 'The check was stopped.';
    const listener = {
      onProgress: (progress: Progress) => this.result.showProgress(progress),
      onVerdict: (report: Report) => {
        whenStopped = 'The search for the faulty line was stopped.';
        this.result.showReport(report);
      },
    };
    this.result.begin();
    try {
      const file = this.program.file();
      const pasted = isPasted ? this.pasted.read(file.language) : null;
      const otherNeedsPython = handout?.needs_interpreter || pasted?.right?.name.endsWith('.py');
      const task = {
        job: { check: { name: file.name, text: file.text, game, pasted, traces } },
        handout: handout?.json ?? null,
        needsPython: file.language === 'python' || Boolean(otherNeedsPython),
      };
      this.result.showReport(await this.supervisor.check(task, listener, signal));
    } catch (error) {
      const retry = error instanceof ConnectionError ? () => this.check(traces) : undefined;
      this.result.showProblem(signal.aborted ? whenStopped : error, retry);
    }
    this.result.end();
  }
}
