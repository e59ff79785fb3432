// As much of Node.js's `EventEmitter` as input needs.

export type Listener = (...values: never[]) => void;

export class Emitter {
  private listening: { event: string; listener: Listener; isOnce: boolean }[] = [];

  on(event: string, listener: Listener, isOnce = false): this {
    if (typeof listener !== 'function') throw new TypeError('A listener must be a function');
    this.listening = [...this.listening, { event, listener, isOnce }];
    return this;
  }

  addListener(event: string, listener: Listener): this {
    return this.on(event, listener);
  }

  once(event: string, listener: Listener): this {
    return this.on(event, listener, true);
  }

  off(event: string, listener: Listener): this {
    const last = this.listening.findLast((it) => it.event === event && it.listener === listener);
    this.listening = this.listening.filter((it) => it !== last);
    return this;
  }

  removeListener(event: string, listener: Listener): this {
    return this.off(event, listener);
  }

  removeAllListeners(event?: string): this {
    this.listening = this.listening.filter((it) => event !== undefined && it.event !== event);
    return this;
  }

  hasListener(event: string): boolean {
    return this.listening.some((it) => it.event === event);
  }

  emit(event: string, ...values: unknown[]): void {
    for (const { listener, isOnce } of this.listening.filter((it) => it.event === event)) {
      if (isOnce) this.off(event, listener);
      Reflect.apply(listener, this, values);
    }
  }

  /** The values of each `event` from now on, for `for await`, until `last` comes. */
  iterate(event: string, last: string): AsyncIterableIterator<unknown> {
    const unread: IteratorResult<unknown>[] = [];
    const readers: ((result: IteratorResult<unknown>) => void)[] = [];
    const end = { done: true, value: undefined } as const;
    let hasEnded = false;
    this.on(event, (value: unknown) => {
      if (hasEnded) return;
      const reader = readers.shift();
      if (reader) reader({ done: false, value });
      else unread.push({ done: false, value });
    });
    this.once(last, () => {
      hasEnded = true;
      for (const reader of readers.splice(0)) reader(end);
    });
    return {
      next: async () => unread.shift() ?? (hasEnded ? end : new Promise((it) => readers.push(it))),
      [Symbol.asyncIterator]() {
        return this;
      },
    };
  }
}
