//! How a C++ program that does not compile is mended.

use crate::language::c::mending as c;
use crate::language::spec::*;

pub const MENDING: Mending = Mending {
    keywords: "auto bool break case char class const continue default define do double else enum \
        false float for if include int long namespace new private public return short sizeof \
        static struct switch template true typedef unsigned using void while",
    mix_ups: &[
        ("include", "#include"),
        ("define", "#define"),
        ("elif", "else if"),
        (">>", "<<"),
        ("<<", ">>"),
        (":", "::"),
        ("<", "<<"),
        (">", ">>"),
        (".", "->"),
        ("->", "."),
    ],
    imports: &[
        ("#include <iostream>", "cerr cin cout endl"),
        (
            "#include <$>",
            "array bitset deque list map queue set stack string tuple unordered_map \
            unordered_set vector",
        ),
        ("#include <string>", "getline stod stoi stoll to_string"),
        ("#include <sstream>", "istringstream ostringstream stringstream"),
        ("#include <iomanip>", "setfill setprecision setw"),
        (
            "#include <algorithm>",
            "all_of any_of binary_search count count_if fill find find_if \
            lower_bound max max_element min min_element next_permutation remove_if reverse sort \
            stable_sort transform unique upper_bound",
        ),
        ("#include <numeric>", "accumulate gcd iota lcm"),
        ("#include <queue>", "priority_queue"),
        ("#include <limits>", "numeric_limits"),
        (
            "#include <cmath>",
            "M_PI ceil cos exp fabs floor fmod hypot log log10 pow round sin sqrt",
        ),
        ("#include <cstdio>", "EOF getchar printf putchar puts scanf"),
        ("#include <cstring>", "memcpy memset strcat strcmp strcpy strlen"),
        ("#include <cctype>", c::LETTER_FUNCTIONS),
        ("#include <climits>", c::LIMITS),
        ("#include <cfloat>", c::FLOAT_LIMITS),
        ("#include <cstdint>", c::SIZED_INTEGERS),
        ("#include <cassert>", "assert"),
        (
            "using namespace std;",
            "cin cout deque endl fixed getline ios ios_base istringstream map \
            max min pair queue set setprecision sort stack string stringstream swap vector",
        ),
    ],
    ..c::MENDING
};
