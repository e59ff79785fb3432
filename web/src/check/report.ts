// The elements of a report. What it says of the program comes from the engine.

import { button, type Child, element, folded, titledText, withCode } from '../dom.ts';
import type { Failure, Finding, MarkedLine, MarkedText, Report } from '../protocol.ts';
import { stepper } from './stepper.ts';

export function reportElements(report: Report, goTo: (line: number) => void): Child[] {
  const minor = report.minor_warnings;
  return [
    element('p', { className: 'heading' }, report.heading),
    report.title && verdict(report.title, report.is_accepted),
    report.compile_error && element('pre', {}, report.compile_error),
    ...report.failures.map(failureElement),
    report.finding && findingElement(report.finding, goTo),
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

function failureElement(failure: Failure): HTMLElement {
  const labelled = (label: string, text: string) =>
    element('p', {}, element('strong', {}, label), ' ', ...withCode(text));
  const rows = failure.rows.flatMap(({ label, tone, pieces }) => [
    element('dt', {}, label),
    element('dd', { className: tone }, ...marked(pieces)),
  ]);
  const outputs = [
    titledText('h3', 'Expected', failure.expected),
    titledText('h3', 'Got', failure.actual),
  ];
  return element(
    'article',
    { className: 'failure' },
    verdict(failure.title, false),
    element('h3', {}, failure.lead),
    element('p', { className: 'small label' }, 'Your program’s input'),
    inputElement(failure),
    element('dl', {}, ...rows),
    ...failure.mistakes.map((mistake) => labelled('Likely mistake:', `${mistake}.`)),
    ...failure.notes.map((note) => sentence(note)),
    ...failure.hints.map((hint) => labelled('Hint:', hint)),
    failure.story && stepper(failure.story),
    folded('The whole output', ...outputs),
  );
}

function inputElement({ input, wrong_line }: Failure): HTMLElement {
  if (input === '') return element('p', { className: 'aside' }, 'no input');
  const lines = input.replace(/\n$/, '').split('\n');
  const line = (text: string, index: number) => {
    const note = wrong_line?.[0] === index && element('span', { className: 'why' }, wrong_line[1]);
    const shown = element('samp', {}, text || ' ');
    return element('li', { className: note ? 'wrong' : '' }, shown, note);
  };
  const list = element('ol', { className: 'input', tabIndex: 0, ariaLabel: 'The input' });
  list.append(...lines.map(line));
  // In a long input, the wrong line must be in view.
  requestAnimationFrame(() => {
    const wrongAt = list.querySelector<HTMLElement>('.wrong')?.offsetTop ?? 0;
    list.scrollTop = wrongAt - list.clientHeight / 2;
  });
  return list;
}

function findingElement(finding: Finding, goTo: (line: number) => void): HTMLElement {
  const sourceLine = ({ number, pieces }: MarkedLine) => {
    const link = button(`Line ${number}`, () => goTo(number));
    const text = element('code', {}, ...marked(pieces));
    return element('div', { className: 'source-line' }, link, text);
  };
  const locations = finding.locations.flatMap(({ lines, message }) => [
    ...lines.map(sourceLine),
    sentence(message),
  ]);
  const note = finding.note && sentence(finding.note);
  const change = finding.change && changeElement(finding.change);
  const title = element('h2', {}, finding.title ?? 'Where to look');
  const parts = finding.title ? [...locations, note] : [note, ...locations];
  return element('section', { className: 'finding' }, title, ...parts, change);
}

function changeElement(diff: string): HTMLElement {
  const line = (text: string) => {
    const className = { '+': 'good', '-': 'bad' }[text.charAt(0)] ?? 'aside';
    return element('span', { className }, `${text}\n`);
  };
  return folded(
    'Show the change, if you give up',
    sentence('It passes, but there may be a plainer one.'),
    element('pre', {}, ...diff.trimEnd().split('\n').map(line)),
  );
}

function verdict(title: string, isGood: boolean): HTMLElement {
  const sign = element('span', { ariaHidden: 'true' }, isGood ? '✓ ' : '✗ ');
  return element('h2', { className: isGood ? 'good' : 'bad' }, sign, title);
}

function marked(pieces: MarkedText): Child[] {
  return pieces.map(([text, isMarked]) => (isMarked ? element('mark', {}, text) : text));
}

function sentence(text: string, className = ''): HTMLElement {
  return element('p', { className }, ...withCode(text));
}
