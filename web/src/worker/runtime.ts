// What the worker needs of a language.

import type { Build, Rejection } from '../protocol.ts';
import type { Run } from './run.ts';

export type Program = {
  /** Ends the run, at once or when the promise resolves. */
  run(run: Run): Promise<void> | undefined;
  forget?(): void;
};

export type Runtime = {
  /** For the report's heading. */
  name: string;
  /** `isTeachers` is true for a handout's checker. */
  build(
    build: Build,
    isTeachers: boolean,
  ): Program | { rejected: Rejection } | { unsupported: string };
};
