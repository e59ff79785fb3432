const [first, rounds, ...signs] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
const beatenBy = { 0: 5, 2: 0, 5: 2 };
const thrown = signs.map((_, i) => (i === 0 ? first : signs[i - 1] === signs[i - 2] ? beatenBy[signs[i - 1]] : signs[i - 1]));
const last = thrown.findIndex((sign, i) => sign !== signs[i]);
const played = last < 0 ? rounds : last + 1;
const result = last < 0 ? "Drew" : thrown[last] === beatenBy[signs[last]] ? "Won" : "Lost";
console.log(`${thrown.slice(0, played).join(" ")} : ${result} at round ${played}`);
