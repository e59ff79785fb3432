// Steps through a failing game, drawn as `turnwise play --replay` draws it.

import { button, element, fill, problem } from '../dom.ts';
import { pageEngine } from '../page-engine.ts';
import { Screen } from '../play/screen.ts';
import type { Frame, Story } from '../protocol.ts';

const ROWS = 14;

export function stepper({ game, input, steps, wrong_step }: Story): HTMLElement {
  const screen = new Screen(ROWS);
  const caption = element('div', { className: 'caption', ariaLive: 'polite' });
  const slider = element('input', {
    type: 'range',
    min: '0',
    max: `${steps.length}`,
    ariaLabel: 'Step',
  });
  slider.valueAsNumber = (wrong_step ?? -1) + 1;

  const show = async () => {
    const played = slider.valueAsNumber;
    const step = steps[played - 1];
    const row = (label: string, text = '') =>
      text ? [element('dt', {}, label), element('dd', { className: label }, text.trimEnd())] : [];
    const isWrong = played - 1 === wrong_step;
    fill(
      caption,
      element(
        'p',
        {},
        element(
          'strong',
          {},
          step ? `Step ${played} of ${steps.length}: ${step.label}` : 'At the start',
        ),
        isWrong && element('span', { className: 'bad' }, ' Your program goes wrong here.'),
      ),
      step &&
        element(
          'dl',
          {},
          ...row('reads', step.input),
          ...row('prints', step.printed),
          ...row('why', step.rule),
        ),
    );
    try {
      const engine = await pageEngine('play');
      screen.show(engine.do<Frame>({ step: { game, input, steps: played, size: screen.size() } }));
    } catch (error) {
      fill(caption, problem(error, show));
    }
  };
  const move = (by: number) => () => {
    slider.valueAsNumber += by;
    void show();
  };
  slider.oninput = show;
  // Only once it is unfolded, since the picture needs a download.
  screen.onResize(show);
  // The caption says the same in words.
  screen.element.ariaHidden = 'true';

  const controls = element(
    'div',
    { className: 'controls' },
    button('Back', move(-1)),
    slider,
    button('Next', move(1)),
  );
  const title = element('summary', {}, 'Step through this game, as the rules play it');
  return element('details', { className: 'stepper' }, title, screen.element, controls, caption);
}
