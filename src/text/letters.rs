//! What words are written with, in any script.

use unicode_properties::{GeneralCategoryGroup, UnicodeGeneralCategory};

/// Persian and Sinhala, among others, spell with the zero-width non-joiner and joiner.
const JOINERS: [char; 2] = ['\u{200c}', '\u{200d}'];

/// A letter, or a sign that is typed after one and drawn together with it.
pub fn is_letter(character: char) -> bool {
    character.is_alphabetic() || is_mark(character)
}

/// Such as an accent, a vowel sign or a virama.
pub fn is_mark(character: char) -> bool {
    character.general_category_group() == GeneralCategoryGroup::Mark || JOINERS.contains(&character)
}
