//! A typing game told key by key. A step prints what follows its key: the next prompt or the result.

use itertools::Itertools;

use super::protocol::{self, MAX_ALLOWANCE, MAX_HEALTH, MAX_LETTERS, MAX_WORDS, Record};
use super::rules::{Event, Game, Outcome, Word};
use crate::exercise::{Narration, Step, facts};
use crate::text::count;

pub fn narrate(record: &Record) -> Narration {
    let mut game = record.start();
    let mut steps = vec![Step {
        label: "start".into(),
        input: format!("{} {}", record.words.len(), record.health),
        input_line: 0,
        state: format!("{}, health {}", count(record.words.len(), "word"), record.health),
        rule: "the first prompt comes before any key".into(),
        printed: protocol::next_line(&game).line(),
        facts: facts([
            (true, "it is the first prompt"),
            (record.words.len() >= 10, "there are ten words or more"),
            (record.words.len() == MAX_WORDS as usize, "there are 100 words"),
            (record.health == MAX_HEALTH, "health starts at 10"),
            (has_words_that_differ_in_case(record), "two words differ only in case"),
        ]),
    }];
    steps[0].facts.extend(line_facts(&game));
    steps.extend((1..).zip(&record.keys).map_while(|(number, &key)| press(&mut game, key, number)));
    let is_clear = game.outcome() == Some(Outcome::Clear);
    let notes = if is_clear { vec![arithmetic(&game)] } else { Vec::new() };
    Narration { headings: ["Step", "Input", "State before"], state_name: "state", steps, notes }
}

fn has_words_that_differ_in_case(record: &Record) -> bool {
    !record.words.iter().map(Word::text).unique().map(str::to_lowercase).all_unique()
}

fn press(game: &mut Game, key: char, number: usize) -> Option<Step> {
    let word = game.word()?.clone();
    let letter = game.remaining().chars().next()?;
    let (mistypes, allowance) = (game.word_mistypes(), word.allowance());
    let is_first_letter = game.typed().is_empty();
    let is_last_letter = game.remaining().len() == letter.len_utf8();
    let is_last_word = game.word_index() + 1 == game.words().len();
    let (shown, health) = (game.masked_word(), game.health());
    let state = format!("{shown}, mistypes {mistypes}/{allowance}, health {health}");
    let event = game.press(key).ok()?;
    let mistype = format!("not {letter}: mistype {} with {allowance} allowed", mistypes + 1);
    let mut rule = match event {
        Event::Hit => "a hit".to_owned(),
        Event::WordTyped => "a hit on the last letter ends the word".to_owned(),
        Event::Mistype => format!("{mistype}, so the position stays"),
        Event::WordFailed => format!("{mistype} ends the word and costs 1 health"),
    };
    match game.outcome() {
        Some(Outcome::Over) => rule += "; no health is left",
        Some(Outcome::Clear) => {
            let keys = game.hits() + game.mistypes();
            rule +=
                &format!("; cleared with {} in {}", count(game.hits(), "hit"), count(keys, "key"));
        }
        None => {}
    }
    let is_hit = event.is_hit();
    let mut facts = facts([
        (is_hit, "the key is a hit"),
        (!is_hit, "the key is a mistype"),
        (event == Event::WordTyped, "a word is typed to its end"),
        (event == Event::WordFailed, "a word fails"),
        (event == Event::WordFailed && !is_first_letter, "a word fails after a hit"),
        (
            event == Event::Mistype && mistypes + 1 == u64::from(allowance),
            "the last allowed mistype is made",
        ),
        (is_hit && mistypes > 0, "a hit follows a mistype on the same word"),
        (letter.is_uppercase(), "the letter is a capital"),
        (is_first_letter, "it is the first letter of the word"),
        (is_last_letter, "it is the last letter of the word"),
        (word.text().matches(letter).count() > 1, "the letter is in the word more than once"),
        (
            !is_hit && word.text().to_lowercase().contains(key),
            "the wrong key is elsewhere in the word",
        ),
        (is_last_word, "it is the last word"),
        (allowance == 0, "no mistype is allowed"),
        (allowance >= 10, "ten mistypes or more are allowed"),
        (mistypes == u64::from(MAX_ALLOWANCE), "a word has had 20 mistypes"),
    ]);
    facts.extend(line_facts(game));
    Some(Step {
        label: format!("key {number}"),
        input: key.to_string(),
        input_line: game.words().len() + number,
        state,
        rule,
        printed: protocol::next_line(game).line(),
        facts,
    })
}

/// What holds of the line that is printed next.
fn line_facts(game: &Game) -> Vec<&'static str> {
    let is_clear = game.outcome() == Some(Outcome::Clear);
    let (tenths, keys) = (game.rate().tenths(), game.hits() + game.mistypes());
    let is_exact = (game.hits() * 1000).is_multiple_of(keys.max(1));
    let letters = game.word().map_or(0, |word| word.text().chars().count());
    facts([
        (game.remaining().contains(char::is_uppercase), "the prompt has a capital letter"),
        (letters == 1, "the prompt's word has one letter"),
        (letters == MAX_LETTERS, "the prompt's word has 15 letters"),
        (game.outcome() == Some(Outcome::Over), "health runs out"),
        (is_clear, "the game is cleared"),
        (is_clear && tenths == 1000, "the rate is 100.0"),
        (is_clear && tenths == 0, "the rate is 0.0"),
        (is_clear && tenths < 100, "the rate is below 10"),
        (is_clear && tenths.is_multiple_of(10), "the rate's decimal is 0"),
        (is_clear && is_exact, "the rate has no extra digits to cut off"),
        (is_clear && !is_exact, "the rate has extra digits to cut off"),
        (is_clear && keys > 255, "the game has more than 255 keys"),
    ])
}

fn arithmetic(game: &Game) -> String {
    let (hits, rate) = (game.hits(), game.rate());
    let keys = hits + game.mistypes();
    format!(
        "Rate: {} in {}. In whole numbers, {hits} × 1000 ÷ {keys} = {} tenths \
         (remainder {}, dropped), which is {rate}.",
        count(hits, "hit"),
        count(keys, "key"),
        rate.tenths(),
        hits * 1000 % keys,
    )
}
