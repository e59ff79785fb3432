const text = require("fs").readFileSync(0, "utf8");
function find(items) {
  for (const item of items) if (item[0] === "yes") break;
}
function show() {
  rl.question("Count? ", eval);
}
const n = parseInt(text);
let words = text.trim().split(" ");
console.assert(0 <= n < 9, "range");
for (let i = 0; i < n; i++) {
  n -= Math.round(i / 2); // crashes here
}
if (find(wrds) && true) {
  console.log("Total: " + n);
}
if (!words.lenght) words.splice(n);
switch (n) {
  case 1:
    console.log(`${words} ${n.toFixed(1)}`, "-2a");
}
function drop(a, b) {
  words.push(a);
  words.push(b);
}
