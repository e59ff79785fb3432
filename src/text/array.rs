//! An array of strings, as some exercises give their input, read as a line for each string.

use super::cursor::Cursor;
use super::error::Error;
use super::escape::escape;
use super::limits::MAX_TOKEN_BYTES;

#[derive(Clone, Copy)]
enum State {
    BeforeString,
    InString { quote: char },
    AfterString,
    Closed,
}

pub struct Array {
    state: State,
    /// A character read but not yet taken, and where its spelling starts.
    peeked: Option<(char, usize)>,
}

impl Array {
    /// Steps into the array if the text goes on with `[` and a quote.
    pub fn open(cursor: &mut Cursor<'_>) -> Result<Option<Self>, Error> {
        if cursor.peek()? != Some('[') {
            return Ok(None);
        }
        let mut ahead = 1;
        loop {
            match cursor.peek_at(ahead)? {
                Some(space) if space.is_whitespace() && ahead < MAX_TOKEN_BYTES => {
                    ahead += space.len_utf8();
                }
                Some('"' | '\'') => break,
                _ => return Ok(None),
            }
        }
        cursor.advance('[');
        Ok(Some(Self { state: State::BeforeString, peeked: None }))
    }

    pub fn offset(&self, cursor: &Cursor<'_>) -> usize {
        self.peeked.map_or(cursor.offset(), |(_, start)| start)
    }

    pub fn peek(&mut self, cursor: &mut Cursor<'_>) -> Result<Option<char>, Error> {
        while self.peeked.is_none() && !matches!(self.state, State::Closed) {
            self.step(cursor)?;
        }
        Ok(self.peeked.map(|(character, _)| character))
    }

    pub fn advance(&mut self) {
        self.peeked = None;
    }

    fn step(&mut self, cursor: &mut Cursor<'_>) -> Result<(), Error> {
        let start = cursor.offset();
        let next = take(cursor)?;
        match (self.state, next) {
            (State::InString { quote }, Some(character)) if character == quote => {
                self.state = State::AfterString;
                self.peeked = Some(('\n', start));
            }
            (State::InString { .. }, None | Some('\n' | '\r')) => {
                return Err(unexpected(cursor, start, "the string's closing quote", next));
            }
            (State::InString { .. }, Some('\\')) => {
                let character = unescape(cursor)?.ok_or_else(|| {
                    unexpected(cursor, start, r#"an escape such as \" or \u0041"#, next)
                })?;
                self.peeked = Some((character, start));
            }
            (State::InString { .. }, Some(character)) => self.peeked = Some((character, start)),
            (_, Some(space)) if space.is_whitespace() => {}
            (_, Some(']')) => self.state = State::Closed,
            (State::AfterString, Some(',')) => self.state = State::BeforeString,
            (State::BeforeString, Some(quote @ ('"' | '\''))) => {
                self.state = State::InString { quote };
            }
            (State::AfterString, _) => return Err(unexpected(cursor, start, "`,` or `]`", next)),
            _ => return Err(unexpected(cursor, start, "a quoted string or `]`", next)),
        }
        Ok(())
    }
}

fn take(cursor: &mut Cursor<'_>) -> Result<Option<char>, Error> {
    Ok(cursor.peek()?.inspect(|&character| cursor.advance(character)))
}

/// The character that the text after a backslash stands for.
fn unescape(cursor: &mut Cursor<'_>) -> Result<Option<char>, Error> {
    Ok(match take(cursor)? {
        Some('t') => Some('\t'),
        Some('n') => Some('\n'),
        Some('r') => Some('\r'),
        Some('u') => {
            let mut units: Vec<_> = code_unit(cursor)?.into_iter().collect();
            let is_high_surrogate = matches!(units[..], [0xd800..=0xdbff]);
            if is_high_surrogate && (take(cursor)?, take(cursor)?) == (Some('\\'), Some('u')) {
                units.extend(code_unit(cursor)?);
            }
            char::decode_utf16(units).next().and_then(Result::ok)
        }
        other => other.filter(char::is_ascii_punctuation),
    })
}

fn code_unit(cursor: &mut Cursor<'_>) -> Result<Option<u16>, Error> {
    let mut unit = 0;
    for _ in 0..4 {
        match take(cursor)?.and_then(|digit| digit.to_digit(16)) {
            Some(digit) => unit = unit << 4 | digit as u16,
            None => return Ok(None),
        }
    }
    Ok(Some(unit))
}

fn unexpected(cursor: &Cursor<'_>, start: usize, expected: &str, found: Option<char>) -> Error {
    let found = match found {
        None => "the end of the input".to_owned(),
        Some('\n' | '\r') => "the end of the line".to_owned(),
        Some(character) => format!("`{}`", escape(&character.to_string())),
    };
    cursor.invalid(start..cursor.offset(), format!("expected {expected}, found {found}")).fatal()
}
