//! One file or folder of a download.

use std::path::PathBuf;

use unicode_normalization::UnicodeNormalization;

use crate::grade::Reason;

pub struct Entry {
    /// With `/` between its parts on every system, and after a folder.
    pub path: String,
    /// The same in the Unicode form that it has in the download.
    pub spelling: String,
    pub content: Content,
}

impl Entry {
    pub fn new(spelling: String, content: Content) -> Self {
        // macOS keeps a letter and its accent apart.
        Self { path: spelling.nfc().collect(), spelling, content }
    }

    pub fn is_unpacked_download(&self) -> bool {
        matches!(self.content, Content::PassedOver(Reason::Unpacked))
    }
}

pub enum Content {
    Folder,
    OnDisk(PathBuf),
    /// A file in an archive, with the size that the archive states for it.
    Packed {
        index: usize,
        size: u64,
    },
    PassedOver(Reason),
    /// A folder that cannot be listed for this reason, and so may hold programs.
    Unreadable(String),
}
