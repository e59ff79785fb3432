// Which language a program is in, from the name of its file or else from its text.

import type { Language } from '../protocol.ts';

/** For any other language than these two, its name for people. `unsure` needs the visitor's choice. */
export type Detected = { language: Language } | { other: string } | { unsure: true };

export const NAMES: Record<Language, string> = { python: 'Python', javascript: 'JavaScript' };

const BY_ENDING: [RegExp, Detected][] = [
  [/\.py$/i, { language: 'python' }],
  [/\.[cm]?js$/i, { language: 'javascript' }],
  [/\.java$/i, { other: 'Java' }],
  [/\.cs$/i, { other: 'C#' }],
  [/\.c$/i, { other: 'C' }],
  [/\.(cpp|cc|cxx|c\+\+)$/i, { other: 'C++' }],
  [/\.rs$/i, { other: 'Rust' }],
  [/\.ipynb(\.json|\.txt)?$/i, { other: 'a notebook' }],
];

/** Lines that neither Python nor JavaScript has. */
const OTHERS: [RegExp, string][] = [
  [/^\s*using System\b|\bConsole\.(Write|Read)|\bstatic void Main\s*\(/m, 'C#'],
  [/^\s*import java\.|\bSystem\.out\.print|^\s*public static void main\s*\(/m, 'Java'],
  [/^\s*#include\s*<(iostream|bits\/|vector|string>|cstdio)|^\s*using namespace std/m, 'C++'],
  [/^\s*#include\s*[<"]|^\s*(int|void) main\s*\(/m, 'C'],
  [/^\s*fn main\s*\(|^\s*use std::/m, 'Rust'],
  [/^package main\s*$|^func main\s*\(/m, 'Go'],
  [/^\s*fun main\s*\(/m, 'Kotlin'],
  [/^\s*<\?php/m, 'PHP'],
  [/^\s*puts [^=(]/m, 'Ruby'],
  [/^\s*program \w+;|^\s*end\.\s*$/im, 'Pascal'],
];

/** Comments and strings, which may quote any language. `#include` and `a // b` are code. */
const QUOTED =
  /"""[\s\S]*?"""|'''[\s\S]*?'''|\/\*[\s\S]*?\*\/|`[^`]*`|"[^"\n]*"|'[^'\n]*'|^\s*\/\/.*|#(?!include).*/gm;

// Signs of each. The language with more of them wins.
const PYTHON =
  /^\s*(def |elif |from [\w.]+ import|import [\w, .]+$|(if|while|for|else|try|class)\b[^{;\n]*:[^{;\n]*$)|(?<![.\w])(input|print|range|len|int)\(/gm;
const JAVASCRIPT =
  /^\s*((const|let|var) |(if|while|for) ?\(.*\)\s*[{;])|\bfunction\b\s*\w*\s*\(|\b(console|process)\.\w|\b(require|prompt)\(|=>|===/gm;

export function detect(text: string, name: string | null): Detected {
  const byName = name && detectByName(name);
  if (byName) return byName;
  const code = text.replace(QUOTED, '""');
  const other = OTHERS.find(([sign]) => sign.test(code));
  if (other) return { other: other[1] };
  const count = (signs: RegExp) => code.match(signs)?.length ?? 0;
  const lead = count(JAVASCRIPT) - count(PYTHON);
  return lead === 0 ? { unsure: true } : { language: lead > 0 ? 'javascript' : 'python' };
}

function detectByName(name: string): Detected | undefined {
  return BY_ENDING.find(([ending]) => ending.test(name))?.[1];
}

/** The engine tells the language from this name. */
export function fileName(language: Language, name: string | null, stem = 'program'): string {
  const byName = name && detectByName(name);
  if (byName && 'language' in byName && byName.language === language) return name;
  return `${stem}.${language === 'python' ? 'py' : 'js'}`;
}
