// The part of Node.js's `fs` that reads and writes whole files in a run's folder.

import { Buffer } from 'buffer';
import type { Folder } from '../folder.ts';
import type { Run } from '../run.ts';

export class Files {
  constructor(
    private readonly run: Run,
    private readonly folder: Folder,
    private readonly giveUp: (reason: string) => never,
  ) {}

  exists(file: unknown): boolean {
    return this.folder.files.has(this.nameOf(file));
  }

  read(file: unknown): Buffer {
    return Buffer.from(this.folder.files.get(this.existing(file, 'open')) ?? '', 'latin1');
  }

  write(file: unknown, data: unknown, options: unknown, appends: boolean): void {
    if (!/^(undefined|"utf-?8"|{"encoding":"utf-?8"})$/.test(String(JSON.stringify(options)))) {
      this.giveUp('gives options when it writes a file');
    }
    if (typeof data !== 'string' && !(data instanceof Uint8Array)) {
      throw new TypeError('The "data" argument must be of type string or an instance of Buffer');
    }
    const name = this.nameOf(file);
    if (name.includes('/') && !this.exists(name)) this.giveUp('writes a file in another folder');
    // After `process.exit`, nothing has an effect.
    if (this.run.stop) return;
    const before = appends ? (this.folder.files.get(name) ?? '') : '';
    const bytes = typeof data === 'string' ? Buffer.from(data) : Buffer.from(data);
    this.folder.files.set(name, before + bytes.toString('latin1'));
    if (this.folder.size > this.folder.capacity) this.run.end('output');
  }

  remove(file: unknown): void {
    if (!this.run.stop) this.folder.files.delete(this.existing(file, 'unlink'));
  }

  private existing(file: unknown, action: string): string {
    if (this.exists(file)) return this.nameOf(file);
    const error = new Error(`ENOENT: no such file or directory, ${action} '${file}'`);
    throw Object.assign(error, { code: 'ENOENT', path: file });
  }

  private nameOf(file: unknown): string {
    if (file === undefined || file === null) {
      throw new TypeError(`The "path" argument must be of type string. Received ${file}`);
    }
    const name = String(file).replace(/^\.\//, '');
    const isFolder = [...this.folder.files.keys()].some((other) => other.startsWith(`${name}/`));
    const isPlain = typeof file === 'string' && !/(^|\/)\.{0,2}(\/|$)/.test(name) && !isFolder;
    return isPlain ? name : this.giveUp(`uses the path \`${file}\``);
  }
}
