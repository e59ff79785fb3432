//! Two hands, the score and the trail of rounds, in play and as a result.

use ratatui::prelude::{Buffer, Line, Rect, Span, Style};

use super::bout::{Bout, Kind};
use super::hands;
use super::score::Score;
use super::throw::Throw;
use crate::games::rps::rules::Sign;
use crate::games::rps::{self};
use crate::play::entry::GameResult;
use crate::play::ui::{self, Column, Need, theme};

const RULE: &str = "After the first round the opponent copies your last sign. But if you throw the \
                    same sign twice in a row, the next throw is the one that beats it.";
const ADAPTIVE_RULE: &str = "The opponent predicts you from your favourite signs and your patterns, \
                             tries to think one step ahead of you, and follows what has worked lately. \
                             It chooses before you do. Only true randomness is safe.";
const FISTS: Throw = Throw { player: Sign::Rock, opponent: Sign::Rock };
const BETWEEN_HANDS: &str = "      ";
const LONGEST_TRAIL: usize = 24;

fn name(sign: Sign) -> &'static str {
    match sign {
        Sign::Rock => "rock",
        Sign::Paper => "paper",
        Sign::Scissors => "scissors",
    }
}

fn mark(outcome: GameResult) -> (&'static str, Style) {
    match outcome {
        GameResult::Won => ("✓", theme::GOOD),
        GameResult::Lost => ("✗", theme::BAD),
        GameResult::Drew => ("=", theme::STRONG),
    }
}

/// During a `beat` the fists are still shaking, and the last round is not shown yet.
pub fn draw(bout: &Bout, beat: Option<u32>, area: Rect, buffer: &mut Buffer) {
    let throws = &bout.throws()[..bout.throws().len() - usize::from(beat.is_some())];
    let shown = throws.last().copied().filter(|_| beat.is_none());
    let mut column = Column::new(area);
    column.items(Need::Useful, standing(bout, throws, area.width));
    column.gap();
    add_hands(&mut column, shown, if beat.is_some_and(|beat| beat % 2 == 0) { 2 } else { 0 });
    column.gap();
    match (shown, beat) {
        (Some(throw), _) => {
            let (mark, style) = mark(throw.outcome());
            column.text(Need::Vital, &format!("{mark} {}", describe(throw)), style);
        }
        (None, Some(_)) => column.text(Need::Vital, "Rock, paper, scissors…", theme::FAINT),
        (None, None) => column.text(Need::Vital, invitation(bout), theme::PLAIN),
    }
    column.gap();
    add_trail(&mut column, throws);
    column.render(buffer);
}

fn invitation(bout: &Bout) -> &'static str {
    match bout.kind() {
        Kind::Exercise { .. } => "The first round that is not a tie decides the game.",
        Kind::Rule { .. } => "This opponent follows a rule. Can you find it?",
        Kind::Adaptive { .. } => "This opponent learns your habits. Try not to have any.",
    }
}

fn describe(throw: Throw) -> String {
    let triumph = |winner| match winner {
        Sign::Rock => "Rock blunts scissors",
        Sign::Paper => "Paper wraps rock",
        Sign::Scissors => "Scissors cut paper",
    };
    match throw.outcome() {
        GameResult::Won => format!("{}. Your round!", triumph(throw.player)),
        GameResult::Lost => format!("{}. The opponent's round.", triumph(throw.opponent)),
        GameResult::Drew => format!("A tie: both threw {}.", name(throw.player)),
    }
}

fn standing(bout: &Bout, throws: &[Throw], width: u16) -> Vec<Line<'static>> {
    match *bout.kind() {
        Kind::Exercise { rounds, .. } => {
            vec![ui::labelled("rounds played", format!("{} of {rounds}", throws.len()))]
        }
        Kind::Rule { wins, .. } | Kind::Adaptive { wins, .. } => {
            let Score { won, lost, .. } = Score::of(throws);
            let pips = |count: u32, style| {
                Line::from(ui::meter(count.into(), wins.into(), ["●", "○"], style))
            };
            let score = Line::styled(format!("you {won} – {lost} opponent"), theme::STRONG);
            if u64::from(wins) <= ui::LONGEST_METER && u32::from(width) >= 4 * wins + 30 {
                vec![pips(won, theme::ACCENT), score, pips(lost, theme::RIVAL)]
            } else {
                vec![score, ui::labelled("first to", wins)]
            }
        }
    }
}

fn add_hands(column: &mut Column<'_>, throw: Option<Throw>, lift: usize) {
    let Throw { player, opponent } = throw.unwrap_or(FISTS);
    let side_by_side = |(left, right): (String, String)| {
        Line::from_iter([
            Span::styled(left, theme::ACCENT),
            Span::raw(BETWEEN_HANDS),
            Span::styled(right, theme::RIVAL),
        ])
    };
    let caption = |who: &str, sign| {
        let text = if throw.is_some() { format!("{who}: {}", name(sign)) } else { who.to_owned() };
        format!("{text:^width$}", width = hands::WIDTH.into())
    };
    let captions = (caption("you", player), caption("opponent", opponent));
    let rows = hands::rows(player, false, lift).zip(hands::rows(opponent, true, lift));
    column.lines(Need::Picture, rows.chain([captions]).map(side_by_side));
}

/// The latest rounds as initials, a column each, which is where a pattern shows.
fn add_trail(column: &mut Column<'_>, throws: &[Throw]) {
    let room = usize::from(column.width().saturating_sub(8) / 2).min(LONGEST_TRAIL);
    let latest = &throws[throws.len().saturating_sub(room)..];
    let row = |label: &str, cell: &dyn Fn(Throw) -> (&'static str, Style)| {
        let label = Span::styled(format!("{label:>8}"), theme::FAINT);
        let cells = latest.iter().map(|&throw| cell(throw));
        let cells = cells.map(|(text, style)| Span::styled(format!(" {text}"), style));
        if latest.is_empty() {
            Line::raw(" ")
        } else {
            std::iter::once(label).chain(cells).collect()
        }
    };
    column.lines(
        Need::Useful,
        [
            row("you", &|throw| (&name(throw.player)[..1], theme::ACCENT)),
            row("opponent", &|throw| (&name(throw.opponent)[..1], theme::RIVAL)),
            row("", &|throw| mark(throw.outcome())),
        ],
    );
}

pub fn add_result(bout: &Bout, shows_secret: bool, column: &mut Column<'_>) {
    let (Some(outcome), Some(&last)) = (bout.outcome(), bout.throws().last()) else { return };
    let (record, score) = (bout.record(), Score::of(bout.throws()));
    let who = match outcome {
        GameResult::Won => "You win",
        GameResult::Lost => "The opponent wins",
        GameResult::Drew => "A draw",
    };
    let verdict = match record {
        Some(_) => format!("{who} in round {}", bout.throws().len()),
        None => format!("{who} the match, {score}"),
    };
    let (mark, style) = mark(outcome);
    column.line(Need::Vital, Span::styled(format!(" {mark} {verdict} "), style.reversed()));
    column.gap();
    if shows_secret {
        let is_adaptive = matches!(bout.kind(), Kind::Adaptive { .. });
        column.text(Need::Vital, if is_adaptive { ADAPTIVE_RULE } else { RULE }, theme::STRONG);
    } else {
        add_hands(column, Some(last), 0);
    }
    column.gap();
    add_trail(column, bout.throws());
    for line in record.iter().flat_map(rps::output) {
        column.gap();
        let label = "The exercise, speaking for the opponent, prints";
        let label = textwrap::wrap(label, usize::from(column.width().max(1))).into_iter();
        let label = label.map(|part| Line::styled(part, theme::FAINT));
        column.items(Need::Useful, label.chain([line.to_string().into()]));
    }
}
