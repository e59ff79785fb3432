//! Everything that differs between the places where a report is shown.

use crate::check::Limits;

#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub room: Room,
    /// Characters shown of a line of output.
    pub output_width: usize,
    /// Characters shown of a line of source and its number.
    pub source_width: usize,
    /// The limits that the program ran under.
    pub limits: Limits,
    /// How many times the exercise's own time limit that is.
    pub time_factor: u32,
    /// Whether the repair itself is shown, and not only its place.
    pub shows_repair: bool,
    /// On a class's pages, the caption says how many tests passed, since the mark may depend on
    /// that. The scope is left to their footer.
    pub is_graded: bool,
    pub has_stepper: bool,
    pub files: Files,
    /// For each failure.
    pub commands: &'a [Commands],
}

impl Options<'_> {
    /// A page with none of the extras.
    pub fn new(limits: Limits) -> Self {
        Self {
            room: Room::Page,
            output_width: 160,
            source_width: 160,
            limits,
            time_factor: 1,
            shows_repair: false,
            is_graded: false,
            has_stepper: false,
            files: Files::None,
            commands: &[],
        }
    }
}

/// How much of a report there is room for, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Room {
    /// The first failure, with little of a long input. A terminal also drops its empty lines.
    Tight,
    /// The first failure, without its commands.
    OneFailure,
    /// Every failure, in about one screen.
    Screen,
    /// Everything, since a page can scroll and fold.
    Page,
}

/// How much of the program's source follows the report.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Files {
    None,
    NearMarkedLines,
    All,
}

/// Shell commands that show a failure again.
pub struct Commands {
    pub rerun: String,
    /// Only for a game.
    pub explain: Option<String>,
}
