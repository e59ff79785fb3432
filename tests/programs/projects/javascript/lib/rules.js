const beatenBy = { 0: 5, 2: 0, 5: 2 };

function nextSign(sign, signs, i) {
  if (i > 1 && signs[i - 1] === signs[i - 2]) return beatenBy[signs[i - 1]];
  return i > 0 ? signs[i - 1] : sign;
}

module.exports = { beatenBy, nextSign };
