// Shows Markdown: the games' rules, and a teacher's statement.

import { element } from './dom.ts';

export async function markdown(text: string): Promise<HTMLElement> {
  // The library is large, and most visits do without it.
  const library = await import('markdown-it').catch(() => undefined);
  if (!library) return element('div', {}, element('pre', {}, text));

  // With this, HTML in the text stays text.
  const parser = new library.default({ html: false });
  parser.validateLink = (address) => /^https?:\/\//i.test(address);
  parser.renderer.rules.image = (tokens, index) =>
    parser.utils.escapeHtml(`[picture: ${tokens[index]?.content}]`);

  const tokens = parser.parse(text, {});
  // The page has its own `h1`.
  for (const heading of tokens.filter(({ type }) => type.startsWith('heading_'))) {
    heading.tag = `h${Math.min(Number(heading.tag[1]) + 1, 6)}`;
  }
  const rendered = element('div', { className: 'markdown' });
  rendered.innerHTML = parser.renderer.render(tokens, parser.options, {});
  // On a phone these scroll sideways, so a keyboard must be able to reach them.
  for (const wide of rendered.querySelectorAll<HTMLElement>('pre, table')) wide.tabIndex = 0;
  return rendered;
}
