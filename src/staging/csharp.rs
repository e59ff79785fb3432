//! What a project in C# tells its build.

/// Stands for `<Using Remove="name">`, for which C# has no statement.
pub fn removed_using(name: &str) -> String {
    format!("/* The project removes the implicit using of {name}. */")
}
