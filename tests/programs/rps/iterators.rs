fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<usize> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (mut sign, signs) = (numbers[0], &numbers[2..]);
    let beaten_by = [5, 0, 0, 0, 0, 2];
    for (round, &player) in signs.iter().enumerate() {
        print!("{sign} ");
        if sign != player {
            let result = if sign == beaten_by[player] { "Won" } else { "Lost" };
            return println!(": {result} at round {}", round + 1);
        }
        sign = if round > 0 && signs[round - 1] == player { beaten_by[player] } else { player };
    }
    println!(": Drew at round {}", signs.len());
}
