// The command line, to hold the page against. TURNWISE names it, if it is not Cargo's debug build.

import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { REPOSITORY } from './site.ts';

const TURNWISE = process.env.TURNWISE ?? join(REPOSITORY, 'target/debug/turnwise');

export const folder = mkdtempSync(join(tmpdir(), 'turnwise-web-'));
export const home = join(folder, 'home');
process.on('exit', () => rmSync(folder, { recursive: true }));

export function turnwise(...words: string[]): string {
  const env = { ...process.env, TURNWISE_HOME: home };
  const run = spawnSync(TURNWISE, words, { cwd: folder, env, encoding: 'utf8' });
  if (run.status !== 0 && run.status !== 1) throw run.error ?? new Error(run.stderr);
  return run.stdout;
}

export function checkOnCommandLine(name: string, text: string, ...flags: string[]) {
  writeFileSync(join(folder, name), text);
  return JSON.parse(turnwise('check', name, '--json', ...flags));
}
