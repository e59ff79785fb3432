//! Rules between values that hold in every example, and so may be the statement's.

use std::cmp::Ordering;
use std::collections::HashSet;

use itertools::Itertools;
use rust_decimal::Decimal;

use super::cell::Cell;
use super::shape::{Field, Id, List, Part, Piece};

/// With more numbers than this side by side, some are in order by chance.
const MOST_COMPARED: usize = 3;
/// A rule is firm if chance would give it at most once in so many tries.
const FIRM_ODDS: usize = 24;

pub struct Rule {
    /// As a description spells it.
    pub text: &'static str,
    /// Such a rule is hardly chance, so no step beyond the examples breaks it.
    pub is_firm: bool,
    /// Whether it keeps a number within a size, as a position in a list is.
    pub is_position: bool,
}

pub fn of_list(list: &List, is_permutation: bool) -> Vec<Rule> {
    let [Piece::Field(field)] = &list.item[..] else { return Vec::new() };
    let longest = list.seen.iter().map(Vec::len).max().unwrap_or(0);
    let is_distinct = longest >= 2 && list.seen.iter().all(|it| are_distinct(it));
    let distinct = Rule { text: "distinct", is_firm: is_permutation, is_position: false };
    let lists = numbers_of(list);
    let ascends = lists.iter().all(|it| it.is_sorted());
    let descends = lists.iter().all(|it| it.iter().rev().is_sorted())
        && lists.iter().any(|it| it.iter().dedup().count() >= 3);
    let orders =
        lists.iter().filter(|it| is_irregular(it)).flat_map(|it| 1..=it.iter().dedup().count());
    let order = Rule {
        text: if ascends { "sorted" } else { "descending" },
        is_firm: orders.fold(1, usize::saturating_mul) >= FIRM_ODDS,
        is_position: false,
    };
    let is_ordered = field.numbers().is_some() && longest >= 3 && (ascends || descends);
    is_distinct.then_some(distinct).into_iter().chain(is_ordered.then_some(order)).collect()
}

/// Whether it always has the numbers from 1 to its length.
pub fn is_permutation(list: &List) -> bool {
    let lists = numbers_of(list);
    let is_whole = |it: &Vec<Decimal>| it.iter().copied().sorted().eq((1..=it.len()).map_into());
    lists.iter().all(is_whole) && lists.iter().filter(|it| is_irregular(it)).unique().count() >= 2
}

fn numbers_of(list: &List) -> Vec<Vec<Decimal>> {
    list.seen.iter().map(|items| items.iter().filter_map(|it| it.number()).collect()).collect()
}

/// `1 2 3 4` shows no rule, since it is what people write when any list will do.
fn is_irregular(numbers: &[Decimal]) -> bool {
    !numbers.iter().tuple_windows().map(|(one, next)| next - one).all_equal()
}

/// The first value of a repeat's lines, if it never comes twice in an example.
pub fn key<'s, 'a>(body: &'s [Part<'a>]) -> Option<&'s Field<'a>> {
    let Part::Line(pieces) = body.first()? else { return None };
    let Piece::Field(field) = pieces.first()? else { return None };
    let by_example = field.cells.iter().copied().into_group_map_by(|it| it.place.0);
    let holds = by_example.values().all(|it| are_distinct(it));
    (holds && by_example.len() < field.cells.len()).then_some(field)
}

/// Whether a repeat has lines of several values, such as points, and none twice in an example.
pub fn has_distinct_records(body: &[Part]) -> bool {
    let [Part::Line(pieces)] = body else { return false };
    let fields = fields(pieces).collect_vec();
    let [first, _, ..] = fields[..] else { return false };
    let record = |(round, cell): (usize, &Cell)| {
        (cell.place.0, fields.iter().map(|it| it.cells[round].text).collect_vec())
    };
    !first.cells.iter().map(|it| it.place.0).all_unique()
        && first.cells.iter().enumerate().map(record).all_unique()
}

/// Pairs among the numbers of a block, each with the sign that always holds between them.
pub fn comparisons<'s, 'a>(
    parts: &'s [Part<'a>],
    sizes: &[Id],
) -> Vec<(&'s Field<'a>, Rule, &'s Field<'a>)> {
    let is_size = |field: &Field| sizes.contains(&field.id());
    let pieces = |part: &'s Part<'a>| if let Part::Line(pieces) = part { &pieces[..] } else { &[] };
    let fields = parts.iter().map(pieces).flat_map(fields);
    let fields = fields.filter_map(|it| Some((it, it.numbers()?))).collect_vec();
    let compared =
        fields.iter().tuple_combinations().filter_map(|((one, ones), (other, others))| {
            let orders: HashSet<Ordering> =
                ones.iter().zip(others).map(|(a, b)| a.cmp(b)).collect();
            let seen =
                [Ordering::Less, Ordering::Equal, Ordering::Greater].map(|it| orders.contains(&it));
            let text = match seen {
                [true, false, false] => "<",
                [true, true, false] => "<=",
                [false, false, true] => ">",
                [false, true, true] => ">=",
                [false, true, false] if ones.len() > 1 => "==",
                [true, false, true] => "!=",
                _ => return None,
            };
            let is_firm = match text {
                // The two ends of an edge.
                "!=" => one.limit.is_some() && other.limit.is_some(),
                _ => 2usize.saturating_pow(ones.len() as u32) >= FIRM_ODDS,
            };
            let is_position = is_size(one) && !is_size(other) && text.starts_with('>');
            let is_likely = fields.len() <= MOST_COMPARED || is_firm || is_position;
            is_likely.then_some((*one, Rule { text, is_firm, is_position }, *other))
        });
    compared.collect()
}

fn fields<'s, 'a>(pieces: &'s [Piece<'a>]) -> impl Iterator<Item = &'s Field<'a>> {
    pieces.iter().filter_map(|it| if let Piece::Field(field) = it { Some(field) } else { None })
}

fn are_distinct(cells: &[Cell]) -> bool {
    cells.iter().map(|it| it.number().map(|it| it.normalize()).ok_or(it.text)).all_unique()
}
