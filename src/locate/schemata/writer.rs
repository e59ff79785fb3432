//! Writes a source with a chain of branches at each site. Each replacement starts a line, so that
//! the line of a compile error tells which one is to blame.

use std::ops::Range;

use super::sites::{Site, SiteKind, is_inside};
use crate::language::spec::{Template, fill};
use crate::locate::code::{Code, variables::Variable};

/// What a line of mutant schemata belongs to.
#[derive(Clone, Copy)]
pub struct Origin {
    pub site: usize,
    /// 0 for the site's own text, and for the switch around it.
    pub replacement: usize,
}

pub struct Written {
    pub text: String,
    /// For each line, from the first on.
    pub origins: Vec<Option<Origin>>,
}

struct Writer<'a, 't> {
    code: &'a Code<'t>,
    sites: &'a [Site<'t>],
    replacements: &'a [Vec<String>],
    /// The first site that has not been written.
    next: usize,
    /// Declarations without a value, by where they end, and the value that each gets. Without it,
    /// a compiler may reject a read because some replacement skips the assignment.
    defaults: Vec<(usize, &'static str)>,
    /// What each line gets before its own indentation, inside indented blocks.
    margin: String,
    origin: Option<Origin>,
    written: Written,
}

pub fn write<'t>(code: &Code<'t>, sites: &[Site<'t>], replacements: &[Vec<String>]) -> Written {
    let written = Written { text: String::new(), origins: vec![None] };
    let (defaults, margin, origin) = (default_values(code), String::new(), None);
    let mut writer =
        Writer { code, sites, replacements, next: 0, defaults, margin, origin, written };
    writer.copy_with_switches(0..code.text.len(), None);
    writer.written
}

impl Writer<'_, '_> {
    /// Copies `range` of the source, which is the site `outer` or else the whole.
    fn copy_with_switches(&mut self, range: Range<usize>, outer: Option<&Site>) {
        let mut done = range.start;
        while let Some(site) = self.sites.get(self.next)
            && outer.is_none_or(|outer| is_inside(self.code, site, outer))
        {
            let index = self.next;
            self.next += 1;
            if site.counts_always || !self.replacements[index].is_empty() {
                self.copy(done..site.range.start);
                let around = self.origin.replace(Origin { site: index, replacement: 0 });
                self.switch(index);
                self.origin = around;
                done = site.range.end;
            }
        }
        self.copy(done..range.end);
    }

    fn copy(&mut self, range: Range<usize>) {
        let mut done = range.start;
        let inside = self.defaults.iter().filter(|(at, _)| range.start < *at && *at <= range.end);
        for (end, value) in Vec::from_iter(inside.copied()) {
            self.push(&self.code.text[done..end]);
            self.push(&format!(" = {value}"));
            done = end;
        }
        self.push(&self.code.text[done..range.end]);
    }

    fn push(&mut self, text: &str) {
        for (index, line) in text.split('\n').enumerate() {
            if index > 0 {
                self.written.text.extend(["\n", &self.margin]);
                self.written.origins.push(self.origin);
            }
            self.written.text += line;
        }
    }

    /// Writes the language's template for one site.
    fn switch(&mut self, index: usize) {
        let (code, site, replacements) = (self.code, &self.sites[index], &self.replacements[index]);
        let (Template(parts), cast) = match site.kind {
            SiteKind::Statement | SiteKind::InsertionPoint(_) => (&code.switch.statement, None),
            SiteKind::Condition => (&code.switch.condition, None),
            SiteKind::Value(cast) => (&code.switch.value, cast),
        };
        let point = site.insertion_point().map(|index| code.insertion_points[index]);
        // Even inside brackets, tree-sitter's grammar needs the indentation.
        let start = point.map_or(site.range.start, |point| point.neighbour().start());
        let is_indented = code.syntax.is_indented();
        let line = format!("\n{}", if is_indented { code.indentation(start) } else { "" });
        let cast = cast.map(|name| format!("({name})")).unwrap_or_default();
        let [mut open, first, next, last, mut close] =
            parts.map(|it| it.replace('\n', &line).replace('#', &cast));

        let has_blocks = is_indented && (point.is_some() || site.kind == SiteKind::Statement);
        let (block_line, mut separator) = (has_blocks.then_some(&*line), "; ");
        // An indented statement needs a line of its own.
        match point.map(|point| point.next) {
            _ if !has_blocks => {}
            Some(Some(_)) => (separator, close) = ("", line.clone()),
            Some(None) => (separator, open) = ("", line.clone()),
            None => separator = &line,
        }
        let prefix = code.switch.prefix;
        self.push(&open);
        if replacements.is_empty() {
            self.push(&format!("{prefix}pick({index}){separator}"));
            self.copy_with_switches(site.range.clone(), Some(site));
        } else {
            let test = format!("{prefix}pick({index}) == 0");
            self.branch(&first.replace('@', &test), block_line, |writer| match point {
                Some(_) => writer.push(if has_blocks { "pass" } else { "" }),
                None => writer.copy_with_switches(site.range.clone(), Some(site)),
            });
        }
        for (number, text) in (1..).zip(replacements) {
            self.origin = Some(Origin { site: index, replacement: number });
            let pattern = if number == replacements.len() { &last } else { &next };
            let pattern = pattern.replace('@', &format!("{prefix}picked() == {number}"));
            self.branch(&pattern, block_line, |writer| writer.push(&typed(code, site, text)));
        }
        self.origin = Some(Origin { site: index, replacement: 0 });
        self.push(&close);
    }

    /// In `pattern`, `$` stands for the body. If that is an indented block, `block_line` starts it.
    fn branch(&mut self, pattern: &str, block_line: Option<&str>, body: impl FnOnce(&mut Self)) {
        let (before, after) = pattern.split_once('$').expect("each pattern has a body");
        self.push(before);
        let margin = self.margin.len();
        if let Some(line) = block_line {
            // A tab before all other indentation keeps any mix of tabs and spaces consistent.
            self.margin.push('\t');
            self.push(line);
        }
        body(self);
        self.margin.truncate(margin);
        self.push(after);
    }
}

/// The replacement, forced to the type of the site's own text where no cast can do that.
fn typed(code: &Code, site: &Site, replacement: &str) -> String {
    let call = code.switch.same_type.filter(|_| site.kind == SiteKind::Value(None));
    let Some(call) = call else { return replacement.to_owned() };
    code.switch.prefix.to_owned() + &fill(call, &code.text[site.range.clone()], replacement)
}

fn default_values(code: &Code) -> Vec<(usize, &'static str)> {
    let is_bare = |it: &&Variable| it.initial.is_none() && it.name.parent() == Some(it.declarer);
    let default =
        |it: &Variable| Some((it.declarer.end(), (code.switch.default_value)(it.declarer)?));
    code.variables.all.iter().filter(is_bare).filter_map(default).collect()
}
