//! Hits and mistypes by the key that was expected, and the keyboard that shows them.

use std::collections::BTreeMap;

use itertools::Itertools;
use ratatui::prelude::{Line, Span, Style};
use serde::{Deserialize, Serialize};

use super::letters::{self, lower};
use super::speed::Stroke;
use crate::games::typing::rules::Event;
use crate::play::ui::{self, theme};

const ROWS: [&str; 3] = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];
/// In cells, with room for a `%` under each key.
const WIDE_HEAT_MAP: u16 = 59;
/// Hits added to each key when ranking, so that one slip on a rare letter does not lead.
const BENEFIT_OF_DOUBT: f64 = 5.0;
/// The share of mistypes that each heat starts at, its style and its name.
const HEATS: [(f64, Style, &str); 3] = [
    (0.0, theme::GOOD, "under 4%"),
    (0.04, theme::WARM, "4 to 10%"),
    (0.1, theme::BAD, "10% or more"),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub hits: u32,
    pub mistypes: u32,
}

impl Tally {
    fn presses(self) -> f64 {
        f64::from(self.hits) + f64::from(self.mistypes)
    }

    fn weakness(self) -> f64 {
        f64::from(self.mistypes) / (self.presses() + BENEFIT_OF_DOUBT)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Keys(BTreeMap<char, Tally>);

impl Keys {
    /// Of several mistypes running, only the first counts: the others were meant for later letters.
    pub fn of(strokes: &[Stroke]) -> Self {
        let mut tallies = Vec::new();
        let mut follows_a_mistype = false;
        for stroke in strokes {
            if stroke.is_hit() || !follows_a_mistype {
                let hits = u32::from(stroke.is_hit());
                tallies.push((lower(stroke.expected), Tally { hits, mistypes: 1 - hits }));
            }
            follows_a_mistype = stroke.event == Event::Mistype;
        }
        tallies.into_iter().collect()
    }

    pub fn iter(&self) -> impl Iterator<Item = (char, Tally)> {
        self.0.iter().map(|(&key, &tally)| (key, tally))
    }

    /// Up to five keys with mistypes, the weakest first.
    pub fn weakest(&self) -> Vec<(char, Tally)> {
        let weak = self.iter().filter(|(_, tally)| tally.mistypes > 0);
        let weakest = weak.sorted_by(|one, other| other.1.weakness().total_cmp(&one.1.weakness()));
        weakest.take(5).collect()
    }

    /// Each of the weakest keys with its mistypes and its presses, such as `e 3/14`.
    pub fn weakest_items(&self) -> Vec<Line<'static>> {
        let item = |(key, tally): (char, Tally)| {
            Line::from_iter([
                Span::styled(letters::shown(key), theme::BAD),
                Span::raw(format!(" {}/{}", tally.mistypes, tally.presses())),
            ])
        };
        self.weakest().into_iter().map(item).collect()
    }

    /// The keyboard, each key coloured by its share of mistypes and with that share under it.
    pub fn heat_map(&self, width: u16) -> Vec<Line<'static>> {
        let (cap, unit) = if width >= WIDE_HEAT_MAP { (5, "% ") } else { (3, "") };
        let heat = |key| {
            let tally = self.0.get(&key).filter(|tally| tally.presses() > 0.0)?;
            let share = f64::from(tally.mistypes) / tally.presses();
            Some((share, HEATS[HEATS.partition_point(|heat| heat.0 <= share) - 1].1))
        };
        let caps = keyboard(|key| {
            let style = heat(key).map_or(theme::FAINT, |(_, style)| style.reversed());
            Span::styled(format!("{key:^cap$}"), style)
        });
        let shares = keyboard(|key| match heat(key) {
            None => Span::raw(" ".repeat(cap)),
            Some((0.0, style)) => Span::styled(format!("{:^cap$}", "·"), style),
            Some((share, style)) => Span::styled(format!("{:>3.0}{unit}", 100.0 * share), style),
        });
        let legend =
            HEATS.map(|(_, style, name)| Line::styled(format!("■ {name}"), style.not_bold()));
        let rows = caps.into_iter().zip(shares).flat_map(<[Line<'_>; 2]>::from);
        rows.chain(ui::flow(legend, 3, width)).collect()
    }
}

impl FromIterator<(char, Tally)> for Keys {
    fn from_iter<I: IntoIterator<Item = (char, Tally)>>(tallies: I) -> Self {
        let mut keys = BTreeMap::<char, Tally>::new();
        for (key, more) in tallies {
            let sum = keys.entry(key).or_default();
            sum.hits = sum.hits.saturating_add(more.hits);
            sum.mistypes = sum.mistypes.saturating_add(more.mistypes);
        }
        Self(keys)
    }
}

/// Three staggered rows of keys, which `cap` draws all of one width.
pub fn keyboard(cap: impl Fn(char) -> Span<'static>) -> Vec<Line<'static>> {
    let row = |(letters, indent): (&str, usize)| {
        let gaps = std::iter::once(indent).chain(std::iter::repeat(1));
        let keys = gaps.zip(letters.chars());
        keys.flat_map(|(gap, key)| [" ".repeat(gap).into(), cap(key)]).collect()
    };
    ROWS.into_iter().zip([0, 1, 3]).map(row).collect()
}
