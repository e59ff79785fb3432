//! Writes an input, either at random or by playing a sequence of choices again. All inputs are
//! written here, so all keep to the description.

mod values;

use std::collections::HashSet;

use super::choices::{Choice, Counted, Kind, Siblings};
use super::evaluate::{Allowed, Atom, Key, Scope};
use super::files;
use super::limits::{LONGEST_GENERATED_INPUT, MOST_GENERATED_VALUES};
use super::resolve::Outline;
use super::style::Style;
use super::syntax::{Bounds, File, Piece, Problem, Repeat, Span, Statement};

/// Values that a random input may draw in vain: to begin with, and for each that it keeps.
const SPARE_MISSES: usize = 200;
const MISSES_PER_VALUE: usize = 30;

pub struct Writer<'a> {
    outline: &'a Outline,
    /// Without one, the old choices are played.
    style: Option<Style<'a>>,
    pub text: String,
    pub choices: Vec<Choice>,
    /// For each name, every value that it has had, and where its current ones start.
    named: Vec<(Vec<Atom>, usize)>,
    /// Whether items of a list come before this one. They are written only once all are drawn.
    follows_an_item: bool,
    /// The bytes of records that are drawn but not yet written.
    unwritten: usize,
    /// Where the current line starts, after the margin if it is in a file.
    line_start: usize,
    is_in_file: bool,
    /// The name of each file so far, and where its text ends.
    files: Vec<(String, usize)>,
    /// How many values were drawn and dropped.
    pub wasted: usize,
}

/// A point that the writer can go back to.
struct Mark {
    text: usize,
    choices: usize,
    named: Vec<usize>,
    unwritten: usize,
    files: usize,
}

impl Scope for Writer<'_> {
    fn values(&self, name: usize) -> &[Atom] {
        let (all, current) = &self.named[name];
        &all[*current..]
    }
}

impl<'a> Writer<'a> {
    pub fn new(outline: &'a Outline, style: Option<Style<'a>>) -> Self {
        let named = vec![(Vec::new(), 0); outline.names];
        Self {
            outline,
            style,
            text: String::new(),
            choices: Vec::new(),
            named,
            follows_an_item: false,
            unwritten: 0,
            line_start: 0,
            is_in_file: false,
            files: Vec::new(),
            wasted: 0,
        }
    }

    /// Every value that a name has had.
    pub fn all_values(&self, name: usize) -> &[Atom] {
        &self.named[name].0
    }

    pub fn block(&mut self, block: &[Statement], mut old: Siblings) -> Result<(), Problem> {
        block.iter().try_for_each(|statement| self.statement(statement, &mut old))
    }

    fn statement(&mut self, statement: &Statement, old: &mut Siblings) -> Result<(), Problem> {
        match statement {
            Statement::Line(pieces, span) => {
                let start = self.text.len();
                self.line(pieces, old)?;
                self.check_standard_input(start, span)
            }
            Statement::Hidden(value) => {
                let start = self.text.len();
                self.value(value, old)?;
                self.text.truncate(start);
                Ok(())
            }
            Statement::If(branches) => {
                let (at, (_, inner)) = (self.choose(Kind::Group, 0), old.take());
                self.block(self.branch(branches)?, inner)?;
                self.close(at);
                Ok(())
            }
            Statement::File(file) => self.file(file, old),
            Statement::Repeat(repeat) => self.repeat(repeat, old),
            Statement::OneOf(options) => {
                let (at, option, mut inner) = self.option(options.len(), old);
                self.statement(&options[option], &mut inner)?;
                self.close(at);
                Ok(())
            }
            Statement::Require(condition, _) => match self.holds(condition)? {
                true => Ok(()),
                false => Err(Problem::new(&condition.span, "this condition did not hold")),
            },
        }
    }

    fn line(&mut self, pieces: &[Piece], old: &mut Siblings) -> Result<(), Problem> {
        if self.is_in_file {
            self.text += files::MARGIN;
        }
        self.line_start = self.text.len();
        self.pieces(pieces, old)?;
        self.text.truncate(self.text.trim_end_matches([' ', '\t']).len());
        self.text.push('\n');
        Ok(())
    }

    fn pieces(&mut self, pieces: &[Piece], old: &mut Siblings) -> Result<(), Problem> {
        for piece in pieces {
            match piece {
                Piece::Text(text) => self.fixed(text),
                Piece::Value(value) => self.value(value, old)?,
            }
        }
        Ok(())
    }

    fn file(&mut self, file: &File, old: &mut Siblings) -> Result<(), Problem> {
        self.line(&file.heading, old)?;
        let name = files::name_in(&self.text[self.line_start..]).unwrap_or_default().to_owned();
        let earlier = self.files.iter().map(|(name, _)| name.as_str());
        files::check_name(&name, earlier).map_err(|message| Problem::new(&file.span, message))?;
        self.is_in_file = true;
        let written = file.body.iter().try_for_each(|statement| self.statement(statement, old));
        self.is_in_file = false;
        self.files.push((name, self.text.len()));
        written
    }

    /// The line at `start` must not be taken for a part of the files before it.
    fn check_standard_input(&self, start: usize, span: &Span) -> Result<(), Problem> {
        if !self.outline.has_files || self.is_in_file {
            return Ok(());
        }
        let files_end = self.files.last().map_or_else(|| files::start(&self.text), |file| file.1);
        let line = &self.text[start..];
        if start == files_end && (files::name_in(line).is_some() || files::content(line).is_some())
        {
            return Err(Problem::new(
                span,
                "the first line of standard input reads as part of a file",
            ));
        }
        Ok(())
    }

    /// A space around an empty list would be one too many.
    fn fixed(&mut self, text: &str) {
        let is_after_blank = self.text.is_empty() || self.text.ends_with([' ', '\n']);
        self.text += if is_after_blank { text.trim_start_matches(' ') } else { text };
    }

    fn repeat(&mut self, repeat: &Repeat, old: &mut Siblings) -> Result<(), Problem> {
        let (at, count, mut inner) = self.open_count(&repeat.count, Counted::Items, old)?;
        let start = self.mark();
        let mut seen = HashSet::new();
        for _ in 0..count {
            let (_, group) = inner.take();
            self.until_valid(&repeat.count.span, |writer| {
                let (group_at, text_at) = (writer.choose(Kind::Group, 0), writer.text.len());
                writer.block(&repeat.body, group)?;
                writer.close(group_at);
                let lines = &writer.text[text_at..];
                let span = &repeat.count.span;
                let mut first_line = lines.lines().next();
                if writer.is_in_file {
                    first_line = first_line.and_then(files::content);
                }
                if repeat.last_line.is_some() && first_line == repeat.last_line.as_deref() {
                    return Err(Problem::new(span, "a repeat reads as the line after it"));
                }
                if repeat.rules.exist() {
                    let keys = writer.keys(&repeat.rules, &Atom::of_lines(lines));
                    keep_distinct(&mut seen, keys.distinct, span)?;
                }
                Ok(())
            })?;
        }
        self.gather(&repeat.names, &start);
        self.close(at);
        Ok(())
    }

    /// Makes each name a list of all the values that it has had since `start`.
    fn gather(&mut self, names: &[usize], start: &Mark) {
        for &name in names {
            self.named[name].1 = start.named[name];
        }
    }

    /// Where the choice is, what it is, and the old choices inside it.
    fn option<'o>(
        &mut self,
        options: usize,
        old: &mut Siblings<'o>,
    ) -> (usize, usize, Siblings<'o>) {
        let (old_option, inner) = old.take();
        let option = match &mut self.style {
            Some(style) => style.option(options),
            None => Allowed::whole(0, options - 1).nearest(old_option),
        };
        (self.choose(Kind::Option, option), option as usize, inner)
    }

    /// As [`Self::option`], for a count.
    fn open_count<'o>(
        &mut self,
        bounds: &Bounds,
        of: Counted,
        old: &mut Siblings<'o>,
    ) -> Result<(usize, i128, Siblings<'o>), Problem> {
        let (old_count, inner) = old.take();
        let allowed = self.count(bounds)?;
        let count = match &mut self.style {
            Some(style) => style.count(allowed),
            None => allowed.nearest(old_count),
        };
        let kind = Kind::Count { names: bounds.names(), of };
        Ok((self.choose(kind, count), count, inner))
    }

    /// Records a choice, and gives its position.
    fn choose(&mut self, kind: Kind, value: i128) -> usize {
        self.choices.push(Choice::new(kind, value));
        if let Some(style) = &mut self.style {
            style.values_so_far = self.choices.len();
        }
        self.choices.len() - 1
    }

    /// All choices since the one at `at` belong to it.
    fn close(&mut self, at: usize) {
        self.choices[at].inner = self.choices.len() - at - 1;
    }

    /// Writes one item or one repeat. Random choices are drawn again if they break a rule.
    fn until_valid<T>(
        &mut self,
        span: &Span,
        mut write: impl FnMut(&mut Self) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let start = self.mark();
        let outer_misses = self.style.as_ref().map_or(0, |style| style.misses);
        let mut misses = outer_misses;
        let written = loop {
            let result = write(self);
            self.check_size(0, span)?;
            let may_retry = self.wasted < SPARE_MISSES + MISSES_PER_VALUE * start.choices;
            match (result, &mut self.style) {
                (Err(_), Some(style)) if may_retry => {
                    misses += 1;
                    style.misses = misses;
                    self.go_back_to(&start);
                }
                (result, _) => break result?,
            }
        };
        if let Some(style) = &mut self.style {
            style.misses = outer_misses;
        }
        Ok(written)
    }

    fn mark(&self) -> Mark {
        let named = self.named.iter().map(|(all, _)| all.len()).collect();
        Mark {
            text: self.text.len(),
            choices: self.choices.len(),
            named,
            unwritten: self.unwritten,
            files: self.files.len(),
        }
    }

    fn go_back_to(&mut self, mark: &Mark) {
        self.wasted += (self.choices.len() - mark.choices).max(1);
        self.text.truncate(mark.text);
        self.choices.truncate(mark.choices);
        self.unwritten = mark.unwritten;
        self.files.truncate(mark.files);
        for ((all, _), &length) in self.named.iter_mut().zip(&mark.named) {
            all.truncate(length);
        }
    }

    /// Counts the `coming` values too, which are about to be made.
    fn check_size(&self, coming: i128, span: &Span) -> Result<(), Problem> {
        let is_too_large = self.choices.len() as i128 + coming > MOST_GENERATED_VALUES as i128
            || self.text.len() + self.unwritten > LONGEST_GENERATED_INPUT;
        if is_too_large && self.style.is_some() {
            let message = format!(
                "a generated input may have {MOST_GENERATED_VALUES} values and {} MiB",
                LONGEST_GENERATED_INPUT >> 20
            );
            return Err(Problem::new(span, message));
        }
        Ok(())
    }
}

/// Adds an item's keys to those that were `seen`, unless one of them is there already.
fn keep_distinct(
    seen: &mut HashSet<(usize, Key)>,
    keys: Vec<(usize, Key)>,
    span: &Span,
) -> Result<(), Problem> {
    if keys.iter().any(|key| seen.contains(key)) {
        return Err(Problem::new(span, "there are too few different values for this many"));
    }
    seen.extend(keys);
    Ok(())
}
