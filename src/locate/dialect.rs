//! What differs between the languages. In every pattern, `$` and `@` stand for expressions.

use crate::check::Language;

pub struct Dialect {
    pub language: Language,
    /// Whether the compiler checks types.
    pub is_typed: bool,
    pub and: &'static str,
    pub or: &'static str,
    pub not: &'static str,
    /// The words for true and false.
    pub truths: [&'static str; 2],
    /// What ends a statement.
    pub semicolon: &'static str,
    /// The ways to ask for a length: of a list, of an array, and of a text.
    pub lengths: &'static [&'static str],
    /// What may be missing around a number, and around a text.
    pub number_conversions: &'static [&'static str],
    pub text_conversions: &'static [&'static str],
    pub letter_conversions: &'static [&'static str],
    /// What makes a number of a text, and numbers of a list. Empty where a compiler demands it.
    pub parsers: &'static [&'static str],
    pub list_parsers: &'static [&'static str],
    /// What may be missing around a list that is printed.
    pub list_conversions: &'static [&'static str],
    /// The greater and the lesser of `$` and `@`.
    pub extremes: [&'static str; 2],
    /// Whether the texts `$` and `@` are equal, where `==` does not tell.
    pub equal_texts: Option<&'static str>,
    /// What makes a hole of a literal show `#` decimals. The hole's closing brace comes after it.
    pub decimals: Option<&'static str>,
    /// The number `$` as a text with `#` decimals.
    pub rounded: Option<&'static str>,
    /// The number `$` as something that `+` joins to a text.
    pub number_as_text: Option<&'static str>,
    /// A statement that prints a line.
    pub print: &'static str,
    /// One that prints the text `@`, and what stands in that text for the value `$`.
    pub print_value: [&'static str; 2],
    /// How a statement that prints starts.
    pub printers: &'static [&'static str],
    /// Groups of words that get mixed up.
    pub mix_ups: &'static [&'static str],
    /// Where no compiler checks their spelling: the names that beginners use most.
    pub library_names: &'static str,
    /// Types that may be too narrow, each with a wider one.
    pub wider_types: &'static [(&'static str, &'static str)],
    /// What stands before the names of the switch's two functions.
    pub switch: &'static str,
    /// About how many runs take as long as one switched build, and as one of a copy without switches.
    pub build_cost: usize,
    pub plain_build_cost: usize,
    /// About how many steps of a switched build take as long as one run.
    pub steps_in_a_run: usize,
    /// About how many runs take as long as one that no worker makes.
    pub fresh_run_cost: usize,
}

impl Dialect {
    pub fn of(language: Language) -> &'static Self {
        match language {
            Language::Python => &PYTHON,
            Language::JavaScript => &JAVASCRIPT,
            Language::Java => &JAVA,
            Language::CSharp => &CSHARP,
            Language::C => &C,
            Language::Cpp => &CPP,
            Language::Rust => &RUST,
        }
    }

    pub fn is(&self, language: Language) -> bool {
        self.language == language
    }
}

/// A pattern with `first` for each `$`, and `second` for each `@`.
pub fn fill(pattern: &str, first: &str, second: &str) -> String {
    let parts: Vec<String> = pattern.split('$').map(|part| part.replace('@', second)).collect();
    parts.join(first)
}

const PYTHON: Dialect = Dialect {
    language: Language::Python,
    is_typed: false,
    and: "and",
    or: "or",
    not: "not $",
    truths: ["True", "False"],
    semicolon: "",
    lengths: &["len($)"],
    number_conversions: &["int($)", "float($)", "abs($)", "round($)"],
    text_conversions: &["$.strip()", "$.lower()"],
    letter_conversions: &["$.lower()"],
    parsers: &["int($)", "float($)"],
    list_parsers: &["list(map(int, $))", "list(map(float, $))"],
    list_conversions: &["\" \".join($)", "*$", "\", \".join($)"],
    extremes: ["max($, @)", "min($, @)"],
    equal_texts: None,
    decimals: Some(":.#f"),
    rounded: Some("format($, \".#f\")"),
    number_as_text: Some("str($)"),
    print: "print($)",
    print_value: [r#"print("@")"#, r#"" + str($) + ""#],
    printers: &["print(", "print (", "sys.stdout.write("],
    mix_ups: &[
        "int float round",
        "floor ceil",
        "min max",
        "any all",
        "pop remove",
        "append extend",
        "lower upper",
        "find rfind",
        "strip rstrip",
        "startswith endswith",
    ],
    library_names: "True False None abs all any enumerate float input int len list map max min \
        print range reversed round set sorted str sum zip append count extend format index insert \
        items join keys lower pop remove replace reverse sort split strip upper values",
    wider_types: &[],
    switch: "tw_",
    build_cost: 100,
    plain_build_cost: 100,
    steps_in_a_run: 3000,
    fresh_run_cost: 10,
};

const JAVASCRIPT: Dialect = Dialect {
    language: Language::JavaScript,
    is_typed: false,
    and: "&&",
    or: "||",
    not: "!$",
    truths: ["true", "false"],
    semicolon: ";",
    lengths: &["$.length"],
    number_conversions: &["Math.floor($)", "Math.abs($)", "Math.round($)", "Number($)"],
    text_conversions: &["$.trim()", "$.toLowerCase()"],
    letter_conversions: &["$.toLowerCase()"],
    parsers: &["Number($)"],
    list_parsers: &["$.map(Number)"],
    list_conversions: &["$.join(' ')", "$.join(', ')"],
    extremes: ["Math.max($, @)", "Math.min($, @)"],
    equal_texts: None,
    decimals: None,
    rounded: Some("$.toFixed(#)"),
    number_as_text: Some("$"),
    print: "console.log($);",
    print_value: [r#"console.log("@");"#, r#"" + $ + ""#],
    printers: &["console.log(", "console.table(", "process.stdout.write("],
    mix_ups: &[
        "floor ceil round trunc",
        "parseInt parseFloat",
        "min max",
        "some every",
        "push unshift",
        "pop shift",
        "splice slice",
        "substr substring",
        "indexOf lastIndexOf",
        "toLowerCase toUpperCase",
        "replace replaceAll",
        "of in",
    ],
    library_names: "true false Math Number String console parseFloat parseInt abs ceil filter \
        floor forEach includes indexOf join length log map max min pop push reduce replace round \
        shift slice sort splice split toFixed toLowerCase toString toUpperCase trim unshift",
    wider_types: &[],
    switch: "tw_",
    build_cost: 200,
    plain_build_cost: 200,
    steps_in_a_run: 40_000,
    fresh_run_cost: 50,
};

const JAVA: Dialect = Dialect {
    language: Language::Java,
    is_typed: true,
    lengths: &["$.size()", "$.length", "$.length()"],
    number_conversions: &["(double) $", "(long) $", "(int) $", "Math.abs($)"],
    text_conversions: &["$.trim()", "$.toLowerCase()"],
    letter_conversions: &["Character.toLowerCase($)"],
    parsers: &[],
    list_parsers: &[],
    list_conversions: &["String.join(\" \", $)"],
    equal_texts: Some("$.equals(@)"),
    rounded: Some("String.format(\"%.#f\", $)"),
    print: "System.out.println($);",
    print_value: [r#"System.out.println("@");"#, r#"" + $ + ""#],
    printers: &["System.out.print", "IO.print"],
    mix_ups: &[
        "floor ceil round",
        "min max",
        "print println",
        "next nextLine",
        "add set",
        "replace replaceFirst",
        "indexOf lastIndexOf",
        "equals equalsIgnoreCase contains",
        "toLowerCase toUpperCase",
    ],
    library_names: "",
    wider_types: &[("int", "long"), ("int", "double"), ("float", "double")],
    switch: "turnwiseswitch.TurnwiseSwitch.",
    build_cost: 900,
    plain_build_cost: 200,
    ..JAVASCRIPT
};

const CSHARP: Dialect = Dialect {
    language: Language::CSharp,
    lengths: &["$.Count", "$.Length", "$.Length"],
    number_conversions: &["(double)$", "(long)$", "(int)$", "Math.Abs($)"],
    text_conversions: &["$.Trim()", "$.ToLower()"],
    letter_conversions: &["char.ToLower($)"],
    list_conversions: &["string.Join(\" \", $)"],
    extremes: ["Math.Max($, @)", "Math.Min($, @)"],
    equal_texts: None,
    decimals: Some(":F#"),
    rounded: Some("$.ToString(\"F#\")"),
    print: "Console.WriteLine($);",
    print_value: [r#"Console.WriteLine("@");"#, r#"" + $ + ""#],
    printers: &["Console.Write", "System.Console.Write"],
    mix_ups: &[
        "Floor Ceiling Round",
        "Min Max",
        "Any All",
        "Write WriteLine",
        "IndexOf LastIndexOf",
        "ToLower ToUpper",
    ],
    switch: "Turnwise.Switch.",
    build_cost: 1200,
    ..JAVA
};

const C: Dialect = Dialect {
    language: Language::C,
    lengths: &[],
    number_conversions: &["(double)$", "(long long)$", "(int)$", "fabs($)", "abs($)"],
    text_conversions: &[],
    letter_conversions: &["tolower($)"],
    list_conversions: &[],
    extremes: ["($ > @ ? $ : @)", "($ > @ ? @ : $)"],
    equal_texts: Some("(strcmp($, @) == 0)"),
    rounded: None,
    number_as_text: None,
    print: "puts($);",
    print_value: [r#"printf("@\n", $);"#, "%d"],
    printers: &["printf", "puts", "putchar"],
    mix_ups: &["floor ceil round", "abs fabs", "tolower toupper", "sin cos"],
    wider_types: &[("int", "long long"), ("int", "double"), ("float", "double"), ("int", "float")],
    switch: "tw_",
    build_cost: 150,
    plain_build_cost: 100,
    fresh_run_cost: 1,
    ..JAVA
};

const CPP: Dialect = Dialect {
    language: Language::Cpp,
    lengths: &["(int)$.size()", "", "(int)$.size()"],
    equal_texts: None,
    number_as_text: Some("std::to_string($)"),
    print: "std::cout << $ << std::endl;",
    print_value: [r#"std::cout << "@" << std::endl;"#, r#"" << $ << ""#],
    printers: &["cout", "std::cout", "printf", "puts", "putchar"],
    mix_ups: &["floor ceil round", "abs fabs", "min max", "front back", "tolower toupper"],
    build_cost: 2500,
    plain_build_cost: 1500,
    ..C
};

const RUST: Dialect = Dialect {
    language: Language::Rust,
    lengths: &["$.len()", "$.len()", "$.len()"],
    number_conversions: &[],
    text_conversions: &["$.trim()"],
    letter_conversions: &["$.to_ascii_lowercase()"],
    list_conversions: &[],
    extremes: ["$.max(@)", "$.min(@)"],
    equal_texts: None,
    decimals: Some(":.#"),
    rounded: None,
    number_as_text: None,
    print: "println!($);",
    print_value: [r#"println!("@", $);"#, "{}"],
    printers: &["println!", "print!", "writeln!", "write!"],
    mix_ups: &[
        "floor ceil round",
        "min max",
        "any all",
        "print println",
        ".. ..=",
        "remove swap_remove",
    ],
    wider_types: &[("i32", "i64"), ("u32", "u64"), ("f32", "f64")],
    switch: "crate::turnwise_switch::",
    fresh_run_cost: 1,
    build_cost: 1200,
    plain_build_cost: 500,
    ..JAVA
};
