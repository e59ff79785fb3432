// The boxes for a statement's examples and a right program.

import { byId, element } from '../dom.ts';
import type { Language, Pasted } from '../protocol.ts';
import { recallChoice, rememberChoice } from '../storage.ts';
import { refuseIfLarge } from './files.ts';
import { detect, fileName } from './language.ts';

/** One example shows no range of values. */
const LEAST_EXAMPLES = 2;

type Typed = { examples: [input: string, output: string][]; right: string };

export class PastedPane {
  private readonly boxes: [HTMLTextAreaElement, HTMLTextAreaElement][] = [];
  private readonly right = byId<HTMLTextAreaElement>('right-program');

  constructor(onChange: () => void) {
    const { examples, right } = recalled();
    for (const [input, output] of examples) this.add(input, output);
    while (this.boxes.length < LEAST_EXAMPLES) this.add('', '');
    this.right.value = right;
    byId('add-example').onclick = () => this.add('', '').focus();
    byId('pasted').oninput = () => {
      byId('pasted-not-kept').hidden = rememberChoice('pasted', JSON.stringify(this.typed()));
      onChange();
    };
  }

  /** Throws if a check cannot use it. A right program of no clear language is in the student's `own`. */
  read(own: Language): Pasted {
    const { examples: all, right: text } = this.typed();
    refuseIfLarge('What you have pasted', all.join().length + text.length);
    const examples = all
      .map(([input, output], at) => ({
        name: `example ${at + 1}`,
        input,
        output: output.trim() ? output : null,
      }))
      .filter(({ input, output }) => input.trim() || output);
    if (examples.length === 0) throw new Error('Paste at least one of the statement’s examples.');
    if (!text.trim()) return { examples, right: null };
    const detected = detect(text, null);
    if ('other' in detected) {
      throw new Error(
        `The accepted program looks like ${detected.other}. The page runs only Python and JavaScript.`,
      );
    }
    const language = 'language' in detected ? detected.language : own;
    return { examples, right: { name: fileName(language, null, 'accepted'), text } };
  }

  private typed(): Typed {
    const examples = this.boxes.map<[string, string]>(([input, output]) => [
      input.value,
      output.value,
    ]);
    return { examples, right: this.right.value };
  }

  /** Gives the box for its input. */
  private add(input: string, output: string): HTMLElement {
    const box = (title: string, value: string) => {
      const area = element('textarea', { value, rows: 3, wrap: 'off', spellcheck: false });
      area.autocapitalize = 'off';
      byId('pasted-examples').append(
        element('label', {}, `${title} ${this.boxes.length + 1}`, area),
      );
      return area;
    };
    const first = box('Input', input);
    this.boxes.push([first, box('Output', output)]);
    return first;
  }
}

function recalled(): Typed {
  try {
    return JSON.parse(recallChoice('pasted'));
  } catch {
    return { examples: [], right: '' };
  }
}
