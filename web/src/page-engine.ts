// The engines on the page itself, for what runs no program: play, pictures and handouts.

import check from '../engine/check.wasm?download';
import play from '../engine/play.wasm?download';
import { download } from './download.ts';
import { Engine } from './engine.ts';
import type { Question } from './protocol.ts';
import { recall, remember } from './storage.ts';

const FILES = { check, play };
const started: Partial<Record<keyof typeof FILES, Promise<Engine>>> = {};

export async function pageEngine(name: keyof typeof FILES): Promise<Engine> {
  const { wasm } = await download({ wasm: FILES[name] });
  started[name] ??= Engine.start(wasm, { answer });
  return started[name];
}

function answer(question: Question) {
  const history = recall('history') ?? '';
  if (question.ask === 'history') return { value: history };
  if (question.ask === 'remember') {
    return { value: remember('history', `${history}${question.line}\n`) };
  }
  return undefined;
}
