// The student's programs: the one in this tab's editor, and those that are set aside.
//
// All tabs share one list, the latest last, and each change starts from what is stored now.
// A tab also keeps its own program, and any for which the shared list has no room.

import { recall, remember } from '../storage.ts';
import { EXAMPLES } from './examples.ts';

export type Draft = {
  text: string;
  /** That of its file, if it came from one. */
  name: string | null;
  /** Whether it is just as it was in that file. */
  isUnedited?: boolean;
  /** The visitor's choice under Language. */
  language?: string;
  /** The choice under Exercise when an example took its place. */
  exercise?: string;
};

export class Drafts {
  current: Draft;
  private unshared: Draft[];
  private isShared = true;

  constructor() {
    this.unshared = parse(recall('programs', 'sessionStorage'));
    this.current = this.unshared.pop() ?? shared().at(-1) ?? { text: '', name: null };
  }

  /** The latest last. The drafts of other tabs, open or closed, are among them. */
  get setAside(): Draft[] {
    return ownWork([...shared(), ...this.unshared]).filter((it) => it.text !== this.current.text);
  }

  /** Whether closing the tab would lose a program. */
  get isAtRisk(): boolean {
    return !this.isShared && this.missing().length > 0;
  }

  edit(draft: Draft): void {
    this.save([...this.setAside, draft]);
  }

  /** A file takes the place of its own last version. Anything else is set aside. */
  open(draft: Draft): void {
    const { name, isUnedited } = this.current;
    if (isUnedited && name === draft.name && draft.isUnedited) this.edit(draft);
    else this.save([...this.setAside, this.current, draft]);
  }

  /** The current one becomes the oldest, so that each gets its turn. */
  takeBack(): void {
    if (this.setAside.length > 0) this.save([this.current, ...this.setAside]);
  }

  /** Another tab may have started from this tab's program, and edited it. */
  restore(): void {
    const missing = this.missing();
    if (missing.length > 0) this.isShared = share([...missing, ...shared()]);
    this.keepForReload();
  }

  /** This tab's programs that the shared list lacks. */
  private missing(): Draft[] {
    const texts = new Set(shared().map(({ text }) => text));
    return ownWork([...this.unshared, this.current]).filter(({ text }) => !texts.has(text));
  }

  /** The last of `drafts` becomes the current one. */
  private save(drafts: Draft[]): void {
    this.current = drafts.pop() ?? this.current;
    const others = ownWork(drafts).filter(({ text }) => text !== this.current.text);
    this.isShared = share([...others, this.current]);
    this.unshared = this.isShared ? [] : others;
    this.keepForReload();
  }

  private keepForReload(): void {
    const json = JSON.stringify([...this.unshared, this.current]);
    // An older copy must not come back in place of the shared one.
    if (!remember('programs', json, 'sessionStorage')) remember('programs', null, 'sessionStorage');
  }
}

/** Each text once, and none that is empty or an example. */
function ownWork(drafts: Draft[]): Draft[] {
  const isOwn = (text: string) => text.trim() !== '' && !EXAMPLES.some((it) => it.text === text);
  const isLast = (text: string, at: number) =>
    drafts.findLastIndex((it) => it.text === text) === at;
  return drafts.filter(({ text }, at) => isOwn(text) && isLast(text, at));
}

function shared(): Draft[] {
  return (['programs', 'set-aside', 'draft'] as const).flatMap((key) => parse(recall(key)));
}

/** In one write, so that a full storage keeps what it has. Says whether that worked. */
function share(drafts: Draft[]): boolean {
  if (!remember('programs', JSON.stringify(drafts))) return false;
  remember('set-aside', null);
  remember('draft', null);
  return true;
}

function parse(json: string | null): Draft[] {
  try {
    const drafts: Draft[] = JSON.parse(json ?? '[]');
    return drafts.map((it) => ({ ...it, text: String(it.text), name: it.name && String(it.name) }));
  } catch {
    return [];
  }
}
