mod rules;

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<usize> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (mut sign, signs) = (numbers[0], &numbers[2..]);
    for i in 0..signs.len() {
        sign = rules::next_sign(sign, signs, i);
        print!("{sign} ");
        if sign != signs[i] {
            let result = if sign == rules::BEATEN_BY[signs[i]] { "Won" } else { "Lost" };
            return println!(": {result} at round {}", i + 1);
        }
    }
    println!(": Drew at round {}", signs.len());
}
