//! One file of a program.

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct SourceFile {
    pub name: String,
    pub text: String,
}

impl SourceFile {
    /// Whether the program only imports its values, though it may parse as code.
    pub fn is_data(&self) -> bool {
        self.name.ends_with(".json")
    }
}
