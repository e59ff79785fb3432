// Drives the Rust core. src/web/host.rs describes the other side.

import type { Job, Question } from './protocol.ts';

type Answer = { value: unknown; bytes?: Uint8Array };
type OwnQuestion =
  | { ask: 'job' }
  | { ask: 'time' }
  | { ask: 'done'; result: unknown }
  | { ask: 'failed'; message: string };
type Call = { job: Job; bytes: Uint8Array; result?: unknown; failure?: string };

export type Host = {
  answer(question: Question): Answer | undefined;
  /** Resolves when a run that uses promises has ended. */
  settle?(): Promise<void>;
};

/** The engine has refused a job, and says why in words for the user. */
export class Refusal extends Error {}

const NO_BYTES = new Uint8Array();
const encoder = new TextEncoder();
const decoder = new TextDecoder();
// Taken now, since a program in the same worker may replace it.
const now = Date.now;

export const canSuspend = WebAssembly.Suspending !== undefined;

export class Engine {
  /** A run calls the engine while the engine waits for that run, so there can be two. */
  private readonly calls: Call[] = [];
  /** The answer that the engine is about to take. */
  private line = NO_BYTES;
  private bytes: Uint8Array = NO_BYTES;
  private exports!: { memory: WebAssembly.Memory; serve(): void };

  private constructor(private readonly host: Host) {}

  static async start(wasm: ArrayBuffer, host: Host): Promise<Engine> {
    const engine = new Engine(host);
    const { Suspending } = WebAssembly;
    const page = {
      put_question: (at: number, length: number) => engine.putQuestion(at, length),
      take_answer: (at: number) => engine.takeAnswer(at),
      settle: Suspending ? new Suspending(async () => host.settle?.()) : () => {},
    };
    const { instance } = await WebAssembly.instantiate(wasm, { page });
    engine.exports = instance.exports as Engine['exports'];
    return engine;
  }

  call<Result>(job: Job, bytes: Uint8Array = NO_BYTES): Result {
    this.calls.push({ job, bytes });
    this.exports.serve();
    return this.result();
  }

  /** For a job in which the host may have to settle. */
  async callSuspending<Result>(job: Job, bytes: Uint8Array = NO_BYTES): Promise<Result> {
    if (!canSuspend) return this.call(job, bytes);
    this.calls.push({ job, bytes });
    await WebAssembly.promising(this.exports.serve)();
    return this.result();
  }

  private result<Result>(): Result {
    const call = this.calls.pop();
    if (call?.failure !== undefined) throw new Refusal(call.failure);
    return call?.result as Result;
  }

  private putQuestion(at: number, length: number): number {
    const text = decoder.decode(new Uint8Array(this.exports.memory.buffer, at, length));
    const answer = this.answer(JSON.parse(text));
    this.line = encoder.encode(`${JSON.stringify(answer?.value ?? null)}\n`);
    this.bytes = answer?.bytes ?? NO_BYTES;
    return this.line.length + this.bytes.length;
  }

  private takeAnswer(at: number): void {
    const memory = new Uint8Array(this.exports.memory.buffer, at);
    memory.set(this.line);
    memory.set(this.bytes, this.line.length);
  }

  private answer(question: Question | OwnQuestion): Answer | undefined {
    const call = this.calls.at(-1) as Call;
    switch (question.ask) {
      case 'job':
        return { value: call.job, bytes: call.bytes };
      case 'time':
        return { value: now() };
      case 'done':
        call.result = question.result;
        return undefined;
      case 'failed':
        call.failure = question.message;
        return undefined;
      default:
        return this.host.answer(question);
    }
  }
}
