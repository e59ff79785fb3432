/**
 * The switch of mutant schemata, which end with this text. locate/trial.rs describes it.
 *
 * @param {Pick<typeof import('node:fs'), 'readSync' | 'writeSync'>} fs
 */
function __startSwitch(fs) {
  const header = Buffer.alloc(256);
  fs.readSync(0, header);
  const numbers = header.toString().trim().split(' ').map(Number);
  let [steps, marks] = numbers;
  /** @type {number[]} */
  const choice = [];
  for (let at = 2; at < numbers.length; at += 2) choice[numbers[at]] = numbers[at + 1];
  let variant = 0;

  /** @param {number} slot */
  function pick(slot) {
    if (--steps < 0) {
      fs.writeSync(1, '\x03');
      process.exit(0);
    }
    if (marks-- > 0) fs.writeSync(1, `\x01${slot}\x02`);
    variant = choice[slot] ?? 0;
    return variant;
  }
  return [pick, () => variant];
}
