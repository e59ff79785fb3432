//! Tests for the judges that courses already run: a file for each format.
