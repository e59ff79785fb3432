//! What the search for the faulty line writes in a language, and what that costs.

use regex_lite::Regex;

use crate::language::syntax::Node;

/// The code that mutations write. In every pattern, `$` and `@` stand for expressions.
pub struct Idioms {
    /// The ways to ask for a length: of a list, of an array, and of a text.
    pub lengths: &'static [&'static str],
    /// What may be missing around a number, a text and a character.
    pub number_conversions: &'static [&'static str],
    pub text_conversions: &'static [&'static str],
    pub letter_conversions: &'static [&'static str],
    /// Parts of the names of the headers that declare `fabs`. Empty if it needs none.
    pub math_headers: &'static [&'static str],
    /// What parses a text as a number, and a list as numbers. Empty where a compiler demands it.
    pub parsers: &'static [&'static str],
    pub list_parsers: &'static [&'static str],
    /// What may be missing around a list that is printed.
    pub list_conversions: &'static [&'static str],
    /// The greater and the lesser of `$` and `@`.
    pub extremes: [&'static str; 2],
    /// `$` if the test `#` holds, and `@` otherwise.
    pub choice: &'static str,
    /// Whether the list `$` has the item `@`.
    pub contains: Option<&'static str>,
    /// The lists that hold only `$`. Empty where `+` does not join lists.
    pub singletons: &'static [&'static str],
    /// What a loop goes through to count up to `$`, where it could as well go through a list.
    pub range: Option<&'static str>,
    /// Whether the texts `$` and `@` are equal, where `==` compares addresses.
    pub equal_texts: Option<&'static str>,
    /// The format that shows `#` decimals in a placeholder, just before its closing brace.
    pub decimals: Option<&'static str>,
    /// The number `$` as a text with `#` decimals.
    pub rounded: Option<&'static str>,
    /// The number `$` as something that `+` joins to a text.
    pub number_as_text: Option<&'static str>,
    /// A statement that prints a line.
    pub print: &'static str,
    /// A statement that prints the text `@`, and what stands in that text for the value `$`.
    pub print_value: [&'static str; 2],
    /// How a statement that prints starts.
    pub printers: &'static [&'static str],
    /// Arguments that a call of `print` may lack.
    pub print_options: &'static [&'static str],
    /// The operator that joins the parts of what is printed.
    pub joiner: &'static str,
    /// The function that shows a prompt and reads a line, and the argument for no prompt.
    pub prompt: Option<(&'static str, &'static str)>,
    /// The statement that ends the program from outside any function.
    pub exit: Option<&'static str>,
    /// The method that is like `replace`, but takes a count as its third argument.
    pub counted_replace: Option<&'static str>,
    /// Groups of words that get mixed up, with commas between the groups.
    pub mix_ups: &'static str,
    /// The names that beginners use most, where no compiler checks their spelling.
    pub library_names: &'static str,
    /// Types that may be too narrow, each with a wider one.
    pub wider_types: &'static [(&'static str, &'static str)],
    /// Whether `%d` and `%f` stay right when a variable gets a wider type.
    pub specifiers_fit_any_width: bool,
    /// False if `true` and `false` need a header.
    pub has_booleans: bool,
    /// False if a text is only an array of characters.
    pub has_strings: bool,
    /// False if an expression inside a string cannot hold a string of its own.
    pub can_nest_quotes: bool,
    pub pitfalls: &'static [Pitfall],
}

/// A mistake that only some languages let through.
#[derive(PartialEq, Eq)]
pub enum Pitfall {
    /// A local variable is read before it has a value.
    Uninitialised,
    /// A reference is declared where a copy was meant.
    ReferenceForCopy,
    /// A constant is assigned to.
    AssignedConstant,
    /// `'0' + number` is used for a number above 9.
    DigitForNumber,
    /// A `char` turns negative above 127.
    SignedCharacter,
}

/// A pattern with `first` for each `$`, and `second` for each `@`.
pub fn fill(pattern: &str, first: &str, second: &str) -> String {
    let parts: Vec<String> = pattern.split('$').map(|part| part.replace('@', second)).collect();
    parts.join(first)
}

/// How mutant schemata are written. The *switch* is the pair of functions, `pick` and `picked`,
/// that selects a mutant at run time.
pub struct Switch {
    /// What stands before the names of those functions.
    pub prefix: &'static str,
    /// The text that the build puts before the first file, which shifts its line numbers.
    pub preamble: &'static str,
    pub statement: Template,
    pub condition: Template,
    pub value: Template,
    /// A call, after `prefix`, that gives the value `@` the type of `$`. Without it, a mutant could
    /// change the type of a `var`, and so cause errors on other lines.
    pub same_type: Option<&'static str>,
    /// An initial value for a declarator that has none, if the compiler rejects a read before one.
    pub default_value: fn(Node) -> Option<&'static str>,
    /// About how many bytes of compiled code the mutants of one build may add.
    pub size_limit: Option<usize>,
}

/// A chain of branches: what opens it, its first, middle and last branch, and what closes it.
/// `@` stands for a branch's test, `$` for its body, and `#` for a cast to the declared type.
pub struct Template(pub [&'static str; 5]);

impl Template {
    pub const IF_ELSE: Self = Self(["\n{", "if (@) {$}", "\nelse if (@) {$}", "\nelse {$}", "\n}"]);
    pub const TERNARY: Self = Self(["(", "@ ? #($) :", "\n@ ? #($) :", "\n#($)", "\n)"]);
}

/// For each of a compiler's errors, the paths and line numbers that it names, the main one first.
pub type ErrorPlaces<'m> = Vec<Vec<(&'m str, &'m str)>>;

/// For a compiler whose errors each match `pattern`, with groups for the path and the line.
pub fn one_place_each<'m>(pattern: &Regex, message: &'m str) -> ErrorPlaces<'m> {
    let places = pattern.captures_iter(message).map(|found| found.extract().1);
    places.map(|[path, line]| vec![(path, line)]).collect()
}

/// About how long things take, counted in runs of a warm program.
pub struct Costs {
    pub schemata_build: usize,
    pub plain_build: usize,
    /// A run that no worker makes.
    pub fresh_run: usize,
    /// How many steps of the schemata take as long as one run.
    pub steps_in_a_run: usize,
}
