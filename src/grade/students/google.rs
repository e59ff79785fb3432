//! Google Classroom names a file `title - Name.py`, and another of that name `title - Name(1).py`.

use std::collections::BTreeSet;

use super::owner::{NamedBy, Owner, Student, is_game, is_number, split_ending};

struct Parts<'a> {
    title: &'a str,
    name: &'a str,
    /// Such as `(1).py`.
    end: &'a str,
}

/// A teacher's own `Name - title.py` looks the same, so the side that is more like a class wins.
pub fn is_class(files: &[&str]) -> bool {
    let all: Vec<Parts> = files.iter().filter_map(|file| split(file)).collect();
    let weigh = |texts: BTreeSet<&str>| texts.into_iter().map(likeness_to_a_name).sum::<usize>();
    let names = weigh(all.iter().map(|parts| parts.name).collect());
    let titles = weigh(all.iter().map(|parts| parts.title).collect());
    names > 0 && names >= titles
}

pub fn owner(path: &str) -> Option<Owner> {
    let Parts { title, name, end } = split(path).filter(|_| !path.contains('/'))?;
    Some(Owner::new(Student::named(name), &format!("{title}{end}"), NamedBy::SharedName))
}

fn split(file: &str) -> Option<Parts<'_>> {
    let (stem, _) = split_ending(file);
    let counted = stem.strip_suffix(')').and_then(|stem| stem.rsplit_once('('));
    let stem = counted.filter(|(_, count)| is_number(count)).map_or(stem, |(stem, _)| stem);
    let (title, name) = stem.rsplit_once(" - ")?;
    // That is how Windows names a copy.
    let is_name = name != "Copy" && !name.trim().is_empty();
    let (name, end) = (name.trim(), &file[stem.len()..]);
    (is_name && !title.is_empty()).then_some(Parts { title, name, end })
}

/// 0 for a game, 1 for any text, 2 for a word with a capital letter and 3 for several such words.
fn likeness_to_a_name(text: &str) -> usize {
    let words: Vec<&str> = text.split_whitespace().collect();
    if words.iter().any(|word| is_game(word) || word.eq_ignore_ascii_case("game")) {
        return 0;
    }
    let has_signs = text.contains(|letter: char| letter.is_ascii_digit() || letter == '_');
    if has_signs || text.starts_with(char::is_lowercase) { 1 } else { 1 + words.len().min(2) }
}
