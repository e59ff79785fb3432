//! What a sentence calls some values of a test, such as "the numbers on line 2".

use crate::check::condition::{Argument, Lines, Origin, Part, Subject, Test, Unit};

const ORDINALS: [&str; 6] = ["first", "second", "third", "fourth", "fifth", "sixth"];

pub struct Noun {
    /// With its article, for a subject that is one value.
    pub the: String,
    pub one: String,
    pub many: String,
    /// The two halves of `one`, for a verb to go between.
    pub head: String,
    pub place: String,
}

impl Noun {
    pub fn of(Subject { origin, unit, is_single }: &Subject) -> Self {
        let unit = match unit {
            Unit::Number => "number",
            Unit::Word => "word",
            Unit::Character => "character",
            Unit::Line => "line",
            Unit::Item => "item",
            Unit::Value => "value",
        };
        match origin {
            Origin::Lines(Lines::Keyword(word), _) if unit == "line" => {
                Self::placed(&format!("`{word}` line"), "")
            }
            Origin::Lines(lines, part) => {
                let place = place(lines, *is_single);
                match part {
                    Part::All => Self::placed(unit, &place),
                    Part::Nth(index) if *is_single => {
                        Self::placed(&format!("{} {unit}", ORDINALS[*index]), &place)
                    }
                    Part::Nth(index) => Self::placed(
                        unit,
                        &format!(" in column {} of the {unit}s{place}", index + 1),
                    ),
                    Part::AfterFirst if matches!(lines, Lines::One(_)) => {
                        Self::placed(unit, &format!(" after the count{place}"))
                    }
                    Part::AfterFirst => Self::placed(unit, " after the count"),
                }
            }
            Origin::Named { name, is_list: false } => Self {
                the: format!("`{name}`"),
                many: format!("values of `{name}`"),
                ..Self::placed(&format!("`{name}`"), "")
            },
            Origin::Named { name, .. } | Origin::Variable(name) => {
                Self::placed(unit, &format!(" in `{name}`"))
            }
            Origin::Argument(given) if unit == "value" => {
                let (noun, place) = argument(given);
                Self::placed(&noun, &place)
            }
            Origin::Argument(given) => {
                let (noun, place) = argument(given);
                Self::placed(unit, &format!(" in the {noun}{place}"))
            }
            Origin::Calls(function) => Self::placed("call", &format!(" of `{function}`")),
            Origin::Expected => Self::placed(unit, " in the right answer"),
        }
    }

    fn placed(noun: &str, place: &str) -> Self {
        let one = format!("{noun}{place}");
        let (the, many) = (format!("the {one}"), format!("{noun}s{place}"));
        Self { the, one, many, head: noun.into(), place: place.into() }
    }
}

fn place(lines: &Lines, is_single: bool) -> String {
    match lines {
        Lines::One(index) => format!(" on line {}", index + 1),
        Lines::Rest { after: 0, before_last: false } if is_single => String::new(),
        Lines::Rest { after: 0, before_last: false } => " in the input".into(),
        Lines::Rest { after: 0, before_last: true } => " before the last line".into(),
        Lines::Rest { after, before_last: false } => format!(" after line {after}"),
        Lines::Rest { after, .. } => format!(" between line {after} and the last line"),
        Lines::Keyword(word) => format!(" after `{word}`"),
    }
}

/// Its noun, and which function it belongs to.
fn argument(given: &Argument) -> (String, String) {
    let noun = match given {
        Argument { is_only_list: true, .. } => "list".into(),
        Argument { is_only_argument: true, .. } => "argument".into(),
        Argument { index, .. } => format!("{} argument", ORDINALS[*index]),
    };
    let place = format!(" given to `{}`", given.function);
    (noun, if given.is_only_function { String::new() } else { place })
}

/// For a test of how many values a subject has, if there is a shorter way to say it.
pub fn count_is(subject: &Subject, test: &Test, is_negated: bool) -> Option<String> {
    let Noun { one, many, .. } = Noun::of(subject);
    Some(match (test, is_negated, &subject.origin) {
        (Test::Equals(0), _, Origin::Argument(given)) if subject.unit != Unit::Value => {
            let ((noun, place), not) = (argument(given), if is_negated { " not" } else { "" });
            format!("the {noun}{place} is{not} empty")
        }
        (Test::Equals(0), false, Origin::Calls(name)) => format!("the test does not call `{name}`"),
        (Test::Equals(0), true, Origin::Calls(name)) => format!("the test calls `{name}`"),
        (Test::Equals(0), false, Origin::Expected) if subject.unit == Unit::Line => {
            "nothing should be printed".into()
        }
        (Test::Equals(0), false, _) => format!("there are no {many}"),
        (Test::Equals(0), true, _) => format!("there is at least one {one}"),
        (Test::Equals(1), false, _) => format!("there is just one {one}"),
        (Test::Equals(count), false, _) => format!("there are exactly {count} {many}"),
        (Test::AtLeast(count), false, _) => format!("there are at least {count} {many}"),
        (Test::AtLeast(count), true, _) => format!("there are fewer than {count} {many}"),
        _ => return None,
    })
}
