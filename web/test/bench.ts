// A whole check on the loaded page beside the command line's, and what the page downloads.
// It fails if a goal is missed. TURNWISE should name a release build.

import { checkOnCommandLine } from './command-line.ts';
import { program } from './programs.ts';
import { check, openSite, shows } from './site.ts';

const RUNS = 3;
const MOST_BYTES = 1_000_000;
const PROGRAMS = [
  program('tests/programs/memory/function.js'),
  program('tests/programs/typing/events.js'),
  program('examples/class/student-03/memory.js'),
  program('tests/programs/memory/plain.py'),
  program('tests/programs/typing/plain.py'),
  program('examples/programs/memory_game.py'),
  program('examples/class/student-05/typing_game.py'),
];

async function seconds(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

const median = (times: number[]) =>
  times.toSorted((one, other) => one - other)[RUNS >> 1] as number;

const site = await openSite();
const page = await site.visit();
function downloaded(): number {
  const files = new Map(site.requests.map(({ path, size }) => [path, size]));
  return [...files.values()].reduce((sum, size) => sum + size(), 0);
}

const sizes = [downloaded()];
let allMet = true;
for (const { title, name, text } of PROGRAMS) {
  // Once beforehand: for the page to load its parts, and for the command line's cache.
  await check(page, name, text);
  checkOnCommandLine(name, text);
  sizes.push(downloaded());
  const times = { page: [] as number[], commandLine: [] as number[] };
  const checkAgain = async () => {
    await page.locator('#run').dispatchEvent('click');
    await shows(page, '#result[aria-busy=false]');
  };
  for (let run = 0; run < RUNS; run++) {
    times.page.push(await seconds(checkAgain));
    times.commandLine.push(await seconds(() => checkOnCommandLine(name, text)));
  }
  const [onPage, onCommandLine] = [median(times.page), median(times.commandLine)];
  const ratio = onPage / onCommandLine;
  allMet &&= ratio <= 1;
  console.log(
    `${title}: ${onPage.toFixed(2)} s against ${onCommandLine.toFixed(2)} s, ${ratio.toFixed(2)} (goal 1)`,
  );
}
await site.close();

const [first = 0, forJavaScript = 0] = sizes;
console.log(
  `gzip bytes: ${first} to show the page, ${forJavaScript} to check JavaScript (goal ${MOST_BYTES}), ${sizes.at(-1)} with Python`,
);
process.exitCode = allMet && forJavaScript <= MOST_BYTES ? 0 : 1;
