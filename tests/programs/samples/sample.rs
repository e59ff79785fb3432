const fn one() -> i32 { 1 }
fn find(items: Vec<u32>, word: String) -> usize {
    let name = word.replace("yes", "");
    for c in name.chars() {
        if c == 'y' { return items[0]; }
    }
    let top = &items;
    items.len()
}
fn main() {
    let mut n = 3;
    let limit: i32 = 9;
    let mean: f32 = (n / 2).round();
    debug_assert!(n > 0, "range");
    for i in 0..limit {
        n -= i.min(2); // crashes here
    }
    if n > 1 && true {
        println!("Total: {}", n);
    }
    if !(n < limit) { print!("{:.1} {mean:.2}", mean * 2.0); }
    match n {
        1 => std::fs::remove_file("x"),
        _ => loop { break; },
    }
}
fn drop(a: usize, b: usize, letter: char, line: String) {
    let copy = line;
    take(a);
    take(b);
    if letter == 'n' {}
}
