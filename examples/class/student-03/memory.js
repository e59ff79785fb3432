function memoryGame(lines) {
  let board = lines.shift().split(" ");
  let moves = 0;
  for (const line of lines) {
    if (line === "end") break;
    moves++;
    const [x, y] = line.split(" ").map(Number);
    if (x === y || x < 0 || y < 0 || x > board.length || y > board.length) {
      board.splice(board.length / 2, 0, `-${moves}a`, `-${moves}a`);
      console.log("Invalid input! Adding additional elements to the board");
    } else if (board[x] === board[y]) {
      console.log(`Congrats! You have found matching elements - ${board[x]}!`);
      board = board.filter((_, index) => index !== x && index !== y);
    } else {
      console.log("Try again!");
    }
    if (board.length === 0) {
      console.log(`You have won in ${moves} turns!`);
      return;
    }
  }
  console.log("Sorry you lose :(");
  console.log(board.join(" "));
}
