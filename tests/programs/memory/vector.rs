fn main() {
    let mut lines = std::io::stdin().lines().map(Result::unwrap);
    let mut board: Vec<String> = lines.next().unwrap().split(' ').map(String::from).collect();
    for (moves, line) in (1..).zip(lines.take_while(|line| line != "end")) {
        let (first, second) = line.split_once(' ').unwrap();
        let (first, second): (i64, i64) = (first.parse().unwrap(), second.parse().unwrap());
        if first == second || first.min(second) < 0 || first.max(second) >= board.len() as i64 {
            let middle = board.len() / 2;
            board.splice(middle..middle, vec![format!("-{moves}a"); 2]);
            println!("Invalid input! Adding additional elements to the board");
        } else if board[first as usize] == board[second as usize] {
            board.remove(first.max(second) as usize);
            let element = board.remove(first.min(second) as usize);
            println!("Congrats! You have found matching elements - {element}!");
        } else {
            println!("Try again!");
        }
        if board.is_empty() {
            return println!("You have won in {moves} turns!");
        }
    }
    println!("Sorry you lose :(\n{}", board.join(" "));
}
