//! The one reader that all games share: tokens, numbers and letters, in any layout or an exact one.

use std::fmt::Display;
use std::io::Read;
use std::ops::{Range, RangeInclusive};

use super::array::Array;
use super::cursor::Cursor;
use super::decode::{Decoder, Rest, Supply};
use super::error::{Error, Invalid};
use super::escape::escape;
use super::limits::{MAX_ITEMS, MAX_TOKEN_BYTES};
use super::number;
use super::phrases::elide;

#[derive(Clone, Copy, Debug, Default)]
pub struct Mode {
    /// Only the exercise's own limits and layout will do.
    pub strict: bool,
    /// A person is typing: a bad line can be typed again, and the input has no end to wait for.
    pub live: bool,
}

/// Something to tell the user while the game goes on.
pub enum Notice {
    Warning(String),
    BadLine(Box<Invalid>),
}

/// What separates tokens.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Split {
    Spaces,
    SpacesAndCommas,
}

impl Split {
    #[inline]
    pub fn separates(self, character: char) -> bool {
        match character {
            ',' | ';' | '，' | '；' | '、' => self == Self::SpacesAndCommas,
            '\u{200b}' | '\u{feff}' => true,
            _ => character.is_whitespace(),
        }
    }
}

pub struct Reader<'a> {
    cursor: Cursor<'a>,
    array: Option<Array>,
    mode: Mode,
    notify: Box<dyn FnMut(Notice) + 'a>,
    token: String,
    span: Range<usize>,
}

impl<'a> Reader<'a> {
    pub fn new(source: impl Read + 'a, mode: Mode, notify: impl FnMut(Notice) + 'a) -> Self {
        let mut decoder = Decoder::new(Box::new(source), !mode.strict);
        Self::with_supply(Box::new(move |text| decoder.read_into(text)), mode, notify)
    }

    /// For what is text already. It gives no warnings.
    pub fn of_text(whole: &'a str, mode: Mode) -> Self {
        let supply = move |text: &mut String| {
            text.push_str(whole);
            Ok(Rest::Nothing)
        };
        Self::with_supply(Box::new(supply), mode, drop)
    }

    fn with_supply(supply: Supply<'a>, mode: Mode, notify: impl FnMut(Notice) + 'a) -> Self {
        let (cursor, notify) = (Cursor::new(supply), Box::new(notify));
        Self { cursor, array: None, mode, notify, token: String::new(), span: 0..0 }
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// Called at the start, lets the lines be written as an array of strings.
    pub fn allow_array(&mut self) -> Result<(), Error> {
        if !self.mode.strict {
            self.skip_gap(Split::Spaces)?;
            self.array = Array::open(&mut self.cursor)?;
        } else if Array::open(&mut self.cursor)?.is_some() {
            return Err(self.off_layout("plain lines, not an array"));
        }
        Ok(())
    }

    /// Says that the set-up, whose size is limited, has been read.
    pub fn end_setup(&mut self) {
        self.cursor.end_setup();
    }

    /// The next token, on this line or a later one.
    #[inline]
    pub fn token(&mut self, split: Split) -> Result<Option<&str>, Error> {
        // Nearly every token is a few letters or digits, right here and with its end in sight.
        let start = self.cursor.offset();
        if self.array.is_none()
            && let Some(word) = self.cursor.take_word()
        {
            self.span = start..start + word.len();
            self.token.clear();
            self.token.push_str(word);
            return Ok(Some(&self.token));
        }
        self.token_by_characters(split)
    }

    fn token_by_characters(&mut self, split: Split) -> Result<Option<&str>, Error> {
        let mut next = self.skip_gap(split)?;
        if next.is_none() {
            return Ok(None);
        }
        self.token.clear();
        self.span.start = self.offset();
        while let Some(character) = next.filter(|&character| !split.separates(character)) {
            self.advance(character);
            self.token.push(character);
            if character.is_control() || self.token.len() > MAX_TOKEN_BYTES {
                return Err(self.unreadable_token(character));
            }
            next = self.peek()?;
        }
        self.span.end = self.offset();
        Ok(Some(&self.token))
    }

    /// The next character that is no separator. It does not wait for what follows.
    #[inline]
    pub fn character(&mut self) -> Result<Option<char>, Error> {
        let next = self.skip_gap(Split::SpacesAndCommas)?;
        if let Some(character) = next {
            self.span.start = self.offset();
            self.advance(character);
            self.span.end = self.offset();
            self.token.clear();
            self.token.push(character);
        }
        Ok(next)
    }

    /// A short cut through a long line of one-digit numbers: gives `take` those that are at hand,
    /// until it declines one. Another token always follows the last one taken.
    #[inline]
    pub fn spaced_digits(&mut self, take: impl FnMut(u8) -> bool) {
        if self.array.is_none() {
            self.cursor.take_spaced_digits(take);
        }
    }

    /// The last token, as a number.
    #[inline]
    pub fn as_integer(&self, expected: impl Display) -> Result<i64, Error> {
        match number::parse_integer(&self.token) {
            Some(_) if self.mode.strict && !number::is_plain(&self.token) => {
                Err(self.unexpected("a number in plain digits (--strict)"))
            }
            Some(value) => Ok(value),
            None => Err(self.unexpected(expected)),
        }
    }

    #[inline]
    pub fn integer(&mut self, expected: impl Display) -> Result<i64, Error> {
        match self.token(Split::SpacesAndCommas)? {
            Some(_) => self.as_integer(expected),
            None => Err(self.missing(expected)),
        }
    }

    /// A number within the exercise's `limits`. Only a strict reader holds to the upper one.
    pub fn amount(&mut self, what: &str, limits: RangeInclusive<u32>) -> Result<u32, Error> {
        let (least, most) = limits.into_inner();
        let value = self.integer(what)?;
        if self.mode.strict && !(least.into()..=most.into()).contains(&value) {
            Err(self.unexpected(format_args!("{what}, from {least} to {most} (--strict)")))
        } else if value < least.into() {
            Err(self.unexpected(format_args!("{what}, at least {least}")))
        } else {
            Ok(u32::try_from(value).unwrap_or(u32::MAX))
        }
    }

    /// Refuses a game that has grown to more `things` than any may have.
    #[inline]
    pub fn within_limit(&self, count: usize, things: &str) -> Result<(), Error> {
        if count <= MAX_ITEMS {
            return Ok(());
        }
        let message = format!("over the limit of {} million {things}", MAX_ITEMS / 1_000_000);
        Err(self.cursor.invalid(self.span.clone(), message).fatal())
    }

    /// Whether this line has another token. If not, its end is passed.
    #[inline]
    pub fn more_on_line(&mut self, split: Split) -> Result<bool, Error> {
        if self.array.is_none()
            && let Some(gap) = self.cursor.take_gap_before_word()
        {
            return Ok(gap == b' ');
        }
        self.more_on_line_by_characters(split)
    }

    fn more_on_line_by_characters(&mut self, split: Split) -> Result<bool, Error> {
        if self.mode.strict {
            let more = self.peek()? == Some(' ');
            return if more { self.space() } else { self.line_end() }.map(|()| more);
        }
        while let Some(character) = self.peek()? {
            if !split.separates(character) {
                return Ok(true);
            }
            self.advance(character);
            if matches!(character, '\n' | '\r') {
                break;
            }
        }
        Ok(false)
    }

    /// The exercise's layout has one space here.
    #[inline]
    pub fn space(&mut self) -> Result<(), Error> {
        self.layout(Some(' '), "one space")
    }

    /// The exercise's layout ends the line here.
    #[inline]
    pub fn line_end(&mut self) -> Result<(), Error> {
        self.layout(Some('\n'), "a line feed")
    }

    /// The exercise's layout ends the input here.
    pub fn input_end(&mut self) -> Result<(), Error> {
        if self.mode.live { Ok(()) } else { self.layout(None, "the end of the input") }
    }

    /// Runs `read`. If a person typed a bad line, says so, drops the line and runs `read` again.
    #[inline]
    pub fn attempt<T>(
        &mut self,
        mut read: impl FnMut(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        loop {
            match read(self) {
                Err(Error::Invalid(bad)) if self.mode.live && !bad.is_fatal => self.forgive(bad)?,
                result => return result,
            }
        }
    }

    /// Input that can be played though the exercise rules it out: a warning, unless strict.
    pub fn tolerate(&mut self, flaw: String, outcome: &str) -> Result<(), Error> {
        if self.mode.strict {
            let message = format!("{flaw} (--strict)");
            return Err(self.cursor.invalid(self.span.clone(), message).fatal());
        }
        (self.notify)(Notice::Warning(format!("{flaw}; {outcome}")));
        Ok(())
    }

    /// Whether no token is left. It waits for one.
    pub fn is_at_end(&mut self) -> Result<bool, Error> {
        Ok(self.skip_gap(Split::Spaces)?.is_none())
    }

    /// Something is wrong at the last token.
    #[cold]
    pub fn invalid(&self, message: impl Into<String>) -> Error {
        self.cursor.invalid(self.span.clone(), message.into()).into()
    }

    /// The last token is not what was expected.
    #[cold]
    pub fn unexpected(&self, expected: impl Display) -> Error {
        self.invalid(format!("expected {expected}, found `{}`", escape(&elide(&self.token, 30))))
    }

    /// The line ended after the last token.
    #[cold]
    pub fn missing_on_line(&self, expected: impl Display) -> Error {
        self.after_token(format!("expected {expected}, found the end of the line")).into()
    }

    /// The input ended after the last token.
    #[cold]
    pub fn missing(&self, expected: impl Display) -> Error {
        let found = if self.token.is_empty() { "empty input" } else { "the end of the input" };
        self.after_token(format!("expected {expected}, found {found}")).fatal()
    }

    fn after_token(&self, message: String) -> Invalid {
        self.cursor.invalid(self.span.end..self.span.end, message)
    }

    #[inline]
    fn peek(&mut self) -> Result<Option<char>, Error> {
        match &mut self.array {
            None => self.cursor.peek(),
            Some(array) => array.peek(&mut self.cursor),
        }
    }

    #[inline]
    fn advance(&mut self, peeked: char) {
        match &mut self.array {
            None => self.cursor.advance(peeked),
            Some(array) => array.advance(),
        }
    }

    #[inline]
    fn offset(&self) -> usize {
        self.array.as_ref().map_or(self.cursor.offset(), |array| array.offset(&self.cursor))
    }

    /// Passes separators, which a strict reader has none of here, and peeks at what follows.
    #[inline]
    fn skip_gap(&mut self, split: Split) -> Result<Option<char>, Error> {
        loop {
            match self.peek()? {
                Some(character) if !split.separates(character) => return Ok(Some(character)),
                Some(_) if self.mode.strict => return Err(self.off_layout("a value")),
                Some(separator) => self.advance(separator),
                None => return Ok(None),
            }
        }
    }

    #[inline]
    fn layout(&mut self, wanted: Option<char>, expected: &str) -> Result<(), Error> {
        if self.mode.strict {
            if self.peek()? != wanted {
                return Err(self.off_layout(expected));
            }
            wanted.inspect(|&character| self.advance(character));
        }
        Ok(())
    }

    #[cold]
    fn off_layout(&mut self, expected: &str) -> Error {
        let next = match self.peek() {
            Ok(next) => next,
            Err(error) => return error,
        };
        let found = match next {
            None => "the end of the input".to_owned(),
            Some('\n') => "the end of the line".to_owned(),
            Some('\r') => "a carriage return".to_owned(),
            Some(' ') => "a space".to_owned(),
            Some('\u{feff}') => "a byte order mark".to_owned(),
            Some(other) => format!("`{}`", other.escape_debug()),
        };
        let span = self.offset()..self.offset() + next.map_or(0, char::len_utf8);
        let invalid =
            self.cursor.invalid(span, format!("expected {expected} (--strict), found {found}"));
        if next.is_some() { invalid.into() } else { invalid.fatal() }
    }

    #[cold]
    fn unreadable_token(&mut self, last: char) -> Error {
        self.span.end = self.offset();
        if last.is_control() {
            return self.unexpected("text without control codes");
        }
        self.invalid(format!("a token is over the limit of {MAX_TOKEN_BYTES} bytes"))
    }

    #[cold]
    fn forgive(&mut self, bad: Box<Invalid>) -> Result<(), Error> {
        (self.notify)(Notice::BadLine(bad));
        // A strict reader may have stopped at the very start of the bad line.
        let mut is_dropped = self.cursor.at_line_start() && !self.mode.strict;
        while !is_dropped && let Some(character) = self.peek()? {
            self.advance(character);
            is_dropped = matches!(character, '\n' | '\r');
        }
        Ok(())
    }
}
