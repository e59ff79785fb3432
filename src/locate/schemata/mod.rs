//! Mutant schemata: one source that holds many mutations, so that one build serves them all.
//!
//! At each site the program calls `pick(site)`, and runs the replacement whose number comes back: 0
//! is the student's own text. `picked()` gives that number again. A header before the input, which
//! `trial` writes, selects the replacements.

mod sites;
mod writer;

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Range;

use sites::{Site, SiteKind};
use writer::{Origin, Written};

use super::code::Code;
use super::code::nodes::{BLOCKS, DECLARATIONS, LOOPS};
use super::mutation::{Category, Change, Mutation, changed};
use crate::language::spec::Typing;
use crate::language::syntax::Node;
use crate::text;

/// A mutation with more places does not fit into the header.
const MOST_PLACES: usize = 24;
/// A compiler gives up on a longer chain of choices.
const MOST_REPLACEMENTS: usize = 250;

/// Sites by their index, each with the number of its replacement.
pub type Selection = Vec<(usize, usize)>;

/// A site's own text and a replacement of it. It still means the same after a mutation elsewhere.
pub type ReplacementKey = (String, String);

pub struct Schemata<'c, 't> {
    pub code: &'c Code<'t>,
    sites: Vec<Site<'t>>,
    /// For each site, the texts from number 1 on.
    replacements: Vec<Vec<String>>,
    loop_bodies: Vec<Node<'t>>,
}

impl<'c, 't> Schemata<'c, 't> {
    pub fn new(code: &'c Code<'t>) -> Self {
        let sites = sites::sites(code);
        // Without braces, a body on the same line as its head has no room for another line.
        let has_room = |body: &Node| !code.syntax.is_indented() || code.starts_line(*body);
        let loop_bodies =
            code.root.of_kind(&LOOPS).filter_map(|it| it.field("body")).filter(has_room).collect();
        Self { code, replacements: vec![Vec::new(); sites.len()], sites, loop_bodies }
    }

    /// Whether every change of `mutation` lies in a site.
    pub fn can_hold(&self, mutation: &Mutation) -> bool {
        self.texts(mutation).is_some()
    }

    /// Takes in `mutation`, unless one of its replacements is among the `rejected`.
    pub fn add(&mut self, mutation: &Mutation, rejected: &HashSet<ReplacementKey>) {
        let texts = self.texts(mutation).unwrap_or_default();
        if texts.iter().any(|(site, text)| rejected.contains(&self.key(*site, text))) {
            return;
        }
        for (site, text) in texts {
            let replacements = &mut self.replacements[site];
            if !replacements.contains(&text) && replacements.len() < MOST_REPLACEMENTS {
                replacements.push(text);
            }
        }
    }

    /// What selects `mutation`, if all its replacements are here.
    pub fn selection(&self, mutation: &Mutation) -> Option<Selection> {
        let number = |(site, text): (usize, String)| {
            Some((site, self.replacements[site].iter().position(|known| *known == text)? + 1))
        };
        self.texts(mutation)?.into_iter().map(number).collect()
    }

    /// About how many bytes of compiled code its replacements make.
    pub fn size(&self) -> usize {
        let size = |text: &String| 12 + text.split_whitespace().map(str::len).sum::<usize>() / 2;
        self.replacements.iter().flatten().map(size).sum()
    }

    pub fn range_of(&self, site: usize) -> Option<Range<usize>> {
        self.sites.get(site).map(|site| site.range.clone())
    }

    pub fn write(&self) -> Written {
        writer::write(self.code, &self.sites, &self.replacements)
    }

    /// The replacements behind a compiler's `errors`, each of which is the lines that it names.
    pub fn blame(&self, written: &Written, errors: &[Vec<usize>]) -> Vec<ReplacementKey> {
        let origins = |lines: &Vec<usize>| -> Vec<Origin> {
            lines.iter().filter_map(|line| *written.origins.get(line.checked_sub(1)?)?).collect()
        };
        let errors = errors.iter().filter(|lines| !lines.is_empty());
        let errors: Vec<Vec<Origin>> = errors.map(origins).collect();
        let is_in_own_text = |origins: &Vec<Origin>| origins.iter().all(|it| it.replacement == 0);
        let may_be_misled =
            self.code.semantics.typing == Typing::Inferred && errors.iter().any(is_in_own_text);
        let mut keys = if may_be_misled { self.misleading_replacements() } else { Vec::new() };
        if keys.is_empty() {
            let direct = errors.iter().flatten().filter(|origin| origin.replacement > 0);
            let text = |it: &Origin| &self.replacements[it.site][it.replacement - 1];
            keys.extend(direct.map(|it| self.key(it.site, text(it))));
        }
        if keys.is_empty() {
            // Next in line are all replacements of the site with the error.
            keys.extend(errors.iter().flatten().flat_map(|origin| self.keys(origin.site)));
        }
        if keys.is_empty() { self.reshaping_replacements() } else { keys }
    }

    /// An error such as a missing `return` comes from an added or deleted statement somewhere.
    fn reshaping_replacements(&self) -> Vec<ReplacementKey> {
        let keys =
            self.keys_at(|it| matches!(it, SiteKind::InsertionPoint(_) | SiteKind::Statement));
        let jumps = |text: &str| ["break", "continue", "return"].iter().any(|it| text.contains(it));
        let has_jump = |(own, replacement): &ReplacementKey| jumps(own) || jumps(replacement);
        if keys.iter().any(has_jump) { keys.into_iter().filter(has_jump).collect() } else { keys }
    }

    /// The new statements, at any insertion point, that have the same text as one of `keys`.
    pub fn elsewhere(&self, keys: &[ReplacementKey]) -> Vec<ReplacementKey> {
        let texts: HashSet<&String> = keys.iter().map(|(_, text)| text).collect();
        let insertions = self.keys_at(|kind| matches!(kind, SiteKind::InsertionPoint(_)));
        insertions.into_iter().filter(|(_, text)| texts.contains(text)).collect()
    }

    fn keys(&self, site: usize) -> impl Iterator<Item = ReplacementKey> {
        self.replacements[site].iter().map(move |text| self.key(site, text))
    }

    fn keys_at(&self, is_wanted: fn(SiteKind) -> bool) -> Vec<ReplacementKey> {
        let sites = (0..self.sites.len()).filter(|&site| is_wanted(self.sites[site].kind));
        sites.flat_map(|site| self.keys(site)).collect()
    }

    /// An inferred type comes from a variable's uses, including those in replacements. These are the
    /// replacements that combine such a variable with another name, or give it one as its value.
    fn misleading_replacements(&self) -> Vec<ReplacementKey> {
        let variables = &self.code.variables.all;
        let names = |code: &str| -> BTreeSet<&str> {
            let words: Vec<&str> = text::words(code).collect();
            variables.iter().map(|it| it.name.text()).filter(|name| words.contains(name)).collect()
        };
        let open = variables.iter().filter(|it| it.has_open_type());
        let open: BTreeSet<&str> = open.map(|it| it.name.text()).collect();
        let misleading = |(index, site): (usize, &Site)| {
            let own = names(&self.code.text[site.range.clone()]);
            let is_value = matches!(site.kind, SiteKind::Value(_));
            let (names, open) = (&names, &open);
            self.keys(index).filter(move |(_, replacement)| {
                let used = names(replacement);
                let joins = (used.len() > 1 || !own.is_empty()) && !used.is_disjoint(open);
                (joins || is_value) && !used.is_subset(&own)
            })
        };
        self.sites.iter().enumerate().flat_map(misleading).collect()
    }

    fn key(&self, site: usize, replacement: &str) -> ReplacementKey {
        let site = &self.sites[site];
        let Some(point) = site.insertion_point().map(|it| self.code.insertion_points[it]) else {
            return (self.code.text[site.range.clone()].into(), replacement.into());
        };
        let [before, after] = [point.previous, point.next].map(|it| it?.text().lines().next());
        (format!("{before:?}{after:?}"), replacement.into())
    }

    /// The sites that `mutation` changes, each with its new text.
    fn texts(&self, mutation: &Mutation) -> Option<Vec<(usize, String)>> {
        let homes = mutation.changes.iter().map(|change| self.home(change));
        let homes: Vec<usize> = homes.collect::<Option<_>>()?;
        let mut by_site: BTreeMap<usize, Vec<&Change>> = BTreeMap::new();
        for (change, &home) in mutation.changes.iter().zip(&homes) {
            // A replacement has no sites inside it, so it takes over the changes there.
            let holds =
                |&outer: &usize| sites::is_inside(self.code, &self.sites[home], &self.sites[outer]);
            let outermost = homes.iter().copied().filter(holds).chain([home]).min();
            by_site.entry(outermost.unwrap_or(home)).or_default().push(change);
        }
        let text = |(site, changes): (usize, Vec<&Change>)| {
            let range = self.sites[site].range.clone();
            let counts = self.step_counts(&range, &changes);
            let text =
                changed(self.code.text, range, &Vec::from_iter(counts.iter().chain(changes)));
            (site, text.trim().to_owned())
        };
        // A declaration that moves to another site would end with that site's braces.
        let statements = || self.code.blocks.iter().flat_map(|block| &block.statements);
        let is_declaration = |change: &Change| {
            statements().any(|it| it.range() == change.range && it.is_any(&DECLARATIONS))
        };
        let is_far_move = mutation.category == Category::Move && by_site.len() > 1;
        let loses_scope = is_far_move && mutation.changes.iter().any(is_declaration);
        (!loses_scope && by_site.len() <= MOST_PLACES)
            .then(|| by_site.into_iter().map(text).collect())
    }

    /// Makes each loop in `range` count its steps, since a replacement has no sites inside it.
    fn step_counts(&self, range: &Range<usize>, changes: &[&Change]) -> Vec<Change> {
        let Code { syntax, switch, .. } = self.code;
        let count = format!("{}pick(0){}", switch.prefix, syntax.semicolon());
        let inserting = |offset: usize, text: String| Change::new(offset..offset, text);
        let mut counts = Vec::new();
        for body in &self.loop_bodies {
            let Range { start, end } = body.range();
            let is_bare = syntax.is_indented() || !body.is_any(&BLOCKS);
            let keeps_its_ends = changes.iter().map(|change| &change.range).all(|it| {
                let is_within = start < it.start && it.end < end;
                let is_outside = it.end < start || end < it.start;
                is_within || is_outside || is_bare && start <= it.start && it.end <= end
            });
            if start <= range.start || range.end < end || !keeps_its_ends {
                continue;
            }
            if syntax.is_indented() {
                counts.push(inserting(start, format!("{count}\n{}", self.code.indentation(start))));
            } else if !is_bare {
                counts.push(inserting(start + 1, count.clone()));
            } else {
                counts.extend([inserting(start, format!("{{{count}")), inserting(end, "}".into())]);
            }
        }
        counts
    }

    /// The smallest site that holds `change`.
    fn home(&self, change: &Change) -> Option<usize> {
        let Range { start, end } = change.range;
        let covers =
            |it: &Site| change.point.is_some() || it.range.start <= start && end <= it.range.end;
        self.sites.iter().rposition(|site| site.insertion_point() == change.point && covers(site))
    }
}
