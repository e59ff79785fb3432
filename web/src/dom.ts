// Builds elements. A string is always text, so nothing that a user or a program wrote is markup.

export type Child = Node | string | null | undefined | false;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  fill(made, ...children);
  return made;
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

export function button(label: string, onclick: (click: MouseEvent) => void): HTMLButtonElement {
  return element('button', { type: 'button', onclick }, label);
}

export function folded(title: string, ...contents: Child[]): HTMLElement {
  return element('details', {}, element('summary', {}, title), ...contents);
}

/** Of the links within `selector`, marks that which leads to `hash`. */
export function markCurrentLink(selector: string, hash: string): void {
  for (const link of document.querySelectorAll<HTMLAnchorElement>(`${selector} a`)) {
    link.ariaCurrent = link.hash === hash ? 'page' : null;
  }
}

/** One of those in index.html. */
export function byId<Found extends HTMLElement = HTMLElement>(id: string): Found {
  return document.getElementById(id) as Found;
}

export function problem(error: unknown, retry?: () => void): HTMLElement {
  const message = error instanceof Error ? error.message : String(error);
  // Backticks enclose code.
  const parts = message.split(/`([^`]+)`/);
  const text = element('p', {}, ...parts.map((it, at) => (at % 2 ? element('code', {}, it) : it)));
  const again = retry && button('Try again', retry);
  return element('div', { className: 'notice', role: 'alert' }, text, again);
}
