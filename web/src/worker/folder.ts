// The working folder of a run that has arguments or files.

import { Buffer } from 'buffer';

export class Folder {
  /** By their paths in it. In each text, a character is one byte. */
  readonly files = new Map<string, string>();
  /** How many bytes it may hold. */
  readonly capacity: number;

  constructor(given: Record<string, string>, outputLimit: number) {
    for (const [name, text] of Object.entries(given)) {
      this.files.set(name, Buffer.from(text).toString('latin1'));
    }
    this.capacity = this.size + outputLimit;
  }

  get size(): number {
    return [...this.files.values()].reduce((sum, text) => sum + text.length, 0);
  }

  contents(): Record<string, string> {
    return Object.fromEntries(this.files);
  }
}
