//! How much one student may have in zip files, and how many programs.
//!
//! Each error is the limit that was passed.

use super::download::Content;

const MIB: u64 = 1 << 20;
/// A folder that is passed over counts as a file.
const MOST_FILES: usize = 1000;
const MOST_BYTES: u64 = 256 * MIB;
const MOST_SOURCE_BYTES: u64 = 16 * MIB;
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
        if self.files > MOST_FILES {
            return past(format!("has more than {MOST_FILES} files"));
        }
        if self.bytes > MOST_BYTES {
            return past(format!("unpacks to more than {} MiB", MOST_BYTES / MIB));
        }
        Ok(())
    }

    pub fn add_source(&mut self, size: u64) -> Result<(), String> {
        self.source_bytes += size;
        if self.source_bytes > MOST_SOURCE_BYTES {
            return past(format!("has more than {} MiB of source code", MOST_SOURCE_BYTES / MIB));
        }
        Ok(())
    }
}

pub fn check_nesting(depth: usize) -> Result<(), String> {
    if depth > MOST_NESTING {
        return past(format!("has zip files more than {MOST_NESTING} deep"));
    }
    Ok(())
}

pub fn check_programs(count: usize) -> Result<(), String> {
    if count > MOST_PROGRAMS {
        return past(format!("has more than {MOST_PROGRAMS} programs that may be the solution"));
    }
    Ok(())
}

fn past(limit: String) -> Result<(), String> {
    Err(format!("the submission {limit}, which is the limit for one student"))
}
