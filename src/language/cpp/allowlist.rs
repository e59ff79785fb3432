//! What a C++ program may use where there is no sandbox.

use crate::language::c::allowlist as c;
use crate::language::spec::*;
use crate::language::syntax::Node;

pub const ALLOWLIST: Allowlist = Allowlist {
    words: &[
        c::WORDS,
        "and catch class const_cast constexpr decltype delete dynamic_cast explicit final friend \
         mutable namespace new noexcept not nullptr operator or override private protected public \
         static_assert static_cast template this throw try typename using virtual xor std ranges \
         __gnu_pbds",
        "boolalpha cerr cin cout dec defaultfloat endl fixed flush hex ios ios_base istream \
         istream_iterator istringstream left noskipws oct ostream ostream_iterator ostringstream \
         right scientific setfill setprecision setw showpoint skipws streamsize stringstream \
         sync_with_stdio tie uppercase ws",
        "array bitset complex const_iterator deque function greater hash initializer_list iterator \
         less list make_pair make_shared make_tuple make_unique map multimap multiset npos nullopt \
         numeric_limits optional pair priority_queue queue reverse_iterator set shared_ptr \
         size_type stack string string_view tuple unique_ptr unordered_map unordered_multiset \
         unordered_set value_type vector exception invalid_argument logic_error out_of_range \
         runtime_error epsilon infinity lowest",
        "__gcd accumulate adjacent_find advance all_of any_of back_inserter begin binary_search \
         clamp copy copy_if count count_if distance end equal equal_range erase erase_if fill \
         fill_n find find_if for_each gcd get inserter iota is_sorted iter_swap lcm \
         lexicographical_compare lower_bound max max_element merge min min_element minmax \
         minmax_element move next next_permutation none_of nth_element partial_sort partial_sum \
         partition prev prev_permutation remove_if replace replace_if reverse rotate search \
         set_difference set_intersection set_union size sort stable_sort stod stof stoi stol stold \
         stoll stoul stoull swap to_string transform unique upper_bound copy_backward valarray \
         emplace_back first push_back second",
    ],
    // With one argument, `remove` deletes a file.
    phrases: &["remove( $ .begin(),", c::PAUSE],
    is_external: |name, declaration| c::is_external(name, declaration, is_signature),
    ..c::ALLOWLIST
};

/// `vector<int> all(count);` declares a variable, though it parses as a prototype.
fn is_signature(list: Node) -> bool {
    let types = ["primitive_type", "sized_type_specifier", "type_qualifier"];
    let mut words = list.named_children().flat_map(Node::children);
    list.named_children().next().is_none() || words.any(|word| word.is_any(&types))
}
