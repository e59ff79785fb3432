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
  /** For a listener to `readable`, which takes each chunk with `read`. */
  private offered: Buffer | string | null = null;

  constructor(
    opening: string,
    private readonly more: () => string,
    private readonly giveUp: (reason: string) => never,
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
    for (let part = this.read(Infinity); part.length > 0; part = this.read(Infinity)) {
      parts.push(part);
    }
    return Buffer.concat(parts);
  }

  decodeAs(encoding: unknown): void {
    if (!/^(utf-?8|ascii)$/i.test(String(encoding))) this.giveUp(`reads its input as ${encoding}`);
    this.decoder = new TextDecoder();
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
      const chunk = this.decoder?.decode(bytes, { stream: true }) ?? bytes;
      this.offered = bytes.length > 0 ? chunk : null;
      const isPulled = this.hasListener('readable');
      this.emit('readable');
      // Node.js would keep it, and might never tell of more.
      if (isPulled && this.offered !== null) this.giveUp('leaves readable input unread');
      this.offered = null;
      if (bytes.length > 0) return this.emit('data', chunk);
      this.state = 'ended';
      this.emit('end');
      this.emit('close');
    };
  }

  /** The members of `process.stdin`. */
  asStream() {
    const listen = (isOnce: boolean) => (event: string, listener: Listener) => {
      if (!['data', 'readable', 'end', 'close', 'error'].includes(event)) {
        this.giveUp(`listens for its input’s \`${event}\``);
      }
      this.on(event, listener, isOnce);
      if (['data', 'readable'].includes(event) && this.state === 'fresh') this.flow(true);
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
      setEncoding: chained((encoding: unknown = 'utf8') => this.decodeAs(encoding)),
      read: (size?: number) => {
        if (size !== undefined) this.giveUp('gives a size to `process.stdin.read`');
        const chunk = this.offered;
        this.offered = null;
        return chunk;
      },
      [Symbol.asyncIterator]: () => {
        this.flow(true);
        return this.iterate('data', 'end');
      },
    };
  }
}
