const { beatenBy, nextSign } = require("./lib/rules");

let [sign, rounds, ...signs] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
let text = "";
let end = `: Drew at round ${rounds}`;
for (let i = 0; i < rounds; i++) {
  sign = nextSign(sign, signs, i);
  text += `${sign} `;
  if (sign !== signs[i]) {
    end = `: ${sign === beatenBy[signs[i]] ? "Won" : "Lost"} at round ${i + 1}`;
    break;
  }
}
console.log(text + end);
