// What the engine asks and answers. src/web/ in the Rust package has the same types.

export type Language = 'python' | 'javascript';
export type Size = { columns: number; rows: number };

export type Pasted = {
  examples: { name: string; input: string; output: string | null }[];
  right: { name: string; text: string } | null;
};
export type CheckJob = {
  check: {
    name: string;
    text: string;
    game: string | null;
    pasted: Pasted | null;
    traces: boolean;
  };
};
export type Job =
  | CheckJob
  | 'open_handout'
  | { exchange: { wants_input: boolean } }
  | { play: { event: PlayEvent; milliseconds: number; size: Size } }
  | { stats: { columns: number; utc_offset: number } }
  | { step: { game: string; input: string; steps: number; size: Size } };

export type Progress = { stage: string; done: number; total: number };
export type Limits = {
  milliseconds: number;
  memory: number;
  output: number;
  stderr: number;
  kept_stderr: number;
};
export type Build = {
  language: Language;
  text: string;
  guarded: string | null;
  own: string | null;
  packages: string[];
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
  /** Only in an exercise that has arguments or files. */
  setup: { arguments: string[]; files: Record<string, string> } | null;
  dialogue: { replies: string[]; expected: string[] } | null;
  is_brief: boolean;
  /** A run that is still printing when its time is up, with more bytes than this, is a flood. */
  flood: number;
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
  needs_interpreter: boolean;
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
  played: number;
  next_frame: number | null;
};

// src/report/view/block.rs explains the blocks.
export type Tone = 'neutral' | 'good' | 'bad' | 'caution';
export type Span = {
  markup: 'plain' | 'strong' | 'code' | 'faint' | 'aside' | 'good' | 'bad' | 'marked';
  text: string;
};
export type InputLine = { text: Span[]; note: Span | null };
export type Row = {
  label: string;
  tone: Tone;
  is_verbatim: boolean;
  text: Span[];
  aside: Span | null;
};
export type TableRow = { line: number | null; cells: Span[][]; is_highlighted: boolean };
export type Game = { title: string; game: string; input: string; first_shown: number };
export type Block =
  | { kind: 'caption' | 'heading'; text: Span }
  | { kind: 'verdict'; tone: Tone; sign: string; title: string; rest: string }
  | { kind: 'prose'; paragraphs: Span[][] }
  | { kind: 'warning'; text: Span[] }
  | { kind: 'input'; label: string; lines: InputLine[] }
  | { kind: 'rows'; rows: Row[] }
  | { kind: 'preformatted'; title: string | null; lines: Span[] }
  | { kind: 'source'; lines: { number: number; text: Span[] }[]; message: Span[] | null }
  | { kind: 'table'; headings: Span[]; rows: TableRow[] }
  | { kind: 'section'; role: 'failure' | 'localisation' | 'columns'; blocks: Block[] }
  | { kind: 'fold'; title: Span; is_open: boolean; blocks: Block[] }
  | ({ kind: 'stepper'; captions: Block[][] } & Game);

export type FaultyLine = { number: number; marks: [from: number, to: number][] };
export type Report = {
  blocks: Block[];
  summary: string;
  faulty_lines: FaultyLine[];
  has_more_steps: boolean;
  json: string;
};
