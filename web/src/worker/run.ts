// One run of a program in either language: its input, its output and its limits.

import { Buffer } from 'buffer';
import type { Engine } from '../engine.ts';
import type { Exchange, RunRequest, Stop } from '../protocol.ts';
import { Folder } from './folder.ts';

/** In a dialogue, the engine hears of the output after so many bytes, and so can stop a flood. */
const MOST_UNHEARD = 4096;
/** A watcher hears of no more output than this. */
const MOST_WATCHED = 64 << 10;
const STILL_PRINTING_MILLISECONDS = 500;
/** No program for a game of so few lines has a reason to fill even a browser's stack. */
const FEW_LINES = 400;

const now = performance.now.bind(performance);

export class Run {
  /** Set once it has ended. Whatever the program does after that has no effect. */
  stop: Stop | undefined;
  /** Whether later runs can no longer be trusted to start clean. */
  hasSpoiledRuntime = false;
  readonly opening: string;
  readonly memoryLimit: number;
  /** Both are set only in an exercise that has arguments or files. */
  readonly arguments: string[] | undefined;
  readonly folder: Folder | undefined;

  private readonly deadline: number;
  /** Output that the engine has not had yet. */
  private unheard: Uint8Array[] = [];
  private unheardLength = 0;
  /** Input that the engine has released, and the program has not read. */
  private unread = '';
  private replies = 0;
  /** How much of `unheard` has had its replies without the engine. Unset once it has been asked. */
  private answered: { pieces: number; input: number } | undefined = { pieces: 0, input: 0 };
  private inputEnded: boolean;
  private stderr = '';
  private printed = { 1: 0, 2: 0 };
  private lastWrite = 0;

  constructor(
    private readonly request: RunRequest,
    private readonly isGame: boolean,
    private readonly engine: Engine,
    /** Hears of output at once, in case this worker has to be ended. */
    readonly watcher?: (bytes: Uint8Array) => void,
  ) {
    this.opening = request.opening;
    this.arguments = request.setup?.arguments;
    this.folder = request.setup
      ? new Folder(request.setup.files, request.limits.output)
      : undefined;
    this.memoryLimit = request.limits.memory;
    this.inputEnded = !request.dialogue;
    this.deadline = now() + request.limits.milliseconds;
  }

  /** Whether more input waits for the program's output. */
  get isDialogue(): boolean {
    return this.request.dialogue !== null;
  }

  /** Whether a stack that overflows here may be deep enough on a judge. */
  get mayNeedDeepStack(): boolean {
    return !this.isGame || this.opening.split('\n').length + this.replies > FEW_LINES;
  }

  end(stop: Stop): void {
    this.stop ??= stop;
  }

  giveUp(reason: string): void {
    this.end({ unsupported: reason });
    this.hasSpoiledRuntime = true;
  }

  /** For a timer that fires so long after the start. A judge allows some time for waiting. */
  wait(milliseconds: number): void {
    if (milliseconds > 2 * this.request.limits.milliseconds + 1000) this.end('time');
  }

  /** Ends it if its time is up, and says whether it is. */
  endIfLate(): boolean {
    if (now() < this.deadline) return false;
    const isStillPrinting = now() - this.lastWrite < STILL_PRINTING_MILLISECONDS;
    const isFlood = isStillPrinting && this.printed[1] + this.printed[2] > this.request.flood;
    this.end(isFlood ? 'output' : 'time');
    return true;
  }

  write(descriptor: 1 | 2, bytes: Uint8Array): void {
    // Python holds some output back, and hands it over after its time is up.
    if (this.stop && this.stop !== 'time') return;
    const { output, stderr, kept_stderr } = this.request.limits;
    this.printed[descriptor] += bytes.length;
    if (this.printed[descriptor] > this.request.flood) this.lastWrite = now();
    if (descriptor === 2) {
      this.stderr += Buffer.from(bytes).toString();
      if (this.stderr.length > 2 * kept_stderr) this.stderr = this.stderr.slice(-kept_stderr);
    } else {
      if (this.printed[1] - bytes.length < MOST_WATCHED) this.watcher?.(bytes);
      this.unheard.push(bytes);
      this.unheardLength += bytes.length;
      if (!this.inputEnded && this.unheardLength > MOST_UNHEARD) this.exchange(false);
    }
    if (this.printed[1] > output || this.printed[2] > stderr) {
      this.end('output');
    }
  }

  /** What follows the opening. It is empty at the end of the input, and once the run has ended. */
  moreInput(): string {
    const isWaiting = () => !this.stop && !this.inputEnded && !this.unread;
    if (isWaiting()) this.answerPlainly();
    // The engine must hear of the replies so far before it can tell whether the program has stalled.
    if (isWaiting() && this.answered?.input) this.exchange(false);
    if (isWaiting()) this.exchange(true);
    const input = this.stop ? '' : this.unread;
    this.unread = '';
    return input;
  }

  outcome(): { value: unknown; bytes: Uint8Array } {
    const files = this.folder?.contents() ?? {};
    return { value: { stop: this.stop, stderr: this.stderr, files }, bytes: this.takeUnheard() };
  }

  /** A call of the engine takes longer than a turn. For exactly the expected line, its reply is known. */
  private answerPlainly(): void {
    const { dialogue } = this.request;
    const reply = dialogue?.replies[this.replies];
    if (!dialogue || !this.answered || reply === undefined) return;
    let printed = '';
    for (const piece of this.unheard.slice(this.answered.pieces))
      printed += String.fromCharCode(...piece);
    if (printed !== `${dialogue.expected[this.replies]}\n`) return;
    this.answered = { pieces: this.unheard.length, input: this.answered.input + reply.length };
    this.unread = reply;
    this.replies++;
  }

  private exchange(wants_input: boolean): void {
    const answer = this.engine.call<Exchange>({ exchange: { wants_input } }, this.takeUnheard());
    const input = answer.input.slice(this.answered?.input ?? 0);
    this.answered = undefined;
    this.unread += input;
    this.replies += input.split('\n').length - 1;
    this.inputEnded = answer.input_ended;
    if (answer.heard_enough) this.end('heard_enough');
  }

  private takeUnheard(): Uint8Array {
    const bytes = new Uint8Array(this.unheardLength);
    let at = 0;
    for (const piece of this.unheard) {
      bytes.set(piece, at);
      at += piece.length;
    }
    this.unheard = [];
    this.unheardLength = 0;
    return bytes;
  }
}
