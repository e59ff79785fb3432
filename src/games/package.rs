//! What a game gives to another judge's package, beyond its rules and its games.

use super::Checkable;

/// The title and the statement come from [`Exercise::RULES`](super::Exercise::RULES).
pub trait Packaged: Checkable {
    /// The judge that published the exercise, and its name for it.
    const SOURCE: &'static str;
    const PROGRAMS: Programs;
    /// The ways in which a game can be large. An export holds the largest game by each.
    const MEASURES: &'static [fn(&Self::Record) -> usize];
}

/// Source code. The Python must run on 3.9, which is what Debian 12's PyPy speaks.
pub struct Programs {
    /// Python that exits with 42 if standard input is a game that may be judged, and else with 43.
    pub input_validator: &'static str,
    pub python_solution: &'static str,
    pub cpp_solution: &'static str,
    pub flaws: &'static [Flaw],
}

/// One edit that turns the Python solution into a wrong program.
pub struct Flaw {
    /// The id of the mistake.
    pub id: &'static str,
    pub failure: Failure,
    /// Text that the solution holds exactly once.
    pub right: &'static str,
    pub wrong: &'static str,
}

/// How a judge sees a wrong program fail.
#[derive(Clone, Copy)]
pub enum Failure {
    WrongAnswer,
    Crash,
    Timeout,
}

impl Flaw {
    pub const fn wrong_answer(id: &'static str, right: &'static str, wrong: &'static str) -> Self {
        Self { id, failure: Failure::WrongAnswer, right, wrong }
    }
}

impl Programs {
    /// The Python solution with `flaw` in it.
    pub fn flawed(&self, flaw: &Flaw) -> String {
        let program = self.python_solution.replace(flaw.right, flaw.wrong);
        format!("# Wrong on purpose: {}\n{program}", flaw.id)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::{GameId, with_game};

    #[test]
    fn each_flaw_edits_one_place() {
        for &game in GameId::all() {
            let programs = with_game!(game, G => G::PROGRAMS);
            for flaw in programs.flaws {
                assert_eq!(programs.python_solution.matches(flaw.right).count(), 1, "{}", flaw.id);
            }
        }
    }
}
