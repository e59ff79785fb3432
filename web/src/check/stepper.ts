// Steps through a failing game, drawn as `turnwise play --replay` draws it.

import { button, type Child, element, fill, folded, problem } from '../dom.ts';
import { pageEngine } from '../page-engine.ts';
import { Screen } from '../play/screen.ts';
import type { Frame, Story } from '../protocol.ts';

const ROWS = 14;

export function stepper(story: Story): HTMLElement {
  const { game, input, steps, wrong_step } = story;
  const screen = new Screen(ROWS);
  const caption = element('div', { ariaLive: 'polite' });
  const slider = element('input', {
    type: 'range',
    min: '0',
    max: `${steps.length}`,
    ariaLabel: 'Step',
  });
  slider.valueAsNumber = wrong_step === null ? 0 : wrong_step + 1;

  const show = async () => {
    const played = slider.valueAsNumber;
    fill(caption, ...describe(story, played));
    try {
      const engine = await pageEngine('play');
      const step = { game, input, steps: played, size: screen.size() };
      screen.show(engine.call<Frame>({ step }));
    } catch (error) {
      fill(caption, problem(error, show));
    }
  };
  const move = (by: number) => () => {
    slider.valueAsNumber += by;
    void show();
  };
  slider.oninput = show;
  // The screen has no size until it is unfolded, so only then is the engine downloaded.
  screen.onResize(show);

  const [back, next] = [button('Back', move(-1)), button('Next', move(1))];
  const controls = element('div', { className: 'controls' }, back, slider, next);
  const title = 'Step through this game, as the rules play it';
  const fold = folded(title, screen.element, controls, caption);
  fold.className = 'stepper';
  return fold;
}

/** The last of the steps that have been played, in words. */
function describe({ steps, wrong_step }: Story, played: number): Child[] {
  const step = steps[played - 1];
  if (!step) return [element('p', {}, element('strong', {}, 'At the start'))];
  const title = element('strong', {}, `Step ${played} of ${steps.length}: ${step.label}`);
  const isWrong = played - 1 === wrong_step;
  const warning =
    isWrong && element('span', { className: 'bad' }, ' Your program goes wrong here.');
  const row = (label: string, text: string) =>
    text ? [element('dt', {}, label), element('dd', { className: label }, text.trimEnd())] : [];
  const rows = [row('reads', step.input), row('prints', step.printed), row('why', step.rule)];
  return [element('p', {}, title, warning), element('dl', {}, ...rows.flat())];
}
