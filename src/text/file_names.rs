//! What a file's name says of it.

pub fn is_zip(name: &str) -> bool {
    name.to_ascii_lowercase().ends_with(".zip")
}

/// Whether Windows keeps the name for a device, with any extension.
pub fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().to_ascii_lowercase();
    let stem = stem.trim_end_matches(|it: char| it.is_ascii_digit() || it == ' ');
    ["con", "prn", "aux", "nul", "com", "lpt"].contains(&stem)
}
