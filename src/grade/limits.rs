//! How much one student may have in zip files, and how many programs.
//!
//! Each error is the limit that was passed.

use std::fmt::Arguments;

use super::download::Content;

/// A folder that is passed over counts as a file.
const MOST_FILES: usize = 1000;
const MOST_MIB: u64 = 256;
const MOST_SOURCE_MIB: u64 = 16;
const MOST_NESTING: usize = 3;
/// Each has to be built and run.
pub const MOST_PROGRAMS: usize = 100;

/// It goes by the sizes that a zip file states, so it is known before anything is unpacked.
#[derive(Default)]
pub struct Usage {
    files: usize,
    bytes: u64,
    source_bytes: u64,
}

impl Usage {
    pub fn add_entry(&mut self, content: &Content) -> Result<(), String> {
        self.files += usize::from(!matches!(content, Content::Folder));
        if let Content::Packed { size, .. } = content {
            self.bytes = self.bytes.saturating_add(*size);
        }
        within(self.files <= MOST_FILES, format_args!("has more than {MOST_FILES} files"))?;
        within(self.bytes <= MOST_MIB << 20, format_args!("unpacks to more than {MOST_MIB} MiB"))
    }

    pub fn add_source(&mut self, size: u64) -> Result<(), String> {
        self.source_bytes += size;
        let is_within = self.source_bytes <= MOST_SOURCE_MIB << 20;
        within(is_within, format_args!("has more than {MOST_SOURCE_MIB} MiB of source code"))
    }
}

pub fn check_nesting(depth: usize) -> Result<(), String> {
    within(depth <= MOST_NESTING, format_args!("has zip files more than {MOST_NESTING} deep"))
}

pub fn check_programs(count: usize) -> Result<(), String> {
    let excess = format_args!("has more than {MOST_PROGRAMS} programs that may be the solution");
    within(count <= MOST_PROGRAMS, excess)
}

fn within(is_within: bool, excess: Arguments) -> Result<(), String> {
    let error = || format!("the submission {excess}, which is the limit for one student");
    is_within.then_some(()).ok_or_else(error)
}
