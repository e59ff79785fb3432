// Shows the part of the page that the address names.

import { CheckPanel } from './check/panel.ts';
import { byId, markCurrentLink } from './dom.ts';
import { startPlay } from './play/panel.ts';
import { showRules } from './rules.ts';

const PARTS = ['check', 'play', 'rules', 'install'];
let hasPlayed = false;

function show(): void {
  const [name = '', game] = location.hash.slice(1).split('/');
  const part = PARTS.includes(name) ? name : 'check';
  for (const other of PARTS) byId(`${other}-part`).hidden = other !== part;
  markCurrentLink('header nav', `#${part}`);
  if (part === 'rules') void showRules(game);
  if (part === 'play' && hasPlayed) byId('keyboard').focus({ preventScroll: true });
  if (part === 'play' && !hasPlayed) {
    hasPlayed = true;
    void startPlay();
  }
}

new CheckPanel();
addEventListener('hashchange', show);
show();
