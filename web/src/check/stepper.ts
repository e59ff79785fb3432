// Steps through a failing game, drawn as `turnwise play --replay` draws it.

import { button, type Child, element, fill, folded, problem } from '../dom.ts';
import { pageEngine } from '../page-engine.ts';
import { Screen } from '../play/screen.ts';
import type { Frame, Game } from '../protocol.ts';

const ROWS = 14;

/** There is a caption for the start, and one for each step. */
export function stepper(
  { title, game, input, first_shown }: Game,
  captions: Child[][],
): HTMLElement {
  const screen = new Screen();
  const caption = element('div', { ariaLive: 'polite' });
  const slider = element('input', {
    type: 'range',
    min: '0',
    max: `${captions.length - 1}`,
    ariaLabel: 'Step',
  });
  slider.valueAsNumber = first_shown;

  const show = async () => {
    const played = slider.valueAsNumber;
    fill(caption, ...(captions[played] ?? []));
    try {
      const engine = await pageEngine('play');
      const size = { columns: screen.fittingColumns(), rows: ROWS };
      const step = { game, input, steps: played, size };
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
  const fold = folded(title, screen.element, controls, caption);
  fold.className = 'stepper';
  return fold;
}
