//! Reads `/proc`.

use std::fs;

/// The entries of a folder whose names are numbers.
pub fn numbered(folder: &str) -> impl Iterator<Item = i32> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

/// The `stat` file of a process or a thread, from its third field on.
pub struct Stat(String);

impl Stat {
    pub fn read(folder: &str) -> Option<Self> {
        let stat = fs::read(format!("{folder}/stat")).ok()?;
        // The second field is a name in brackets, which may hold anything.
        let name_end = stat.iter().rposition(|&byte| byte == b')')?;
        Some(Self(String::from_utf8_lossy(&stat[name_end + 1..]).into()))
    }

    pub fn state(&self) -> &str {
        self.field(3)
    }

    pub fn number(&self, field: usize) -> u64 {
        self.field(field).parse().unwrap_or(0)
    }

    /// Numbered as in `man proc_pid_stat`.
    fn field(&self, number: usize) -> &str {
        self.0.split_whitespace().nth(number - 3).unwrap_or("")
    }
}
