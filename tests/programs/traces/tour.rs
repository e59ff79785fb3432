use std::io::{self, Read};

struct Tally {
    name: String,
    seen: Vec<i32>,
}

impl Tally {
    fn add(&mut self, value: i32) {
        self.seen.push(value);
    }
}

fn larger(one: i32, other: i32) -> i32 {
    if one > other { one } else { other }
}

fn first(list: &[i32]) -> i32 {
    list[0]
}

fn main() {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text).unwrap();
    let words = text.split_whitespace().skip(1);
    let mut list: Vec<i32> = words.map(|word| word.parse().unwrap()).collect();
    let mut tally = Tally { name: "all\n".into(), seen: Vec::new() };
    let mut best = first(&list);
    let last = list.last_mut().unwrap();
    *last += 0;
    while let Some(value) = list.pop() {
        if value < 0 {
            continue;
        } else if value > 2 {
            tally.add(value);
        }
        best = larger(best, value);
    }
    let moved = list.into_iter().count();
    match moved + tally.name.len() {
        0 => {}
        _ => println!("{best}"),
    }
}
