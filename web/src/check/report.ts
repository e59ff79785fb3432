// Shows a report. Its words all come from the engine.

import { button, type Child, element, prose } from '../dom.ts';
import type { Failure, Finding, Pieces, Report } from '../protocol.ts';
import { stepper } from './stepper.ts';

export function showReport(report: Report, goTo: (line: number) => void): Child[] {
  const [first, ...others] = report.failures.map(showFailure);
  const minor = report.minor_warnings;
  return [
    element('p', { className: 'heading' }, report.heading),
    report.title && verdict(report.title, report.is_accepted),
    report.compile_error && code(report.compile_error),
    first,
    ...others,
    report.finding && showFinding(report.finding, goTo),
    ...report.notes.map((note) => sentence(note)),
    ...report.warnings.map((warning) => sentence(warning, 'warning')),
    minor.length > 0 &&
      folded('Cases that the exercise leaves open', ...minor.map((it) => sentence(it))),
    folded('This report as JSON', element('pre', { id: 'json' }, report.json)),
  ];
}

/** For a screen reader, which should hear the result without having to look for it. */
export function summary(report: Report): string {
  const [failure] = report.failures;
  const mistakes = failure?.mistakes.map((mistake) => `Likely mistake: ${mistake}.`) ?? [];
  return [report.title ?? failure?.title, ...mistakes, report.finding?.title].join(' ').trim();
}

function showFailure(failure: Failure): HTMLElement {
  const labelled = (label: string, text: string) =>
    element('p', {}, element('strong', {}, label), ' ', ...prose(text));
  const rows = failure.rows.flatMap(({ label, tone, pieces }) => [
    element('dt', {}, label),
    element('dd', { className: tone }, ...marked(pieces)),
  ]);
  const output = (title: string, text: string) =>
    element('div', {}, element('h3', {}, title), code(text || ' '));
  return element(
    'article',
    { className: 'failure' },
    verdict(failure.title, false),
    element('h3', {}, failure.lead),
    showInput(failure),
    element('dl', {}, ...rows),
    ...failure.mistakes.map((mistake) => labelled('Likely mistake:', `${mistake}.`)),
    ...failure.notes.map((note) => sentence(note)),
    ...failure.hints.map((hint) => labelled('Hint:', hint)),
    failure.story && stepper(failure.story),
    folded('The whole output', output('Expected', failure.expected), output('Got', failure.actual)),
  );
}

function showInput({ input, wrong_line }: Failure): HTMLElement {
  if (input === '') return element('p', { className: 'aside' }, 'no input');
  const lines = input.replace(/\n$/, '').split('\n');
  const line = (text: string, index: number) => {
    const note = wrong_line?.[0] === index && element('span', { className: 'why' }, wrong_line[1]);
    const shown = element('samp', {}, text || ' ');
    return element('li', { className: note ? 'wrong' : '' }, shown, note);
  };
  const list = element(
    'ol',
    { className: 'input', tabIndex: 0, ariaLabel: 'The input' },
    ...lines.map(line),
  );
  // In a long input, the wrong line must be in view.
  requestAnimationFrame(() => {
    list.scrollTop =
      (list.querySelector<HTMLElement>('.wrong')?.offsetTop ?? 0) - list.clientHeight / 2;
  });
  return list;
}

function showFinding(finding: Finding, goTo: (line: number) => void): HTMLElement {
  const locations = finding.locations.flatMap(({ lines, message }) => [
    ...lines.map(({ number, pieces }) =>
      element(
        'div',
        { className: 'source-line' },
        button(`Line ${number}`, () => goTo(number)),
        element('code', {}, ...marked(pieces)),
      ),
    ),
    sentence(message),
  ]);
  const note = finding.note && sentence(finding.note);
  const changed = (line: string) => {
    const className = { '+': 'good', '-': 'bad' }[line.charAt(0)] ?? 'aside';
    return element('span', { className }, `${line}\n`);
  };
  const change =
    finding.change &&
    folded(
      'Show the change, if you give up',
      sentence('It passes, but there may be a plainer one.'),
      element('pre', {}, ...finding.change.trimEnd().split('\n').map(changed)),
    );
  const title = element('h2', {}, finding.title ?? 'Where to look');
  const parts = finding.title ? [...locations, note] : [note, ...locations];
  return element('section', { className: 'finding' }, title, ...parts, change);
}

function verdict(title: string, isGood: boolean): HTMLElement {
  const sign = element('span', { ariaHidden: 'true' }, isGood ? '✓ ' : '✗ ');
  return element('h2', { className: isGood ? 'good' : 'bad' }, sign, title);
}

function marked(pieces: Pieces): Child[] {
  return pieces.map(([text, isMarked]) => (isMarked ? element('mark', {}, text) : text));
}

function sentence(text: string, className = ''): HTMLElement {
  return element('p', { className }, ...prose(text));
}

function code(text: string): HTMLElement {
  return element('pre', {}, text);
}

function folded(title: string, ...contents: Child[]): HTMLElement {
  return element('details', {}, element('summary', {}, title), ...contents);
}
