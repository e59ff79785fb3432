// What the engine asks and answers. src/web/ in the Rust package has the same types.

export type Language = 'python' | 'javascript';
export type Size = { columns: number; rows: number };

export type CheckJob = { check: { name: string; text: string; game: string | null } };
export type Job =
  | CheckJob
  | 'open_handout'
  | { exchange: { wants_input: boolean } }
  | { play: { event: PlayEvent; milliseconds: number; size: Size } }
  | { step: { game: string; input: string; steps: number; size: Size } };

export type Progress = { stage: string; done: number; total: number };
export type Limits = { milliseconds: number; memory: number; output: number };
export type Build = {
  language: Language;
  text: string;
  guarded: string | null;
  is_async: boolean;
  is_module: boolean;
};
/** The compiler’s message, and the line that it is about. */
export type Rejection = { message: string; line?: number };
export type RunRequest = {
  program: number;
  /** The same for the same program and input, in any worker. */
  name: string;
  opening: string;
  is_dialogue: boolean;
  limits: Limits;
};

/** Those that depend on where the engine runs. engine.ts answers the rest. */
export type Question =
  | ({ ask: 'progress' } & Progress)
  | { ask: 'verdict'; result: Report }
  | { ask: 'parse'; language: Language; text: string }
  | { ask: 'toolchain'; language: Language }
  | ({ ask: 'build' } & Build)
  | { ask: 'forget'; program: number }
  | ({ ask: 'run' } & RunRequest)
  | { ask: 'outcome' }
  | { ask: 'history' }
  | { ask: 'remember'; line: string };

/** `unsupported` completes "it …". */
export type Stop =
  { exited: number } | 'time' | 'memory' | 'output' | 'heard_enough' | { unsupported: string };

export type Exchange = { input: string; input_ended: boolean; heard_enough: boolean };
export type HandoutSummary = {
  name: string;
  statement: string;
  example: { input: string; output: string } | null;
  needs_python: boolean;
};

export type Key = { Char: string } | string;
export type PlayEvent =
  | { key: Key }
  | { click: { column: number; row: number } }
  | { paste: string }
  | 'escape'
  | 'redraw';
export type Piece = { text: string; style: string };
export type Frame = Piece[][];
export type Shown = {
  frame: Frame;
  keys: [name: string, action: string][];
  is_menu: boolean;
  next_frame: number | null;
};

export type MarkedText = [text: string, isMarked: boolean][];
export type Story = {
  game: string;
  input: string;
  steps: { label: string; input: string; rule: string; printed: string }[];
  wrong_step: number | null;
};
export type Failure = {
  title: string;
  lead: string;
  input: string;
  wrong_line: [index: number, note: string] | null;
  rows: { label: string; tone: 'plain' | 'good' | 'bad' | 'aside'; pieces: MarkedText }[];
  mistakes: string[];
  notes: string[];
  hints: string[];
  expected: string;
  actual: string;
  story: Story | null;
};
export type MarkedLine = {
  number: number;
  marks: [from: number, to: number][];
  pieces: MarkedText;
};
export type Finding = {
  title: string | null;
  locations: { lines: MarkedLine[]; message: string }[];
  note: string | null;
  change: string | null;
};
export type Report = {
  heading: string;
  is_accepted: boolean;
  title: string | null;
  compile_error: string | null;
  compile_error_line: number | null;
  failures: Failure[];
  finding: Finding | null;
  notes: string[];
  warnings: string[];
  minor_warnings: string[];
  json: string;
};
