//! All that one student has handed in, with their zip files opened. A program can take no others.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::ops::Bound;
use std::path::{Path, PathBuf};

use super::download::{Archive, Content, Entry, LONGEST_STUDENTS_LIST, is_other_archive};
use super::limits::{self, Usage};
use super::submission::Origin;
use super::{PassedOver, Reason, Submission, online_text};
use crate::program::project::{Files, clutter, is_source_file, largest_size};
use crate::program::{read_all, read_text, too_large};
use crate::text::is_zip;
use crate::toolchain::common::Error;

#[derive(Default)]
pub struct StudentFiles {
    /// By the path that the student knows.
    pub sources: BTreeMap<PathBuf, SourceEntry>,
    pub passed_over: Vec<PassedOver>,
    /// What could not be opened, and so may hold programs.
    pub unopened: Vec<Submission>,
    used: Usage,
}

pub struct SourceEntry {
    /// In the download.
    pub path: String,
    pub is_online_text: bool,
    text: Text,
}

enum Text {
    OnDisk(PathBuf),
    Unpacked(String),
    Unreadable(String),
}

/// A file as it is found.
pub struct Found<'a> {
    pub origin: &'a Origin,
    pub content: &'a Content,
    /// The one that holds it, if it is packed.
    pub archive: Option<&'a Archive>,
    /// How many of the student's zip files are around it.
    pub nesting: usize,
    pub is_online_text: bool,
}

impl StudentFiles {
    /// The error is the limit that was passed.
    pub fn add(&mut self, found: &Found) -> Result<(), String> {
        if found.archive.is_some() {
            self.used.add_entry(found.content)?;
        }
        let Origin { path, file, .. } = found.origin;
        match found.content {
            Content::Folder => {}
            Content::Unreadable(why) => {
                self.give_up(found, format!("cannot read the folder: {why}"))
            }
            Content::PassedOver(reason) => self.pass_over(found, *reason),
            _ if clutter::is_generated(path) => self.pass_over(found, Reason::BuildOutput),
            _ if is_zip(path) => {
                limits::check_nesting(found.nesting + 1)?;
                match found.as_file().and_then(|zip| Archive::open(zip, LONGEST_STUDENTS_LIST)) {
                    Ok(archive) => self.add_zip(found, &archive)?,
                    Err(error) => self.give_up(found, format!("cannot open {file}: {error}")),
                }
            }
            _ if is_other_archive(path) => self.pass_over(found, Reason::Archive),
            _ if found.is_online_text => {
                let page = self.text_of(found)?.read(Path::new(file));
                match page.map(|html| online_text::program(&html)) {
                    Ok(Some((text, ending))) => {
                        let name = format!("onlinetext.{ending}");
                        self.add_source(found, &name, Text::Unpacked(text));
                    }
                    Ok(None) => self.pass_over(found, Reason::OnlineText),
                    Err(error) => self.give_up(found, error.to_string()),
                }
            }
            _ if is_source_file(Path::new(file)) => {
                let text = self.text_of(found)?;
                self.add_source(found, file, text);
            }
            _ => self.pass_over(found, Reason::UnknownLanguage),
        }
        Ok(())
    }

    fn add_zip(&mut self, zip: &Found, archive: &Archive) -> Result<(), String> {
        let entries = archive.entries(&[]);
        if entries.iter().all(|entry| matches!(entry.content, Content::Folder)) {
            self.pass_over(zip, Reason::EmptyZip);
        }
        let (outer, archive, nesting) = (zip.origin, Some(archive), zip.nesting + 1);
        for Entry { path, content, .. } in &entries {
            let origin =
                &outer.at(&format!("{}/{path}", outer.path), &format!("{}/{path}", outer.file));
            self.add(&Found { origin, content, archive, nesting, is_online_text: false })?;
        }
        Ok(())
    }

    fn pass_over(&mut self, found: &Found, reason: Reason) {
        self.passed_over.push(PassedOver { reason, path: found.origin.path.clone() });
    }

    fn give_up(&mut self, found: &Found, reason: String) {
        self.unopened.push(found.origin.not_judged(reason));
    }

    fn add_source(&mut self, found: &Found, own_path: &str, text: Text) {
        // A build is given these names, and on Windows a colon would name a drive.
        let as_key = |path: &str| PathBuf::from(path.replace(':', "_"));
        let path = found.origin.path.clone();
        let is_taken = self.sources.contains_key(&as_key(own_path));
        let key = as_key(if is_taken { &path } else { own_path });
        self.sources.insert(key, SourceEntry { path, is_online_text: found.is_online_text, text });
    }

    fn text_of(&mut self, found: &Found) -> Result<Text, String> {
        let largest = largest_size(Path::new(&found.origin.file));
        let text = match found.content {
            Content::OnDisk(path) => return Ok(Text::OnDisk(path.clone())),
            &Content::Packed { size, .. } if size <= largest => {
                self.used.add_source(size)?;
                let mut bytes = Vec::new();
                found.unpack(&mut bytes).and_then(|()| read_all(&bytes[..], largest))
            }
            _ => Err(too_large(largest)),
        };
        Ok(text.map_or_else(|error| Text::Unreadable(error.to_string()), Text::Unpacked))
    }

    fn paths_under<'a>(&'a self, folder: &'a Path) -> impl Iterator<Item = &'a PathBuf> {
        let from_folder =
            self.sources.range::<Path, _>((Bound::Included(folder), Bound::Unbounded));
        from_folder.map(|(path, _)| path).take_while(move |path| path.starts_with(folder))
    }
}

impl Found<'_> {
    fn unpack(&self, out: &mut dyn io::Write) -> io::Result<()> {
        match (self.content, self.archive) {
            (&Content::Packed { index, .. }, Some(archive)) => archive.unpack(index, out),
            _ => Err(io::ErrorKind::NotFound.into()),
        }
    }

    /// A packed file is copied to one that has no name, and is gone once it is closed.
    fn as_file(&self) -> io::Result<File> {
        if let Content::OnDisk(path) = self.content {
            return File::open(path);
        }
        let mut file = tempfile::tempfile()?;
        self.unpack(&mut file)?;
        Ok(file)
    }
}

impl Text {
    /// An error names the file by `own_path`, since the student may get to read it.
    fn read(&self, own_path: &Path) -> Result<String, Error> {
        let unreadable = |reason| Error::Unreadable { path: own_path.to_owned(), reason };
        match self {
            Self::Unpacked(text) => Ok(text.clone()),
            Self::Unreadable(reason) => Err(unreadable(io::Error::other(reason.clone()))),
            Self::OnDisk(path) => match read_text(path, largest_size(path)) {
                Err(Error::Unreadable { reason, .. }) => Err(unreadable(reason)),
                other => other,
            },
        }
    }
}

impl Files for StudentFiles {
    fn read(&self, path: &Path) -> Result<String, Error> {
        let missing =
            || Error::Unreadable { path: path.into(), reason: io::ErrorKind::NotFound.into() };
        self.sources.get(path).ok_or_else(missing)?.text.read(path)
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        self.paths_under(folder).filter(|path| path.parent() == Some(folder)).cloned().collect()
    }

    fn all_in(&self, folder: &Path) -> Result<Vec<PathBuf>, Error> {
        Ok(self.paths_under(folder).cloned().collect())
    }
}
