function* game() {
  let [count, health] = (yield).split(" ").map(Number);
  const words = [];
  while (count--) words.push((yield).split(" "));
  let [hits, keys] = [0, 0];
  for (const [word, allowance] of words) {
    let [typed, mistypes] = [0, 0];
    while (typed < word.length && mistypes <= allowance) {
      console.log(`? ${word.slice(typed).padStart(word.length, "_")}`);
      keys++;
      if ((yield) === word[typed].toLowerCase()) [hits, typed] = [hits + 1, typed + 1];
      else mistypes++;
    }
    if (mistypes > allowance && --health === 0) return "! Game Over";
  }
  return `! Game Clear ${(Math.floor((hits * 1000) / keys) / 10).toFixed(1)}`;
}

const steps = game();
steps.next();
const lines = require("readline").createInterface({ input: process.stdin });
lines.on("line", (line) => {
  const { done, value } = steps.next(line);
  if (done) {
    console.log(value);
    process.exit(0);
  }
});
