//! An export in memory. Nothing in it depends on the clock or the platform.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

/// In every export, to say where it comes from.
pub const SIGNATURE: &str = "Exported by Turnwise";

pub enum Output {
    File(Vec<u8>),
    Folder(Files),
}

/// Texts by their relative paths, which use `/`.
#[derive(Default)]
pub struct Files(BTreeMap<String, String>);

impl Files {
    pub fn add(&mut self, path: impl Into<String>, text: impl Into<String>) {
        self.0.insert(path.into(), text.into());
    }

    pub fn get(&self, path: &str) -> Option<&str> {
        self.0.get(path).map(String::as_str)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(path, text)| (path.as_str(), text.as_str()))
    }

    pub fn zip(&self) -> io::Result<Output> {
        let options = SimpleFileOptions::default()
            .compression_method(CompressionMethod::Deflated)
            .last_modified_time(DateTime::DEFAULT)
            .system(System::Unix)
            .unix_permissions(0o644);
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        zip.set_comment(SIGNATURE)?;
        for (path, text) in self.iter() {
            zip.start_file(path, options)?;
            zip.write_all(text.as_bytes())?;
        }
        Ok(Output::File(zip.finish()?.into_inner()))
    }
}
