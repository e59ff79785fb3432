// The worker: the engine, and beside it the programs that it runs.

import { Engine, Refusal } from '../engine.ts';
import type { Files, News, Request } from '../messages.ts';
import type { Language, Question, Report, RunRequest } from '../protocol.ts';
import { keepOnlyWhatNodeHas } from './globals.ts';
import { JavaScript } from './javascript.ts';
import { Parsers } from './parsers.ts';
import { Python } from './python.ts';
import { Run } from './run.ts';
import type { Program, Runtime } from './runtime.ts';

/** An allowance for Python, which is slower here. The games need none, but an exercise may. */
const PYTHON_SLOWDOWN = 3;

class Checker {
  private readonly programs = new Map<number, { program: Program; slowdown: number }>();
  private count = 0;
  private engine!: Engine;
  private request!: Request;
  private run!: Run;
  private settling: Promise<void> = Promise.resolve();
  private isSpoiled = false;

  constructor(
    private readonly tell: (news: News) => void,
    private readonly parsers: Parsers,
    private readonly runtimes: Partial<Record<Language, Runtime>>,
  ) {}

  async start(wasm: ArrayBuffer): Promise<void> {
    const answer = (question: Question) => this.answer(question);
    this.engine = await Engine.start(wasm, { answer, settle: () => this.settling });
  }

  async check(request: Request): Promise<void> {
    this.request = request;
    const report = await this.engine.doSuspending<Report>(
      request.job,
      request.handout ?? undefined,
    );
    this.tell({ kind: 'done', report, isSpoiled: this.isSpoiled });
  }

  private answer(question: Question) {
    switch (question.ask) {
      case 'progress':
        return void this.tell({ kind: 'progress', progress: question });
      case 'verdict':
        return void this.tell({ kind: 'verdict', report: question.result });
      case 'parse':
        return { value: this.parsers.parse(question.language, question.text) };
      case 'toolchain':
        return { value: this.runtimes[question.language]?.name };
      case 'build': {
        const program = this.runtimes[question.language]?.build(question);
        if (!program || !('run' in program)) return { value: program };
        const isSlow = question.language === 'python' && this.request.handout !== null;
        const slowdown = isSlow ? PYTHON_SLOWDOWN : 1;
        this.programs.set(++this.count, { program, slowdown });
        return { value: { program: this.count } };
      }
      case 'forget':
        this.programs.get(question.program)?.program.forget?.();
        return void this.programs.delete(question.program);
      case 'run':
        return this.startRun(question);
      case 'outcome':
        return this.outcome();
      default:
        return undefined;
    }
  }

  /** Gives no outcome yet if the run has to settle. */
  private startRun(request: RunRequest) {
    const built = this.programs.get(request.program);
    if (!built) throw new Error('a program was run after it was forgotten');
    const milliseconds = request.limits.milliseconds * built.slowdown;
    this.run = new Run(request, milliseconds, this.request.handout === null, this.engine);

    const fatal = this.request.fatalRuns.get(request.name);
    this.tell({ kind: 'running', run: request.name, milliseconds });
    if (fatal) this.run.end(fatal);
    const settling = fatal ? undefined : built.program.run(this.run);
    if (!settling) return this.outcome();
    this.settling = settling;
    return undefined;
  }

  private outcome() {
    this.tell({ kind: 'ran' });
    this.isSpoiled ||= this.run.hasSpoiledRuntime;
    return this.run.outcome();
  }
}

async function serve(files: Files, port: MessagePort): Promise<void> {
  const tell = (news: News) => port.postMessage(news);
  const fail = (error: unknown) => {
    const message = error instanceof Refusal ? error.message : `Turnwise itself failed: ${error}`;
    tell({ kind: 'failed', message });
  };
  try {
    const [parsers, python] = await Promise.all([
      Parsers.load(files),
      files.python ? Python.load(files.python) : undefined,
    ]);
    const checker = new Checker(tell, parsers, { python, javascript: new JavaScript() });
    await checker.start(files.engine);
    keepOnlyWhatNodeHas();
    port.onmessage = ({ data }: MessageEvent<Request>) => checker.check(data).catch(fail);
    tell({ kind: 'ready' });
  } catch (error) {
    fail(error);
  }
}

addEventListener('message', ({ data, ports }) => serve(data, ports[0] as MessagePort), {
  once: true,
});
