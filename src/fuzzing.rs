//! What the fuzzers in `fuzz/` call. No bytes may make any of these panic.

use std::io::{self, Read};

use crate::exercise::{Message, TestCase, random};
use crate::games::GameId;
use crate::input_format::Description;
use crate::language::Staging;
use crate::text::{Error, Mode, Reader, is_letter};
use crate::{play, program, toolchain};

/// Gives a byte for each read, so that the reader cannot take its fast paths.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(1).read(buffer)
    }
}

/// Also asserts that strict input is tolerated, that it does not matter how the bytes arrive, and
/// that a game plays as its record does.
pub fn game_input(bytes: &[u8]) {
    for game in GameId::ALL {
        let tolerant = run(game, bytes, Mode::default());
        let strict = run(game, bytes, Mode { strict: true, live: false });
        assert!(strict.is_none() || strict == tolerant);
        for (strict, at_once) in [(false, &tolerant), (true, &strict)] {
            assert_eq!(&run(game, Trickle(bytes), Mode { strict, live: false }), at_once);
            run(game, bytes, Mode { strict, live: true });
        }
        let case = game.read(&mut Reader::new(bytes, Mode::default(), drop)).ok();
        let expected = game.exercise().expected(case.as_slice()).expect("games always answer");
        let output = expected.iter().flatten().map(|lines| Message::lines(lines)).next();
        assert_eq!(output.clone().map(String::into_bytes), tolerant);
        let steps = case.map(|case| game.exercise().narrate(&case).steps);
        assert_eq!(steps.map(|steps| steps.into_iter().map(|step| step.printed).collect()), output);
    }
}

fn run(game: GameId, bytes: impl Read, mode: Mode) -> Option<Vec<u8>> {
    let mut printed = Vec::new();
    let result = game.run(&mut Reader::new(bytes, mode, drop), &mut printed);
    if let Err(Error::Invalid(invalid)) = &result {
        assert!(invalid.render("input").contains("line "));
    }
    result.ok().map(|()| printed)
}

/// Also asserts that every word that is read can be typed.
pub fn word_list(bytes: &[u8]) {
    let words = play::typing::words::read(&mut Reader::new(bytes, Mode::default(), drop));
    for word in words.map(|list| list.words).unwrap_or_default() {
        assert!(!word.is_empty() && word.chars().all(is_letter));
    }
}

/// Also asserts that every entry that is read can be written and read again.
pub fn history(bytes: &[u8]) {
    for entry in play::history::parse(bytes).0 {
        let line = serde_json::to_vec(&entry).expect("an entry can be written");
        assert_eq!(play::history::parse(&line).0.len(), 1);
    }
}

/// A description, and after a zero byte an input. Also asserts that what is written can be read.
pub fn description(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let (text, input) = text.split_once('\0').unwrap_or((&text, ""));
    let description = match Description::parse(text) {
        Ok(description) => description,
        Err(invalid) => return assert!(invalid.render("input.txt").contains("line ")),
    };
    let read = description.read(input).map_err(|invalid| invalid.render("input")).ok();
    let random = description.random(&mut random::seeded(0), &[]);
    // The longest take long, and can be read in too many ways.
    for input in read.into_iter().chain(random).filter(|input| input.len() < 200) {
        for axis in description.axes(&input) {
            for moved in [axis.low(), axis.at(1), axis.high()].into_iter().filter_map(|it| it.1) {
                assert!(moved.len() >= 200 || description.read(&moved).is_ok(), "{moved:?}");
            }
        }
        let shrink_candidates = description.shrink_candidates(&input);
        for input in shrink_candidates.iter().step_by(17).map(TestCase::input).chain([&*input]) {
            assert!(description.read(input).is_ok(), "{input:?}");
        }
    }
}

/// The bytes as a source file in each language, and as the trace of a crash.
pub fn source_file(bytes: &[u8]) {
    let text = program::decode(bytes);
    toolchain::all().for_each(|toolchain| (toolchain.inspect)(&text));
    toolchain::read_any_crash(&text, &Staging::default());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_samples_pass_every_target() {
        let samples = ["examples", "tests/programs", "tests/stats"]
            .into_iter()
            .flat_map(walkdir::WalkDir::new);
        let samples: Vec<_> =
            samples.filter_map(|entry| std::fs::read(entry.unwrap().path()).ok()).collect();
        assert!(samples.len() > 40);
        for bytes in &samples {
            [game_input, word_list, history, description, source_file]
                .iter()
                .for_each(|target| target(bytes));
        }
    }
}
