//! Bytes to text, a read at a time: UTF-8, or UTF-16 where a byte order mark says so.

use std::io::{self, Read};

use encoding_rs::{DecoderResult, UTF_8};

const READ_SIZE: usize = 64 * 1024;

/// What follows the text decoded so far.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rest {
    More,
    Nothing,
    NotText,
}

/// Appends some more text, and says what follows it.
pub type Supply<'a> = Box<dyn FnMut(&mut String) -> io::Result<Rest> + 'a>;

pub struct Decoder<'a> {
    source: Box<dyn Read + 'a>,
    decoder: encoding_rs::Decoder,
    bytes: Vec<u8>,
}

impl<'a> Decoder<'a> {
    /// Without `heed_bom`, a byte order mark stays in the text for the caller to refuse.
    pub fn new(source: Box<dyn Read + 'a>, heed_bom: bool) -> Self {
        let decoder =
            if heed_bom { UTF_8.new_decoder() } else { UTF_8.new_decoder_without_bom_handling() };
        Self { source, decoder, bytes: vec![0; READ_SIZE] }
    }

    /// Appends the text of one read, so that a dialogue never waits for more than it needs.
    pub fn read_into(&mut self, text: &mut String) -> io::Result<Rest> {
        let length = loop {
            match self.source.read(&mut self.bytes) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        let room = self.decoder.max_utf8_buffer_length_without_replacement(length);
        text.reserve(room.expect("one read is far too short to overflow"));
        let is_last = length == 0;
        let (result, _) =
            self.decoder.decode_to_string_without_replacement(&self.bytes[..length], text, is_last);
        Ok(match result {
            DecoderResult::Malformed(..) => Rest::NotText,
            _ if is_last => Rest::Nothing,
            _ => Rest::More,
        })
    }
}
