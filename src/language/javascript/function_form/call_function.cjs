/**
 * Does what a judge does with the function form: calls the function with the lines of the input,
 * and prints what it returns. This text is appended to the program.
 *
 * @param {(judge: { loading: boolean, entry: () => Function }) => void} load the program's file
 */
function __callFunction(load) {
  /** @type {Parameters<typeof load>[0]} */
  const judge = { loading: true, entry: () => () => {} };
  const { stdout, exit } = process;
  const { write } = stdout;
  /** @type {unknown} */
  let failure;
  stdout.write = () => true;
  process.exit = () => {
    throw new Error('the file exits while it loads');
  };
  try {
    load(judge);
  } catch (error) {
    // Most likely from a sample call, which a judge would never see.
    failure = error;
  }

  // After whatever the sample calls have queued.
  const ignore = () => {};
  process.on('unhandledRejection', ignore);
  setImmediate(() => {
    process.off('unhandledRejection', ignore);
    stdout.write = write;
    process.exit = exit;
    judge.loading = false;
    let solve;
    try {
      solve = judge.entry();
    } catch (error) {
      throw failure ?? error;
    }
    const lines = require('node:fs').readFileSync(0, 'utf8').split(/\r?\n/);
    if (lines.at(-1) === '') lines.pop();
    Promise.resolve(solve(lines)).then((result) => {
      if (result !== undefined) console.log(result);
    });
  });
}
