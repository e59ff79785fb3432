function memoryGame(input) {
  const board = input.shift().split(" ");
  let moves = 0;
  for (let line = input.shift(); line !== "end"; line = input.shift()) {
    moves++;
    const [first, second] = line.split(" ").map(Number);
    if (first === second || Math.min(first, second) < 0 || Math.max(first, second) >= board.length) {
      board.splice(board.length / 2, 0, `-${moves}a`, `-${moves}a`);
      console.log("Invalid input! Adding additional elements to the board");
    } else if (board[first] === board[second]) {
      console.log(`Congrats! You have found matching elements - ${board[first]}!`);
      board.splice(Math.max(first, second), 1);
      board.splice(Math.min(first, second), 1);
    } else {
      console.log("Try again!");
    }
    if (board.length === 0) {
      return `You have won in ${moves} turns!`;
    }
  }
  console.log(`Sorry you lose :(\n${board.join(" ")}`);
}

memoryGame(["1 1 2 2", "1 0", "end"]);
