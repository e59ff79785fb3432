//! Writes the hooks into one file. Where a compiler checks types, each is on a line of its own, so
//! that an error tells which one to leave out.

use std::collections::HashSet;
use std::ops::Range;

use itertools::Itertools;

use super::plan::{Event, Hook, Loop, Plan, Site, SiteKind};
use super::shapes::*;
use super::watches::Watcher;
use crate::language::spec::{Blocks, Changes, Tracing, fill};
use crate::language::syntax::{Node, line_at};
use crate::locate::code::Code;
use crate::locate::code::nodes::{self, *};

/// Stands before each hook in the text, with its number after it, until the lines are counted.
pub const LABEL: char = '\u{f8ff}';
/// Constants in every language, so that a compiler still knows which variables have a value.
const TRUE: &str = "0 < 1";
const FALSE: &str = "0 > 1";

/// What a copy records. The tracers know each by its number.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Mode {
    ToTheEnd = 0,
    /// The program is ended once its trace is full.
    UntilFull = 1,
    /// No values, and only how often each hook is used.
    Counting = 2,
}

/// What is the same for all files.
pub struct Orders<'a> {
    pub tracing: &'static Tracing,
    pub mode: Mode,
    /// In a test of calls, what runs outside the functions is no part of the test.
    pub skips_top_level: bool,
    /// A site whose start is among these has no hooks at all.
    pub left_out: &'a HashSet<Hook>,
}

pub fn hooks(code: &Code, file: usize, orders: &Orders, plan: &mut Plan) -> Changes {
    let in_blocks = code.blocks.iter().flat_map(|it| it.statements.iter().copied());
    let in_constructors = code.root.of_kind(&["constructor_body"]).flat_map(Node::named_children);
    let statements = in_blocks.chain(in_constructors).collect();
    let watcher = Watcher::new(code, orders.tracing);
    let (changes, at_body_start) = Default::default();
    let mut writer =
        Writer { code, file, orders, watcher, statements, plan, changes, at_body_start };
    writer.visit(code.root);
    writer.changes
}

struct Writer<'a, 't> {
    code: &'a Code<'t>,
    file: usize,
    orders: &'a Orders<'a>,
    watcher: Watcher<'a, 't>,
    statements: Vec<Node<'t>>,
    plan: &'a mut Plan,
    /// Insertions at one offset are made in this order.
    changes: Changes,
    /// Hooks that wait for their body to be visited.
    at_body_start: Vec<(Node<'t>, String)>,
}

/// An insertion that is made after all those inside a node.
type Closing = Option<(usize, String)>;

impl<'t> Writer<'_, 't> {
    fn visit(&mut self, node: Node<'t>) {
        let is_bare = is_bare_body(node);
        self.insert(node.start(), if is_bare { "{" } else { "" }.into());
        if let Some((_, hooks)) = self.at_body_start.pop_if(|(body, _)| *body == node) {
            self.start_body(node, hooks);
        }
        let is_tested = !self.orders.skips_top_level || function_of(node).is_some();
        let closing = match node {
            _ if node.is_any(&FUNCTIONS) => self.function(node),
            _ if !is_tested => None,
            _ if node.is_any(&IFS) || node.is_any(&LOOPS) => self.header(node),
            _ if node.kind() == "elif_clause" => self.header(node),
            _ if self.is_statement(node) => self.statement(node),
            _ => None,
        };
        node.named_children().for_each(|child| self.visit(child));
        closing.into_iter().for_each(|(offset, text)| self.insert(offset, text));
        self.insert(node.end(), if is_bare { "}" } else { "" }.into());
    }

    fn is_statement(&self, node: Node) -> bool {
        self.statements.contains(&node) || is_bare_body(node)
    }

    fn function(&mut self, function: Node<'t>) -> Closing {
        let body = function
            .field("body")
            .filter(|it| it.is_any(&BLOCKS) || it.kind() == "constructor_body")?;
        let parts = head(function);
        let is_main = |it: &Node| it.is_name() && it.text().eq_ignore_ascii_case("main");
        if !parts.iter().any(is_main) {
            let site = self.site(SiteKind::Call, function, function.start()..body.start())?;
            self.plan.sites[site].after = self.watcher.after(&parts, body.start());
            let hooks = self.hooks(site, Event::End(None));
            self.at_body_start.push((body, hooks));
        }
        None
    }

    /// Of an `if` or a loop.
    fn header(&mut self, node: Node<'t>) -> Closing {
        let (body, parts) = (node.field("body").or(node.field("consequence"))?, head(node));
        let word = node.children().find(|it| it.kind() == "while").unwrap_or(node);
        let end = if word.start() > body.start() { node.end() } else { body.start() };
        let before = &self.code.text[..word.start()];
        let start = before.strip_suffix("else ").unwrap_or(before).len();
        let site = self.site(SiteKind::Ended, node, start..end)?;
        let is_bounded = node.field("right").or(node.field("value")).is_some();
        let is_exit = |it: Node| {
            ["break", "return", "throw", "raise", "goto", "exit", "Exit", "quit"]
                .contains(&it.text())
        };
        self.plan.sites[site].of_loop =
            node.is_any(&LOOPS).then(|| Loop { is_bounded, has_exit: body.tokens().any(is_exit) });

        if let Some(condition) = condition(node).filter(|&it| can_be_wrapped(self.code, it)) {
            self.plan.sites[site].before = self.watcher.before(&parts, condition.start());
            self.plan.sites[site].after = self.watcher.after(&parts, condition.end());
            let [start, yes, no] = [Event::Start, Event::End(Some(true)), Event::End(Some(false))]
                .map(|event| self.hooks(site, event));
            let (and, or) = (self.code.operators.and, self.code.operators.or);
            self.insert(condition.start(), format!("({start} {or} {TRUE}) {and} ("));
            let rest = format!(") {and} ({yes} {or} {TRUE}) {or} ({no} {and} {FALSE})");
            return Some((condition.end(), rest));
        }
        let statement = node.parent().filter(|&it| nodes::core(it) == node).unwrap_or(node);
        if is_bounded && self.is_statement(statement) {
            self.plan.sites[site].before = self.watcher.before(&parts, node.start());
            let hooks = self.hooks(site, Event::Start);
            self.insert_before(statement, hooks);
        }
        let mut after = self.watcher.after(&parts, body.start());
        after.retain(|it| it.is_assigned);
        self.plan.sites[site].after = after;
        let hooks = self.hooks(site, Event::End(node.field("condition").map(|_| true)));
        self.at_body_start.push((body, hooks));
        None
    }

    fn statement(&mut self, node: Node<'t>) -> Closing {
        let (core, parts) = (nodes::core(node), head(nodes::core(node)));
        let may_print = self.code.idioms.printers.iter().any(|it| node.text().contains(it));
        let is_last = node.parent()?.named_children().last() == Some(node);
        let is_tail = self.code.syntax.blocks == Blocks::Expressions
            && is_last
            && !node.text().ends_with(';');
        if let Some(body) = core.field("body") {
            let chooses = ["switch", "match", "with"].iter().any(|it| core.kind().starts_with(it));
            let shown = chooses.then_some(core.start()..body.start())?;
            self.start(SiteKind::Unended { may_print }, node, shown, &parts);
            return None;
        }
        if !is_plain(self.code, node, is_tail) {
            return None;
        }
        let returned = match jump(node) {
            Some("return") => core.named_children().next(),
            None if is_tail && node.parent()?.is_child_of(&FUNCTIONS) => Some(core),
            None if !is_tail => {
                let after = self.watcher.after(&parts, node.end());
                // A declaration that neither gives nor uses a value does nothing.
                let is_idle =
                    after.is_empty() && self.watcher.before(&parts, node.start()).is_empty();
                if is_idle && node.is_any(&DECLARATIONS) {
                    return None;
                }
                let site = self.start(SiteKind::Ended, node, node.range(), &parts)?;
                self.plan.sites[site].after = after;
                let hooks = self.hooks(site, Event::End(None));
                let ending = if self.code.syntax.is_indented() {
                    format!("; {hooks}")
                } else {
                    as_statement(&hooks)
                };
                return Some((node.end(), ending));
            }
            _ => None,
        };
        // A compiler may take the type of a literal from where it stands.
        let has_own_type = |it: &Node| {
            it.of_kind(&["identifier", "self"]).count() > 0 && it.kind() != "initializer_list"
        };
        let result = Hook(self.plan.sites.len(), Event::Returns);
        let returned = returned.filter(|it| !self.code.is_typed() || has_own_type(it));
        let is_shown =
            self.orders.mode != Mode::Counting && !self.orders.left_out.contains(&result);
        let Some(value) = returned.filter(|_| is_shown) else {
            self.start(SiteKind::Unended { may_print }, node, node.range(), &parts);
            return None;
        };
        self.start(SiteKind::Ended, node, node.range(), &parts)?;
        self.plan.hooks.push(result);
        let number = self.plan.hooks.len();
        let [before, after] =
            self.orders.tracing.result.map(|it| it.replace('#', &number.to_string()));
        self.insert(value.start(), format!("{LABEL}{number}{LABEL}{before}"));
        Some((value.end(), after))
    }

    /// Adds a statement's site, and the hooks before it.
    fn start(
        &mut self,
        kind: SiteKind,
        node: Node<'t>,
        shown: Range<usize>,
        parts: &[Node<'t>],
    ) -> Option<usize> {
        let site = self.site(kind, node, shown)?;
        self.plan.sites[site].before = self.watcher.before(parts, node.start());
        let hooks = self.hooks(site, Event::Start);
        self.insert_before(node, hooks);
        Some(site)
    }

    /// Gives its index, unless it is left out.
    fn site(&mut self, kind: SiteKind, node: Node, shown: Range<usize>) -> Option<usize> {
        let text = self.code.text[shown.clone()].trim_end();
        let line = |offset| line_at(self.code.text, offset);
        self.plan.sites.push(Site {
            kind,
            file: self.file,
            lines: line(shown.start)..=line(shown.start + text.len()),
            code: on_one_line(text, shown.end < node.end() || node.of_kind(&BLOCKS).count() > 0),
            range: node.range(),
            function: function_of(node).map(Node::start),
            before: Vec::new(),
            after: Vec::new(),
            of_loop: None,
            jumps: jump(node)
                .is_some_and(|it| ["return", "break", "continue", "goto"].contains(&it)),
            returns: jump(node) == Some("return"),
        });
        let site = self.plan.sites.len() - 1;
        (!self.orders.left_out.contains(&Hook(site, Event::Start))).then_some(site)
    }

    /// A condition in brackets, which reports `event` and the values that go with it.
    fn hooks(&mut self, site: usize, event: Event) -> String {
        let gap = if self.code.is_typed() { "\n" } else { " " };
        let Site { before, after, .. } = &self.plan.sites[site];
        let (watches, value): (_, fn(usize) -> Event) =
            if event == Event::Start { (before, Event::Before) } else { (after, Event::After) };
        let shows =
            watches.iter().enumerate().map(|(index, it)| (value(index), &*it.show, &*it.name));
        let shows = shows.filter(|_| self.orders.mode != Mode::Counting);
        let shows = shows.filter(|(event, ..)| !self.orders.left_out.contains(&Hook(site, *event)));
        let mut calls = [(event, self.orders.tracing.mark, "")].into_iter().chain(shows).map(
            |(event, code, value)| {
                self.plan.hooks.push(Hook(site, event));
                let number = self.plan.hooks.len().to_string();
                let call =
                    fill(&code.replace('#', &number), value, &(self.orders.mode as u8).to_string());
                format!("{gap}{LABEL}{number}{LABEL}{call}")
            },
        );
        format!("({}{gap})", calls.join(&format!(" {}", self.code.operators.and)))
    }

    fn start_body(&mut self, body: Node, hooks: String) {
        // These count only if they come first.
        let is_prologue = |it: &Node| {
            it.kind() == "explicit_constructor_invocation"
                || core(*it).is_any(&STRINGS) && it.text().contains("use strict")
        };
        match body.named_children().next() {
            _ if is_bare_body(body) => self.insert_before(body, hooks),
            Some(first) if self.code.syntax.is_indented() => self.insert_before(first, hooks),
            Some(first) if is_prologue(&first) => self.insert(first.end(), as_statement(&hooks)),
            _ => self.insert(body.start() + 1, as_statement(&hooks)),
        }
    }

    fn insert_before(&mut self, statement: Node, hooks: String) {
        let text = match self.code.syntax.is_indented() {
            false => as_statement(&hooks),
            true if statement.of_kind(&BLOCKS).count() == 0 => format!("{hooks}; "),
            true => format!("{hooks}\n{}", self.code.indentation(statement.start())),
        };
        self.insert(statement.start(), text);
    }

    fn insert(&mut self, offset: usize, text: String) {
        self.changes.extend((!text.is_empty()).then_some((offset..offset, text)));
    }
}

/// Not every language with braces lets a condition stand alone. The first `;` ends a statement that
/// lacks its own.
fn as_statement(hooks: &str) -> String {
    format!(";if {hooks} {{}};")
}
