// A worker in a sandboxed frame, and the files that it is started with.

import engine from '../../engine/check.wasm?download';
import glue from '../../node_modules/pyodide/pyodide.asm.mjs?download';
import wasm from '../../node_modules/pyodide/pyodide.asm.wasm?download';
import loader from '../../node_modules/pyodide/pyodide.mjs?download';
import lock from '../../node_modules/pyodide/pyodide-lock.json?download';
import library from '../../node_modules/pyodide/python_stdlib.zip?download';
import javascript from '../../node_modules/tree-sitter-javascript/tree-sitter-javascript.wasm?download';
import python from '../../node_modules/tree-sitter-python/tree-sitter-python.wasm?download';
import parser from '../../node_modules/web-tree-sitter/web-tree-sitter.wasm?download';
import { element } from '../dom.ts';
import { download } from '../download.ts';
import type { CheckRequest, Files, News } from '../messages.ts';
import workerUrl from '../worker/main.ts?worker&url';

export type Parts = { script: ArrayBuffer; files: Files };

const LONGEST_PULSE_MILLISECONDS = 1500;

/** `onProgress` hears only of Python, which is large. */
export async function fetchParts(
  needsPython: boolean,
  onProgress?: (share: number) => void,
): Promise<Parts> {
  // The size of the worker's script is not known until it is bundled.
  const script = { url: workerUrl, size: 1 };
  const [common, forPython] = await Promise.all([
    download({ script, engine, parser, javascript }),
    needsPython ? download({ python, loader, glue, wasm, library, lock }, onProgress) : null,
  ]);
  const grammars = {
    javascript: common.javascript,
    ...(forPython && { python: forPython.python }),
  };
  return {
    script: common.script,
    files: { engine: common.engine, parser: common.parser, grammars, python: forPython },
  };
}

export class Sandbox {
  readonly hasPython: boolean;
  isReady = false;
  onNews: (news: News) => void = () => {};
  private readonly frame = element('iframe', {
    src: 'sandbox.html',
    hidden: true,
    title: 'Sandbox',
  });
  private readonly worker = new MessageChannel();
  private readonly pulse = new MessageChannel();

  constructor(parts: Parts) {
    this.hasPython = parts.files.python !== null;
    this.worker.port1.onmessage = ({ data }) => {
      this.isReady ||= data.kind === 'ready';
      this.onNews(data);
    };
    const ports = [this.worker.port2, this.pulse.port2];
    const hand = () => this.frame.contentWindow?.postMessage(parts, '*', ports);
    this.frame.addEventListener('load', hand, { once: true });
    this.frame.sandbox.add('allow-scripts');
    document.body.append(this.frame);
  }

  send(request: CheckRequest): void {
    this.worker.port1.postMessage(request);
  }

  /** The frame outlives a worker that hangs, but not one that has used up all memory. */
  isAlive(): Promise<boolean> {
    return new Promise((resolve) => {
      this.pulse.port1.onmessage = () => resolve(true);
      this.pulse.port1.postMessage(null);
      setTimeout(() => resolve(false), LONGEST_PULSE_MILLISECONDS);
    });
  }

  close(): void {
    this.worker.port1.close();
    this.frame.remove();
  }
}
