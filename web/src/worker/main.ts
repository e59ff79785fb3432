// The worker: the engine, and beside it the programs that it runs.

import { Engine, Refusal } from '../engine.ts';
import type { CheckRequest, Files, News } from '../messages.ts';
import type { Build, Language, Question, Report, RunRequest } from '../protocol.ts';
import { keepOnlyWhatNodeHas } from './globals.ts';
import { JavaScript } from './javascript.ts';
import { Parsers } from './parsers.ts';
import { Python } from './python.ts';
import { Run } from './run.ts';
import type { Program, Runtime } from './runtime.ts';

/** Gives the engine its checks, and answers its questions. */
class CheckHost {
  private readonly programs = new Map<number, Program>();
  private lastNumber = 0;
  private engine!: Engine;
  private request!: CheckRequest;
  /** The text of the handout's checker. */
  private checker: string | undefined;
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

  async check(request: CheckRequest): Promise<void> {
    this.request = request;
    const { job, handout } = request;
    this.checker = handout && JSON.parse(new TextDecoder().decode(handout)).checker?.text;
    const report = await this.engine.callSuspending<Report>(job, handout ?? undefined);
    this.tell({ kind: 'done', report, isSpoiled: this.isSpoiled });
  }

  private answer(question: Question) {
    switch (question.ask) {
      case 'progress':
        return void this.tell({ kind: 'progress', progress: question });
      case 'verdict':
        this.request.isWatched = false;
        return void this.tell({ kind: 'verdict', report: question.result });
      case 'parse':
        return { value: this.parsers.parse(question.language, question.text) };
      case 'toolchain':
        return { value: this.runtimes[question.language]?.name };
      case 'build':
        return { value: this.build(question) };
      case 'forget':
        this.programs.get(question.program)?.forget?.();
        return void this.programs.delete(question.program);
      case 'run':
        return this.startRun(question);
      case 'outcome':
        return this.outcome();
      default:
        return undefined;
    }
  }

  private build(build: Build) {
    const built = this.runtimes[build.language]?.build(build, build.text === this.checker);
    if (!built || !('run' in built)) return built;
    this.programs.set(++this.lastNumber, built);
    return { program: this.lastNumber };
  }

  /** Gives no outcome yet if the run has to settle. */
  private startRun(request: RunRequest) {
    const program = this.programs.get(request.program);
    if (!program) throw new Error('a program was run after it was forgotten');
    const isGame = this.request.handout === null;
    const watcher = (bytes: Uint8Array) => this.tell({ kind: 'printed', bytes });
    // A brief run is likely to be ended from outside, and too quick to be worth making twice.
    const isWatched = this.request.isWatched || request.is_brief;
    this.run = new Run(request, isGame, this.engine, isWatched ? watcher : undefined);
    this.tell({ kind: 'running', run: request.name, milliseconds: request.limits.milliseconds });

    const fatal = this.request.fatalRuns.get(request.name);
    if (fatal) {
      for (const bytes of fatal.output) this.run.write(1, bytes);
      this.run.end(fatal.stop);
      return this.outcome();
    }
    const settling = program.run(this.run);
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
    const host = new CheckHost(tell, parsers, { python, javascript: new JavaScript() });
    await host.start(files.engine);
    keepOnlyWhatNodeHas();
    port.onmessage = ({ data }: MessageEvent<CheckRequest>) => host.check(data).catch(fail);
    tell({ kind: 'ready' });
  } catch (error) {
    fail(error);
  }
}

addEventListener('message', ({ data, ports }) => serve(data, ports[0] as MessagePort), {
  once: true,
});
