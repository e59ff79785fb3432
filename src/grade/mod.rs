//! Judges a class: finds the submissions under a folder and checks each.
