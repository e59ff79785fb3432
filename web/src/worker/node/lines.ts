// What `readline.createInterface` gives for a pipe.

import { Emitter } from './emitter.ts';
import type { Input } from './input.ts';

export class Lines extends Emitter {
  closed = false;
  private rest = '';
  private isPaused = false;
  /** Takes the next line, in place of the listeners. */
  private asker: ((line: string) => void) | null = null;
  private iterator: AsyncIterableIterator<unknown> | null = null;

  constructor(
    private readonly source: Input,
    private readonly sink: { write(text: string): unknown } | undefined,
    private promptText: string,
    private readonly hasPromises: boolean,
  ) {
    super();
    const decoder = new TextDecoder();
    const onData = (chunk: Uint8Array | string) =>
      this.split(typeof chunk === 'string' ? chunk : decoder.decode(chunk, { stream: true }));
    const onEnd = () => {
      if (this.rest) this.emit('line', this.rest);
      this.close();
    };
    source.on('data', onData).on('end', onEnd);
    source.flow(true);
    this.once('close', () => source.off('data', onData).off('end', onEnd));
  }

  question(query: string, callback: (line: string) => void): Promise<string> | undefined {
    if (this.hasPromises) return new Promise((resolve) => this.ask(query, resolve));
    return void this.ask(query, callback);
  }

  setPrompt(text: string): void {
    this.promptText = text;
  }

  prompt(): void {
    this.resume();
    this.sink?.write(this.promptText);
  }

  pause(): this {
    if (this.isPaused) return this;
    this.isPaused = true;
    this.source.flow(false);
    this.emit('pause');
    return this;
  }

  resume(): this {
    if (!this.isPaused) return this;
    this.isPaused = false;
    this.source.flow(true);
    this.emit('resume');
    return this;
  }

  close(): void {
    if (this.closed) return;
    this.pause();
    this.closed = true;
    this.emit('close');
  }

  [Symbol.asyncIterator](): AsyncIterableIterator<unknown> {
    this.iterator ??= this.iterate('line', 'close');
    return this.iterator;
  }

  private ask(query: string, asker: (line: string) => void): void {
    if (this.closed) throw new Error('readline was closed');
    this.asker ??= asker;
    this.resume();
    this.sink?.write(query);
  }

  /** As in Node.js, all lines of a chunk are given out at once, whoever is ready for them. */
  private split(text: string): void {
    const lines = (this.rest + text).split(/\r?\n/);
    this.rest = lines.pop() ?? '';
    for (const line of lines) {
      const { asker } = this;
      this.asker = null;
      if (asker) asker(line);
      else this.emit('line', line);
    }
  }
}
