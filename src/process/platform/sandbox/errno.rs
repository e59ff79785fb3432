//! Errors of C functions.

use std::io;

/// Turns a C function's negative result into the error in `errno`.
pub fn checked<T: Default + PartialOrd>(result: T) -> io::Result<T> {
    if result < T::default() { Err(io::Error::last_os_error()) } else { Ok(result) }
}
