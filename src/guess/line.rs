//! The shape of one line: its values, the text between them, and its lists.
//!
//! Every way to split the line gets a cost for how unlikely it is, and the cheapest wins.

use std::collections::HashSet;

use itertools::Itertools;
use regex_lite::Regex;

use super::cell::{Cell, Place};
use super::earlier::Earlier;
use super::shape::{Count, Field, Id, List, Part, Piece};
use crate::text::regex;

/// A plain line of a block costs 10.
pub type Cost = u32;

const NUMBERS_AS_TEXT: Cost = 100;
const WORDS_AMONG_NUMBERS: Cost = 40;
const TEXT_WITH_SPACES: Cost = 35;
const TEXT_WITH_VALUES: Cost = 30;
const NAME_WITH_SPACES: Cost = 6;
const PUNCTUATION_IN_A_WORD: Cost = 12;
const UNCOUNTED_LIST: Cost = 10;
const COMMANDS: Cost = 18;
/// A line with more values than this is a list, even if it has as many in every example.
const MOST_FIELDS: usize = 6;
const MOST_COMMANDS: usize = 12;
const MOST_SEPARATORS: usize = 4;
/// How often a line is split, and its parts again.
const DEEPEST: usize = 3;

type Priced<T> = (Cost, T);

#[derive(Clone, Copy)]
pub struct Splitter<'s> {
    /// The texts that the right program has in quotes.
    pub literals: &'s HashSet<String>,
    depth: usize,
}

impl<'s> Splitter<'s> {
    pub fn new(literals: &'s HashSet<String>) -> Self {
        Self { literals, depth: 0 }
    }

    pub fn for_whole_lines(self) -> Self {
        Self { depth: DEEPEST, ..self }
    }

    /// `cells` are the same line of the format, wherever the examples have it.
    pub fn line<'a>(self, cells: &[Cell<'a>], earlier: &Earlier) -> Priced<Part<'a>> {
        let (cost, pieces) = self.pieces(cells, earlier);
        let commands = [false, true].map(|by_first| self.commands(cells, earlier, by_first));
        let cheaper =
            commands.into_iter().flatten().min_by_key(|it| it.0).filter(|it| it.0 <= cost);
        cheaper.unwrap_or((cost, Part::Line(pieces)))
    }

    /// Lines of several kinds, which are told apart by their keywords or by their first word.
    fn commands<'a>(
        self,
        cells: &[Cell<'a>],
        earlier: &Earlier,
        by_first: bool,
    ) -> Option<Priced<Part<'a>>> {
        let is_repeated = !cells.iter().map(|it| it.place.0).all_unique();
        let kind = |cell: &Cell<'a>| {
            let tokens = regex!(r"-?\d[\d.]*|[^\s:|,;>=-]+").find_iter(cell.text).enumerate();
            let token = |(index, it): (usize, regex_lite::Match<'a>)| match it.as_str() {
                _ if cell.slice(it.range()).number().is_some() => "#",
                word if self.literals.contains(word) || by_first && index == 0 => word,
                _ => "",
            };
            tokens.map(token).collect_vec()
        };
        let kinds = cells.iter().map(kind).collect_vec();
        let different = kinds.iter().unique().collect_vec();
        let is_word = |it: &&str| !["", "#"].contains(it);
        let has_keywords = different.iter().filter(|it| it.iter().any(is_word)).count();
        if !is_repeated
            || self.depth > 0
            || !(2..=MOST_COMMANDS).contains(&different.len())
            || different.iter().all(|it| it.len() <= 1 && **it != ["#"])
            || has_keywords == 0
        {
            return None;
        }
        let option = |kind: &&Vec<&str>| {
            let own = cells.iter().zip(&kinds).filter(|it| it.1 == *kind).map(|it| *it.0);
            let (cost, pieces) = self.pieces(&own.collect_vec(), earlier);
            (cost, vec![Part::Line(pieces)])
        };
        let options = different.iter().sorted_by_key(|it| it.len()).map(option);
        let (costs, options): (Vec<Cost>, Vec<_>) = options.unzip();
        let is_known = !by_first && has_keywords + 1 >= different.len();
        let mean = costs.iter().sum::<Cost>() / costs.len() as Cost;
        Some((mean + if is_known { 0 } else { COMMANDS }, Part::OneOf(options)))
    }

    fn pieces<'a>(self, cells: &[Cell<'a>], earlier: &Earlier) -> Priced<Vec<Piece<'a>>> {
        if cells.iter().all(|it| it.text.is_empty()) {
            return (0, Vec::new());
        }
        if let Some(found) =
            self.sentence(cells, earlier).or_else(|| self.letters_and_digits(cells, earlier))
        {
            return found;
        }
        let (cost, field) = self.field(cells, earlier);
        let mut best = (cost, vec![Piece::Field(field)]);
        // Where spaces are doubled in a text, the exercise may be about them.
        let has_odd_spaces = |it: &Cell| {
            regex!(r"^\s|\s\s|\t").is_match(it.text)
                && it.split(" ").iter().any(|it| it.number().is_none())
        };
        if cost == 0 || self.depth == DEEPEST || cells.iter().any(has_odd_spaces) {
            return best;
        }
        let inner = Self { depth: self.depth + 1, ..self };
        let splits = separators(cells).into_iter().filter_map(|it| inner.split(cells, it, earlier));
        for other in self.unwrapped(cells, earlier).into_iter().chain(splits) {
            best = if other.0 < best.0 { other } else { best };
        }
        best
    }

    /// Words, and then a mark that every cell ends with.
    fn sentence<'a>(self, cells: &[Cell<'a>], earlier: &Earlier) -> Option<Priced<Vec<Piece<'a>>>> {
        let (words, marks) = self.halves(cells, regex!(r"^(.*[A-Za-z])[.?!]$"))?;
        let mark = marks.iter().map(|it| it.text).all_equal_value().ok()?;
        let (cost, pieces) = self.pieces(&words, earlier);
        Some((cost, [pieces, vec![Piece::Text(mark.into())]].concat()))
    }

    /// Letters and digits that touch, as in the square `e4` or in `12kg`.
    fn letters_and_digits<'a>(
        self,
        cells: &[Cell<'a>],
        earlier: &Earlier,
    ) -> Option<Priced<Vec<Piece<'a>>>> {
        let patterns = [regex!(r"^([A-Za-z]+)\d+$"), regex!(r"^(\d+)[A-Za-z]+$")];
        let halves = patterns.into_iter().find_map(|it| self.halves(cells, it))?;
        let field = |cells: Vec<Cell<'a>>| {
            Piece::Field(Field { is_half_of_token: true, ..self.field(&cells, earlier).1 })
        };
        Some((0, vec![field(halves.0), field(halves.1)]))
    }

    /// The start of each cell that `pattern` captures, and the rest. One cell shows no pattern.
    fn halves<'a>(
        self,
        cells: &[Cell<'a>],
        pattern: &Regex,
    ) -> Option<(Vec<Cell<'a>>, Vec<Cell<'a>>)> {
        let halves = |cell: &Cell<'a>| {
            let end = pattern.captures(cell.text)?[1].len();
            let is_keyword = self.literals.contains(cell.text);
            (!is_keyword).then(|| (cell.slice(0..end), cell.slice(end..cell.text.len())))
        };
        (cells.len() > 1 && self.depth < DEEPEST).then(|| cells.iter().map(halves).collect())?
    }

    fn field<'a>(self, cells: &[Cell<'a>], earlier: &Earlier) -> Priced<Field<'a>> {
        let mut field = Field::new(cells);
        let lengths = cells.iter().map(|it| (it.place, it.length())).collect_vec();
        let has_spaces = cells.iter().any(|it| it.text.contains([' ', '\t']));
        let numbers = field.numbers();
        let may_be_row = lengths.iter().any(|it| it.1 >= 3)
            && (numbers.is_none() && cells.len() >= 3 && self.depth == 0
                || !lengths.iter().map(|it| it.1).all_equal())
            && cells
                .iter()
                .all(|it| it.number().is_none() || it.text.bytes().all(|it| it.is_ascii_digit()));
        let is_keywords =
            2 * field.words().iter().filter(|it| self.literals.contains(**it)).count()
                >= field.words().len();
        if may_be_row && !has_spaces && !is_keywords {
            let count = earlier.count_of(&lengths).filter(|it| matches!(it, Count::Of(_, 0)));
            field.length =
                count.or_else(|| shared(&lengths).filter(|_| numbers.is_none() && self.depth == 0));
        }
        if field.length.is_some() {
            return (0, field);
        }
        let Some(numbers) = numbers else { return (self.cost_of_text(cells, is_keywords), field) };
        field.limit = earlier.limit_of(cells);
        // A budget does not belong among the small amounts that follow it.
        let digits = numbers.iter().map(|it| it.abs().trunc().to_string().len() as Cost);
        let by_example = cells.iter().map(|it| it.place.0).zip(digits).into_grouping_map().minmax();
        let spreads = by_example.into_values().filter_map(|it| it.into_option());
        let spread = spreads.map(|(least, most)| most - least).max().unwrap_or(0);
        (4 * spread.saturating_sub(1).min(3), field)
    }

    /// Of taking each cell as one string.
    fn cost_of_text(self, cells: &[Cell], is_keywords: bool) -> Cost {
        let numbers = cells.iter().filter(|it| it.number().is_some()).count();
        let is_name = |it: &Cell| regex!(r"^[^\s\d,;:|]+( [^\s\d,;:|]+){0,3}$").is_match(it.text);
        let is_word = |it: &Cell| it.length() == 1 || it.text.chars().all(char::is_alphanumeric);
        let is_numbers = |it: &Cell| it.split(" ").iter().all(|it| it.number().is_some());
        if numbers < cells.len() && cells.iter().all(is_numbers) {
            NUMBERS_AS_TEXT
        } else if (1..cells.len()).contains(&numbers) {
            WORDS_AMONG_NUMBERS
        } else if numbers > 0 || is_keywords {
            0
        } else if cells.iter().any(|it| it.text.contains([' ', '\t'])) {
            if self.depth > 0 && cells.iter().all(is_name) {
                NAME_WITH_SPACES
            } else {
                TEXT_WITH_SPACES
            }
        } else if cells.iter().all(is_word) {
            0
        } else if cells.iter().any(|it| regex!(r"\d\W+\w+\W+\d").is_match(it.text)) {
            TEXT_WITH_VALUES
        } else {
            PUNCTUATION_IN_A_WORD
        }
    }

    /// Without the brackets or the unit that every cell has, as in `[1, 2]` or `20%`.
    fn unwrapped<'a>(
        self,
        cells: &[Cell<'a>],
        earlier: &Earlier,
    ) -> Option<Priced<Vec<Piece<'a>>>> {
        let common = |pattern: &Regex| {
            let found = cells.iter().map(|it| pattern.find(it.text).map_or("", |it| it.as_str()));
            found.unique().exactly_one().unwrap_or_default()
        };
        let (before, after) = (common(regex!(r#"^[\[("'<$]"#)), common(regex!(r#"[\])"'>%]$"#)));
        let length = before.len() + after.len();
        if length == 0
            || cells.iter().any(|it| it.text.len() <= length)
            || before.is_empty() && after != "%"
        {
            return None;
        }
        let inside = cells.iter().map(|it| it.slice(before.len()..it.text.len() - after.len()));
        let deeper = Self { depth: self.depth.max(1), ..self };
        let (cost, pieces) = deeper.pieces(&inside.collect_vec(), earlier);
        Some((
            cost + 1,
            [vec![Piece::Text(before.into())], pieces, vec![Piece::Text(after.into())]].concat(),
        ))
    }

    /// The cheapest way to read the parts between separators: as fields, as a list, or as fields
    /// around a list.
    fn split<'a>(
        self,
        cells: &[Cell<'a>],
        separator: &str,
        earlier: &Earlier,
    ) -> Option<Priced<Vec<Piece<'a>>>> {
        let rows = cells.iter().map(|it| it.split(separator)).collect_vec();
        let is_ragged = |it: &Cell| it.text.is_empty() || it.text.trim_ascii() != it.text;
        if rows.iter().flatten().any(is_ragged) {
            return None;
        }
        let (least, most) = rows.iter().map(Vec::len).minmax().into_option()?;
        let around = |(before, after): (usize, usize)| {
            let (mut cost, mut pieces, mut earlier) = (0, Vec::new(), earlier.clone());
            let mut add = |priced: &dyn Fn(&Earlier) -> Option<Priced<Vec<Piece<'a>>>>| {
                let (own, new) = priced(&earlier)?;
                (cost, earlier) = (cost + own, earlier.with(&new));
                pieces.extend((!pieces.is_empty()).then(|| Piece::Text(separator.into())));
                pieces.extend(new);
                Some(())
            };
            for index in 0..before {
                add(&|earlier| {
                    Some(self.pieces(&rows.iter().map(|it| it[index]).collect_vec(), earlier))
                })?;
            }
            if before < most {
                let lists =
                    rows.iter().map(|it| it[before..it.len() - after].to_vec()).collect_vec();
                add(&|earlier| self.list(cells, &lists, separator, earlier))?;
                cost += 3 * (before + after) as Cost;
            }
            for _ in 0..after {
                let last = rows.iter().map(|it| it[it.len() - 1]).collect_vec();
                let is_marker = last.iter().map(|it| it.text).all_equal()
                    && last.len() > 1
                    && last[0].whole_number().is_none_or(|it| it <= 0);
                let (own, new) = match is_marker {
                    true => (0, vec![Piece::Text(last[0].text.into())]),
                    false => self.pieces(&last, &earlier),
                };
                cost = (cost + own).saturating_sub(if is_marker { 4 } else { 0 });
                pieces.extend([Piece::Text(separator.into())].into_iter().chain(new));
            }
            Some((cost, pieces))
        };
        let record = (least == most && (2..=MOST_FIELDS).contains(&most)).then_some((most, 0));
        let lists = [(0, 0), (1, 0), (2, 0), (0, 1), (1, 1)].into_iter();
        let lists = lists.filter(|(before, after)| {
            most > before + after + 1 && (least > before + after || before + after == 0)
        });
        let priced = |way: (usize, usize)| {
            // A count that fits is better evidence than a number of values that happens to stay.
            around(way).map(|(cost, pieces)| {
                (cost + if Some(way) == record { most as Cost } else { 0 }, pieces)
            })
        };
        record.into_iter().chain(lists).filter_map(priced).min_by_key(|it| it.0)
    }

    fn list<'a>(
        self,
        cells: &[Cell<'a>],
        lists: &[Vec<Cell<'a>>],
        separator: &str,
        earlier: &Earlier,
    ) -> Option<Priced<Vec<Piece<'a>>>> {
        let length =
            |(cell, list): (&Cell, &Vec<Cell>)| (list.first().unwrap_or(cell).place, list.len());
        let lengths = cells.iter().zip(lists).map(length).collect_vec();
        let given = earlier.count_of(&lengths);
        let count =
            given.or(shared(&lengths)).unwrap_or(Count::between(lengths.iter().map(|it| it.1)));
        let items = lists.concat();
        let id = Id::LengthOf(items.first()?.place);
        let (cost, item) = self.pieces(&items, &earlier.using(count));
        let cost = cost
            + match count {
                Count::Of(_, 0) => 0,
                Count::Of(..) | Count::Product(..) => 4,
                Count::Between(..) | Count::Shared(..) => UNCOUNTED_LIST,
            };
        let list = List { id, count, separator: separator.into(), item, seen: lists.into() };
        Some((cost, vec![Piece::List(list)]))
    }
}

/// For rows that are all as long within each example, though no number says how long.
fn shared(lengths: &[(Place, usize)]) -> Option<Count> {
    let by_example =
        lengths.iter().map(|&((example, _), length)| (example, length)).into_group_map();
    let is_grid = by_example.values().all(|it| it.iter().all_equal())
        && lengths.len() >= by_example.len() + 2;
    let (least, most) = lengths.iter().map(|it| it.1).minmax().into_option()?;
    is_grid.then_some(Count::Shared(least, most))
}

/// What stands between the values of most cells. The longest come first, since `, ` holds a space.
fn separators<'a>(cells: &[Cell<'a>]) -> Vec<&'a str> {
    let marks = regex!(r" ?(<?[-=]+>|[,;:|/#=@&*+<>~]+) ?| - ");
    let of = |cell: &Cell<'a>| {
        let hyphen = regex!(r"\w-\w").is_match(cell.text).then_some("-");
        let point = regex!(r"\d\.\d+\.\d").is_match(cell.text).then_some(".");
        marks
            .find_iter(cell.text)
            .map(|it| it.as_str())
            .chain(hyphen)
            .chain(point)
            .unique()
            .collect_vec()
    };
    let counts = cells.iter().flat_map(of).counts();
    let common = counts.into_iter().filter(|&(_, count)| 2 * count >= cells.len()).map(|it| it.0);
    let common =
        common.sorted_by_key(|it| (std::cmp::Reverse(it.len()), *it)).take(MOST_SEPARATORS);
    common.chain([" "]).collect()
}
