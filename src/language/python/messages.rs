//! Everything that only a Python student can be told.

pub fn null_byte(file: &str, line: usize) -> String {
    format!("{file}:{line}: This line has a null byte, a hidden character that Python rejects.")
}
