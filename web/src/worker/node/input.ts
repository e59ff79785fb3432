// Standard input, as a file to read and as the stream `process.stdin`.

import { Buffer } from 'buffer';
import { Emitter, type Listener } from './emitter.ts';

/** The most that one read of a pipe gives. */
const LARGEST_CHUNK = 64 << 10;

export class Input extends Emitter {
  /** Whether the program has begun to use it as a stream. */
  isStream = false;
  private unread: Buffer;
  private state: 'fresh' | 'flowing' | 'paused' | 'ended' = 'fresh';
  private decoder: TextDecoder | undefined;

  constructor(
    opening: string,
    private readonly more: () => string,
  ) {
    super();
    this.unread = Buffer.from(opening);
  }

  /** Gives nothing at the end of the input. */
  read(most: number): Buffer {
    if (this.unread.length === 0) this.unread = Buffer.from(this.more());
    const bytes = this.unread.slice(0, Math.min(most, this.unread.length));
    this.unread = this.unread.slice(bytes.length);
    return bytes;
  }

  readAll(): Buffer {
    const parts = [];
    for (let part = this.read(Infinity); part.length > 0; part = this.read(Infinity))
      parts.push(part);
    return Buffer.concat(parts);
  }

  flow(isFlowing: boolean): void {
    this.isStream = true;
    if (this.state !== 'ended') this.state = isFlowing ? 'flowing' : 'paused';
  }

  /** What the event loop does next for it. Nothing, if it keeps the program alive no longer. */
  nextEvent(): (() => void) | undefined {
    if (this.state !== 'flowing') return undefined;
    return () => {
      const bytes = this.read(LARGEST_CHUNK);
      if (bytes.length > 0)
        return this.emit('data', this.decoder?.decode(bytes, { stream: true }) ?? bytes);
      this.state = 'ended';
      this.emit('end');
      this.emit('close');
    };
  }

  /** The members of `process.stdin`. */
  asStream(giveUp: (reason: string) => never) {
    const listen = (isOnce: boolean) => (event: string, listener: Listener) => {
      if (!['data', 'end', 'close', 'error'].includes(event))
        giveUp(`listens for its input’s \`${event}\``);
      this.on(event, listener, isOnce);
      if (event === 'data' && this.state === 'fresh') this.flow(true);
    };
    /** Each method of a stream returns the stream. */
    const chained = <Values extends unknown[]>(method: (...values: Values) => unknown) =>
      function <This>(this: This, ...values: Values): This {
        method(...values);
        return this;
      };
    const off = chained((event: string, listener: Listener) => this.off(event, listener));
    return {
      fd: 0,
      isTTY: undefined,
      on: chained(listen(false)),
      addListener: chained(listen(false)),
      once: chained(listen(true)),
      off,
      removeListener: off,
      resume: chained(() => this.flow(true)),
      pause: chained(() => this.flow(false)),
      destroy: chained(() => {
        this.state = 'ended';
      }),
      setEncoding: chained((encoding = 'utf8') => {
        if (!/^(utf-?8|ascii)$/i.test(String(encoding))) giveUp(`reads its input as ${encoding}`);
        this.decoder = new TextDecoder();
      }),
      [Symbol.asyncIterator]: () => {
        this.flow(true);
        return this.iterate('data', 'end');
      },
    };
  }
}
