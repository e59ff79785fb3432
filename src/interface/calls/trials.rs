//! Tells the code with which a student tries their functions from the code that those need.
//!
//! A trial may crash, wait for input, never end, or leave a global variable changed. So it is taken
//! out before the file is built.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use crate::language::spec::{CallSupport, Changes, Statement, lists};
use crate::language::syntax::{Node, Tree};

/// The statements at the top level of the files that are loaded, in the order in which they run.
pub struct TopLevel<'t> {
    support: &'static CallSupport,
    files: Vec<Vec<(Node<'t>, Statement<'t>)>>,
    /// For each function and class, the names that it uses.
    uses: HashMap<&'t str, Vec<&'t str>>,
}

impl<'t> TopLevel<'t> {
    pub fn of(support: &'static CallSupport, trees: &[&'t Tree]) -> Self {
        let statements = |tree: &&'t Tree| {
            tree.root().named_children().map(|node| (node, (support.statement)(node))).collect()
        };
        let files: Vec<Vec<_>> = trees.iter().map(statements).collect();
        let mut uses: HashMap<_, Vec<_>> = HashMap::new();
        for (_, statement) in files.iter().flatten().filter(|(_, it)| it.is_definition) {
            for &name in &statement.binds {
                uses.entry(name).or_default().extend(&statement.uses);
            }
        }
        Self { support, files, uses }
    }

    /// All that the files define or assign to.
    pub fn names(&self) -> impl Iterator<Item = &'t str> {
        self.files.iter().flatten().flat_map(|(_, it)| it.binds.iter().copied())
    }

    /// `names`, and all that the functions and classes among them use, directly or not.
    pub fn reach<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> HashSet<&'a str>
    where
        't: 'a,
    {
        let (mut reached, mut next) = (HashSet::new(), Vec::from_iter(names));
        while let Some(name) = next.pop() {
            if reached.insert(name) {
                next.extend(self.uses.get(name).into_iter().flatten());
            }
        }
        reached
    }

    /// For each file, the changes that take its trials out. Every line keeps its number.
    pub fn without_trials(&self, tested: &[String]) -> Vec<Changes> {
        let needed = self.needed(tested);
        // The variables that a trial was the last to set.
        let mut unset: HashSet<&str> = HashSet::new();
        let mut is_trial = |node: Node, statement: &Statement<'t>| {
            // The compiler should see a syntax error, which may hide a definition.
            let is_broken = node.of_kind(&["ERROR"]).next().is_some();
            let is_trial = !is_broken && self.is_trial(statement, tested, &needed, &unset);
            unset.retain(|name| !statement.binds.contains(name));
            unset.extend(statement.binds.iter().filter(|it| is_trial && !self.is_defined(it)));
            is_trial
        };
        let [before, after] = self.support.nothing;
        let blank = |node: &Node| {
            let text = node.text().trim_end();
            let line_ends: String = text.matches('\n').collect();
            (node.start()..node.start() + text.len(), format!("{before}{line_ends}{after}"))
        };
        let changes = |file: &Vec<(Node, Statement<'t>)>| {
            file.iter()
                .filter(|(node, it)| is_trial(*node, it))
                .map(|(node, _)| blank(node))
                .collect()
        };
        self.files.iter().map(changes).collect()
    }

    /// The trials, and the functions that only they call.
    pub fn untested(&self, tested: &[String]) -> Vec<Range<usize>> {
        let needed = self.needed(tested);
        let is_needless =
            |it: &Statement| it.is_definition && !it.binds.iter().any(|it| needed.contains(it));
        let functions = self.files.iter().flatten().filter(|(_, it)| is_needless(it));
        let trials = self.without_trials(tested).into_iter().flatten().map(|(range, _)| range);
        functions.map(|(node, _)| node.range()).chain(trials).collect()
    }

    fn is_defined(&self, name: &str) -> bool {
        self.uses.contains_key(name)
    }

    fn is_trial(
        &self,
        statement: &Statement<'t>,
        tested: &[String],
        needed: &HashSet<&str>,
        unset: &HashSet<&str>,
    ) -> bool {
        let Statement { is_definition: false, binds, uses } = statement else { return false };
        let reached = self.reach(uses.iter().copied());
        let reaches = |list| reached.iter().any(|name| lists(list, name));
        if reaches(self.support.input_names)
            || (&reached & unset).iter().any(|it| !binds.contains(it))
        {
            return true;
        }
        let prints = reaches(self.support.printing_names);
        // As in `PRIMES.append(n)`.
        let fills = |name: &&str| {
            needed.contains(name) && !self.is_defined(name) && self.names().any(|it| it == *name)
        };
        if binds.iter().any(|name| needed.contains(name)) || !prints && uses.iter().any(fills) {
            return false;
        }
        let calls_a_tested = tested.iter().any(|it| self.is_defined(it) && reached.contains(&**it));
        prints || calls_a_tested || reaches(self.support.trial_names) || !reached.is_disjoint(unset)
    }

    /// The names that the tests need, and those from which these are worked out.
    fn needed<'a>(&self, tested: &'a [String]) -> HashSet<&'a str>
    where
        't: 'a,
    {
        let mut needed = self.reach(tested.iter().map(String::as_str));
        for (_, statement) in self.files.iter().flatten().rev() {
            if statement.binds.iter().any(|name| needed.contains(name)) {
                needed.extend(self.reach(statement.uses.iter().copied()));
            }
        }
        needed
    }
}
