//! Decides what input a program gets and when, from what it has printed. Touches no process.

use std::mem;

use super::run::{Dialogue, Ending, RunInput, Wake};

pub struct Conversation {
    dialogue: Option<Dialogue>,
    stdout: Vec<u8>,
    /// Where the line that is being printed starts.
    line_start: usize,
    replies_sent: usize,
    /// Whether it has printed a line other than the one expected.
    has_wrong_line: bool,
    phase: Phase,
    unsent: Vec<u8>,
    input_ended: bool,
}

#[derive(Clone, Copy)]
enum Phase {
    /// Each line releases a reply.
    TakingTurns,
    /// It stalled instead of printing a line. Each stall gives it more input, to see if it prints.
    Waking { heard: usize, given: Wake, woken_by: Option<Wake> },
    /// It has printed every line, and only has to exit.
    Finishing,
    /// It has printed enough for a verdict.
    Stopped,
}

impl Conversation {
    pub fn new(run_input: &RunInput) -> Self {
        let dialogue = run_input.dialogue.as_ref();
        Self {
            dialogue: dialogue.cloned(),
            stdout: Vec::new(),
            line_start: 0,
            replies_sent: 0,
            has_wrong_line: false,
            phase: dialogue.map_or(Phase::Finishing, |_| Phase::TakingTurns),
            unsent: run_input.opening.clone().into_bytes(),
            input_ended: dialogue.is_none(),
        }
    }

    /// The input that has been released since the last call.
    pub fn take_input(&mut self) -> Vec<u8> {
        mem::take(&mut self.unsent)
    }

    pub fn has_pending_input(&self) -> bool {
        !self.unsent.is_empty()
    }

    /// Whether all input has been released, so that a program can no longer stall.
    pub fn input_ended(&self) -> bool {
        self.input_ended
    }

    /// Whether the run has failed already, however it goes on.
    pub fn has_failed(&self) -> bool {
        self.has_wrong_line || self.has_stalled()
    }

    /// Whether it has waited for input instead of printing a line.
    pub fn has_stalled(&self) -> bool {
        matches!(self.phase, Phase::Waking { .. })
    }

    pub fn is_stopped(&self) -> bool {
        matches!(self.phase, Phase::Stopped)
    }

    pub fn stdout(&self) -> &[u8] {
        &self.stdout
    }

    pub fn hear(&mut self, output: &[u8]) {
        for piece in output.split_inclusive(|&byte| byte == b'\n') {
            if !self.is_stopped() {
                self.keep(piece);
            }
            match &mut self.phase {
                Phase::TakingTurns if piece.ends_with(b"\n") => self.end_line(),
                Phase::Waking { given, woken_by, .. } => *woken_by = woken_by.or(Some(*given)),
                _ => {}
            }
        }
    }

    /// `piece` is a part of one line.
    fn keep(&mut self, piece: &[u8]) {
        self.stdout.extend(piece);
        // Windows has added this `\r`, and a judge on Linux would not get it.
        if cfg!(windows) && self.stdout.ends_with(b"\r\n") {
            self.stdout.remove(self.stdout.len() - 2);
        }
    }

    fn end_line(&mut self) {
        let start = mem::replace(&mut self.line_start, self.stdout.len());
        let line = self.stdout[start..].trim_ascii();
        let Some(dialogue) = self.dialogue.as_ref().filter(|_| !line.is_empty()) else {
            return;
        };
        let expected = dialogue.expected.get(self.replies_sent);
        self.has_wrong_line |=
            expected.is_none_or(|expected| expected.as_bytes().trim_ascii() != line);
        if !self.replies_left().is_empty() {
            self.release(1);
        } else if self.has_wrong_line {
            self.phase = Phase::Stopped;
        } else {
            self.phase = Phase::Finishing;
            self.input_ended = true;
        }
    }

    /// Takes note that the program waits for input that has not been released. Each stall gives it
    /// more: one reply, then all the others, and then the end of its input.
    pub fn stall(&mut self) {
        let is_first_stall = matches!(self.phase, Phase::TakingTurns);
        if is_first_stall && self.has_wrong_line {
            self.phase = Phase::Stopped;
        }
        let (heard, woken_by) = match self.phase {
            Phase::TakingTurns => (self.stdout.len(), None),
            Phase::Waking { heard, woken_by, .. } => (heard, woken_by),
            Phase::Finishing | Phase::Stopped => return,
        };
        let (given, count) = match self.replies_left().len() {
            0 => (Wake::EndOfInput, 0),
            2.. if is_first_stall => (Wake::NextReply, 1),
            left => (Wake::AllReplies, left),
        };
        self.release(count);
        self.input_ended = given == Wake::EndOfInput;
        self.phase = Phase::Waking { heard, given, woken_by };
    }

    /// All that was printed, and the ending of a run whose process ended as `ending`.
    pub fn conclude(self, ending: Ending) -> (Vec<u8>, Ending) {
        let ending = match self.phase {
            Phase::Waking { heard, woken_by: Some(woken_by), .. } => {
                Ending::Idle { heard, woken_by }
            }
            Phase::Stopped => Ending::Stopped,
            _ if self.has_wrong_line && ending != Ending::Exited => Ending::Stopped,
            _ => ending,
        };
        (self.stdout, ending)
    }

    fn replies_left(&self) -> &[String] {
        self.dialogue.as_ref().map_or(&[], |dialogue| &dialogue.replies[self.replies_sent..])
    }

    fn release(&mut self, count: usize) {
        let replies = self.replies_left()[..count].concat();
        self.unsent.extend(replies.into_bytes());
        self.replies_sent += count;
    }
}
