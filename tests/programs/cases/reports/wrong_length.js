// The range check uses the input's length, and the second card is removed at its old index.
function solve(lines) {
  const board = lines.shift().split(' ');
  lines.pop();
  let turn = 0;
  for (const line of lines) {
    if (!board.length) break;
    turn++;
    const [a, b] = line.split(' ').map(Number);
    if (a === b || Math.min(a, b) < 0 || Math.max(a, b) > lines.length) {
      board.splice(board.length / 2, 0, `-${turn}a`, `-${turn}a`);
      console.log('Invalid input! Adding additional elements to the board');
    } else if (board[a] !== board[b]) console.log('Try again!');
    else {
      console.log(`Congrats! You have found matching elements - ${board[a]}!`);
      board.splice(a, 1);
      board.splice(b, 1);
    }
  }
  console.log(board.length ? 'Sorry you lose :(\n' + board.join(' ') : `You have won in ${turn} turns!`);
}
