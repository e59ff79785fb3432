//! A moving window on decoded text, which keeps just enough behind it to quote a line in an error.

use std::ops::Range;

use super::decode::{Rest, Supply};
use super::error::{Error, Invalid, Place};
use super::limits::{MAX_SETUP_BYTES, MAX_TOKEN_BYTES};

const KEPT_BEHIND: usize = 4 * MAX_TOKEN_BYTES;
const LINE_ENDS: [char; 2] = ['\n', '\r'];

pub struct Cursor<'a> {
    supply: Supply<'a>,
    rest: Rest,
    window: String,
    /// The next character's place in `window`.
    at: usize,
    dropped_bytes: usize,
    dropped_lines: usize,
    in_setup: bool,
}

impl<'a> Cursor<'a> {
    pub fn new(supply: Supply<'a>) -> Self {
        let (window, at, dropped_bytes, dropped_lines) = Default::default();
        Self { supply, rest: Rest::More, window, at, dropped_bytes, dropped_lines, in_setup: true }
    }

    /// Lifts the limit on the size of the set-up.
    pub fn end_setup(&mut self) {
        self.in_setup = false;
    }

    /// Bytes of text passed so far.
    pub fn offset(&self) -> usize {
        self.dropped_bytes + self.at
    }

    #[inline]
    pub fn peek(&mut self) -> Result<Option<char>, Error> {
        match self.window.as_bytes().get(self.at) {
            Some(byte) if byte.is_ascii() => Ok(Some(char::from(*byte))),
            _ => self.peek_at(0),
        }
    }

    /// The character that starts `ahead` bytes on.
    pub fn peek_at(&mut self, ahead: usize) -> Result<Option<char>, Error> {
        while self.at + ahead >= self.window.len() {
            match self.rest {
                Rest::More => self.refill()?,
                Rest::Nothing => return Ok(None),
                Rest::NotText => {
                    let end = self.offset() + ahead;
                    let message = "expected text in UTF-8, or in UTF-16 with a byte order mark, \
                                   found bytes that are neither";
                    return Err(self.invalid(end..end, message.into()).fatal());
                }
            }
        }
        Ok(self.window[self.at + ahead..].chars().next())
    }

    /// Steps over the character that [`Self::peek`] gave.
    #[inline]
    pub fn advance(&mut self, peeked: char) {
        self.at += peeked.len_utf8();
    }

    /// Steps over a token of ASCII letters and digits, if one starts here and its end is at hand.
    #[inline]
    pub fn take_word(&mut self) -> Option<&str> {
        let rest = &self.window.as_bytes()[self.at..];
        let length = rest.iter().position(|byte| !byte.is_ascii_alphanumeric())?;
        if !(1..=MAX_TOKEN_BYTES).contains(&length) || !matches!(rest[length], b' ' | b'\n') {
            return None;
        }
        self.at += length;
        self.window.get(self.at - length..self.at)
    }

    /// Steps over one space or line feed, if a letter or digit is at hand behind it.
    #[inline]
    pub fn take_gap_before_word(&mut self) -> Option<u8> {
        match self.window.as_bytes()[self.at..] {
            [gap @ (b' ' | b'\n'), next, ..] if next.is_ascii_alphanumeric() => {
                self.at += 1;
                Some(gap)
            }
            _ => None,
        }
    }

    /// Steps over each digit and its space for as long as `take` accepts the digit's value. It
    /// always stops in front of another digit.
    #[inline]
    pub fn take_spaced_digits(&mut self, mut take: impl FnMut(u8) -> bool) {
        let mut rest = &self.window.as_bytes()[self.at..];
        while let [digit @ b'0'..=b'9', b' ', b'0'..=b'9', ..] = rest
            && take(digit - b'0')
        {
            rest = &rest[2..];
        }
        self.at = self.window.len() - rest.len();
    }

    /// Whether the last character passed was a line end.
    pub fn at_line_start(&self) -> bool {
        self.window[..self.at].ends_with(LINE_ENDS)
    }

    fn refill(&mut self) -> Result<(), Error> {
        if self.in_setup && self.offset() > MAX_SETUP_BYTES {
            let message = format!("the set-up is over the limit of {} MiB", MAX_SETUP_BYTES >> 20);
            return Err(self.invalid(self.offset()..self.offset(), message).fatal());
        }
        let cut = self.window.floor_char_boundary(self.at.saturating_sub(KEPT_BEHIND));
        self.dropped_lines += self.line_ends_before(cut);
        self.dropped_bytes += cut;
        self.window.drain(..cut);
        self.at -= cut;
        self.rest = (self.supply)(&mut self.window)?;
        Ok(())
    }

    /// CRLF counts at its LF, so a pair that straddles `end` is counted once, later.
    fn line_ends_before(&self, end: usize) -> usize {
        let bytes = self.window.as_bytes();
        let places_of = |byte| memchr::memchr_iter(byte, &bytes[..end]);
        let lone_returns = places_of(b'\r').filter(|at| bytes.get(at + 1) != Some(&b'\n'));
        places_of(b'\n').count() + lone_returns.count()
    }

    /// An error about `span`, quoting as much of its line as is at hand without waiting for more.
    pub fn invalid(&self, span: Range<usize>, message: String) -> Invalid {
        let start = span.start.saturating_sub(self.dropped_bytes);
        let (before, after) = self.window.split_at(start);
        let before = before.rsplit(LINE_ENDS).next().unwrap_or_default();
        let after = after.split(LINE_ENDS).next().unwrap_or_default();
        let (token, after) = after.split_at(after.floor_char_boundary(span.len()));
        let line = self.dropped_lines + self.line_ends_before(start) + 1;
        Invalid::new(message, Place::new(line, before, token, after))
    }
}
