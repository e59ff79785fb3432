//! A program's text, in one file or several.

use super::languages::Language;
use super::source_file::SourceFile;

/// Stands between two files in [`Source::text`]. No file has a `\r` once it has been read.
pub const FILE_BREAK: &str = "\n\r\n";

/// For a program that is given as a command, all of this is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Source {
    pub language: Option<Language>,
    /// The program starts in the first. Names are relative paths with `/`, and have no `..`.
    pub files: Vec<SourceFile>,
    /// How many of the first files are the cells of a notebook, which run one after the other.
    pub cells: usize,
}

impl Source {
    /// The name of the file in which the program starts.
    pub fn name(&self) -> &str {
        self.files.first().map_or("", |file| &file.name)
    }

    /// Whether it is a file with nothing in it.
    pub fn is_blank(&self) -> bool {
        matches!(&self.files[..], [only] if only.text.trim().is_empty())
    }

    pub fn has_several_files(&self) -> bool {
        self.files.len() > 1
    }

    /// The index of the file with this name. Without a name, it is the first.
    pub fn index_of(&self, name: Option<&str>) -> usize {
        self.files.iter().position(|file| Some(file.name.as_str()) == name).unwrap_or(0)
    }

    /// The text of a line, counted from 1.
    pub fn line(&self, file: usize, number: usize) -> Option<&str> {
        self.files.get(file)?.text.lines().nth(number.checked_sub(1)?)
    }

    /// All files as one text, in which a search can edit them together.
    pub fn text(&self) -> String {
        let texts: Vec<&str> = self.files.iter().map(|file| file.text.as_str()).collect();
        texts.join(FILE_BREAK)
    }

    /// The same files after an edit of [`Self::text`].
    pub fn with_text(&self, text: &str) -> Self {
        let mut edited = self.clone();
        for (file, text) in edited.files.iter_mut().zip(text.splitn(self.files.len(), FILE_BREAK)) {
            file.text = text.to_owned();
        }
        edited
    }

    /// How many lines of [`Self::text`] come before a file.
    pub fn lines_before(&self, file: usize) -> usize {
        let line_ends = |text: &str| text.matches('\n').count();
        self.files[..file].iter().map(|it| line_ends(&it.text) + line_ends(FILE_BREAK)).sum()
    }

    /// The file that has a line of [`Self::text`], and the line's number in it.
    pub fn place_of(&self, line: usize) -> (usize, usize) {
        let file = (0..self.files.len()).rfind(|&file| self.lines_before(file) < line).unwrap_or(0);
        (file, line - self.lines_before(file))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_finds_its_way_back_to_its_file() {
        let file = |text: &str| SourceFile { name: String::new(), text: text.into() };
        let source = Source { files: ["a\nb\n", "", "c\nd"].map(file).into(), ..Source::default() };
        let text = source.text();
        assert_eq!(source.with_text(&text), source);
        let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.is_empty());
        let places: Vec<_> = lines.map(|(number, _)| source.place_of(number)).collect();
        assert_eq!(places, [(0, 1), (0, 2), (2, 1), (2, 2)]);
    }
}
