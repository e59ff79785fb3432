//! The mistakes that typing programs make.

use itertools::{Itertools, iproduct};

use super::model::{AfterMistype, Behaviour, RateText, in_tenths, masked};
use super::rates::{FAULTY, Score};
use super::rules::Word;
use crate::exercise::{MESSAGE_TEXT, Mistake};
use crate::games::model::Model;

pub fn models() -> Vec<Model<Behaviour>> {
    [keys(), words(), rates()].into_iter().flatten().flatten().collect()
}

/// For each of some related mistakes, its forms.
type Group = Vec<Vec<Model<Behaviour>>>;

fn keys() -> Group {
    vec![
        Mistake::new(
            "case-sensitive",
            "a small letter does not count as a hit for the same capital letter",
            "The player types only small letters. How can they type a word with capital letters?",
        )
        .forms(&[|b| b.is_hit = |key, letter| key == letter]),
        Mistake::new(
            "prompt-case-lost",
            "the prompt changes the word's capital and small letters",
            "`A` and `a` are the same when you compare. Are they the same when you print?",
        )
        .forms(&[
            |b| b.prompt = |word, typed| masked(word, typed).to_lowercase(),
            |b| b.prompt = |word, typed| masked(word, typed).to_uppercase(),
        ]),
        Mistake::new(
            "advances-after-miss",
            "a mistype moves on to the next letter",
            "After a wrong key, which letter does the player have to type next?",
        )
        .forms(&[
            |b| b.after_mistype = AfterMistype::MasksTheLetter,
            |b| b.after_mistype = AfterMistype::SkipsTheLetter,
            |b| b.after_mistype = AfterMistype::MovesOnSomehow,
        ]),
        Mistake::new(
            "restarts-after-miss",
            "a mistype sends the player back to the start of the word",
            "After a wrong key, which letter does the player have to type next?",
        )
        .forms(&[|b| b.after_mistype = AfterMistype::RestartsTheWord]),
        MESSAGE_TEXT.forms(&[
            |b| b.prompt = |word, typed| masked(word, typed).replace('_', "*"),
            |b| b.prompt = |word, typed| masked(word, typed).replace('_', "-"),
            |b| b.prompt = |word, typed| masked(word, typed).replace('_', "\u{ff3f}"),
        ]),
    ]
}

fn words() -> Group {
    vec![
        Mistake::new(
            "fails-at-allowance",
            "a word fails one mistype too early, on the last one that is allowed",
            "If 1 mistype is allowed, does the word fail on the first mistype or on the second?",
        )
        .forms(&[
            |b| b.is_failed = |mistypes, allowance| mistypes >= allowance,
            |b| {
                b.is_failed = |mistypes, allowance| mistypes >= allowance;
                b.is_unsure_of_zero = true;
            },
        ]),
        Mistake::new(
            "fails-too-late",
            "a word allows one mistype more than it should",
            "If no mistype is allowed, what should the first one do? When do you count it?",
        )
        .forms(&[|b| b.is_failed = |mistypes, allowance| mistypes > allowance + 1]),
        carry_overs(),
        Mistake::new(
            "repeated-word-merged",
            "a word that is in the list twice is treated as one word",
            "A word can come twice and allow more mistypes the second time. How do you store it?",
        )
        .forms(&[
            |b| {
                b.words =
                    |words| words.iter().filter_map(|word| copies(words, word).next()).collect()
            },
            |b| {
                b.words = |words| {
                    words.iter().filter_map(|word| copies(words, word).next_back()).collect()
                }
            },
            |b| b.words = as_dictionary,
        ]),
        Mistake::new(
            "hit-resets-mistypes",
            "a right key sets the word's count of mistypes back to 0",
            "Are the allowed mistypes counted for each letter, or for the whole word?",
        )
        .forms(&[|b| b.resets_after_hit = true]),
        Mistake::new(
            "clear-without-health",
            "`Game Clear` is printed although the last word took the last point of health",
            "The words and the health can end on the same key. Which do you check first?",
        )
        .forms(&[|b| b.is_over = |health, is_last_word| health <= 0 && !is_last_word]),
        Mistake::new(
            "plays-on-without-health",
            "the game does not end when health reaches 0",
            "At what health is the game over, and when do you check it?",
        )
        .forms(&[
            |b| b.is_over = |health, _| health < 0,
            |b| b.is_over = |health, is_last_word| health <= 0 && is_last_word,
        ]),
    ]
}

fn copies<'a>(words: &'a [Word], of: &Word) -> impl DoubleEndedIterator<Item = &'a Word> {
    words.iter().filter(|word| word.text() == of.text())
}

/// Each spelling once, in its first place and with its last allowance.
fn as_dictionary(words: &[Word]) -> Vec<&Word> {
    let firsts = words.iter().unique_by(|word| word.text());
    firsts.filter_map(|word| copies(words, word).next_back()).collect()
}

fn carry_overs() -> Vec<Model<Behaviour>> {
    static MISTAKE: Mistake = Mistake::new(
        "mistypes-carry-over",
        "the mistypes on one word are still counted on the next",
        "What is the value of your mistype counter when a new word starts?",
    );
    let tests: [fn(&mut Behaviour); 3] = [
        |_| {},
        |b| b.judges_hits_too = true,
        |b| b.is_failed = |mistypes, allowance| mistypes == allowance + 1,
    ];
    let model = |(resets, test): (_, fn(&mut Behaviour))| {
        MISTAKE.form(move |b: &mut Behaviour| {
            (b.resets_after_typed_word, b.resets_after_failed_word) = resets;
            test(b);
        })
    };
    iproduct!([(false, false), (false, true), (true, false)], tests).map(model).collect()
}

fn rates() -> Group {
    vec![
        Mistake::new(
            "rate-rounded",
            "the rate is rounded, but its extra digits should be cut off",
            "2 hits in 3 keys is 66.66…: what should happen to the digits after the first decimal?",
        )
        .forms(&[
            |b| b.rate = RateText::OneOf(|score| rounded(score, 1)),
            |b| b.rate = RateText::OneOf(|score| rounded(score, 10)),
            |b| b.rate = RateText::OneOf(|score| rounded(score, 100)),
        ]),
        float_errors(),
        Mistake::new(
            "rate-integer-division",
            "the rate loses its decimal in a division of whole numbers",
            "A division of whole numbers drops the decimals. What could you do before you divide?",
        )
        .forms(&[
            |b| b.rate = RateText::Written(|score| format!("{}.0", score.hits * 100 / score.keys)),
            |b| b.rate = RateText::Written(|score| format!("{}.0", score.hits / score.keys * 100)),
        ]),
        Mistake::new(
            "rate-format",
            "the rate is not printed with exactly one decimal",
            "How does your language print a number such as 100.0 if you give no format?",
        )
        .forms(&[
            |b| b.rate = RateText::Written(|score| score.rate().to_string().replace(".0", "")),
            |b| b.rate = RateText::Written(|score| (score.hits * 100 / score.keys).to_string()),
            |b| b.rate = RateText::Written(|score| format!("{}00000", score.rate())),
        ]),
        Mistake::new(
            "rate-miscounted",
            "the keys of a failed word are counted wrongly in the rate",
            "Every key counts, even if its word fails. Where do you add to each total?",
        )
        .forms(&[
            |b| b.score = |tally| Score { hits: tally.hits, keys: tally.keys - tally.failed_words },
            |b| {
                b.score = |tally| Score {
                    hits: tally.hits - tally.hits_on_failed_words,
                    keys: tally.keys,
                }
            },
            |b| b.score = |tally| Score { hits: tally.letters, keys: tally.keys },
        ]),
    ]
}

/// The rate rounded to one `part` of a tenth and then cut. An exact half may go either way.
fn rounded(score: Score, part: u32) -> Vec<String> {
    let halves = 2000 * part * score.hits;
    let [up, down] = [0, 1].map(|less| (halves + score.keys - less) / (2 * score.keys) / part);
    (down..=up).map(|tenths| in_tenths(tenths as i32)).collect()
}

fn float_errors() -> Vec<Model<Behaviour>> {
    static MISTAKE: Mistake = Mistake::new(
        "rate-float-error",
        "the rate is wrong because floating-point numbers are not exact",
        "Print your rate with 20 decimals to see it. Can you use whole numbers only?",
    );
    let listed = FAULTY.iter().map(|&(formula, _)| RateText::Float(formula));
    // What all such formulas share: a tenth too low, and only where there is nothing to cut.
    let any = RateText::OneOf(|score| {
        let tenths = i32::from(score.rate().tenths());
        let mut texts = vec![in_tenths(tenths)];
        texts.extend(score.is_exact().then(|| in_tenths(tenths - 1)));
        texts.extend((score.hits == 0).then(|| "-0.0".to_owned()));
        texts
    });
    let model = |rate| MISTAKE.form(move |b: &mut Behaviour| b.rate = rate);
    listed.chain([any]).map(model).collect()
}
