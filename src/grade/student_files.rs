//! All that one student has handed in, with their zip files opened. A program can take no others.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::ops::Bound;
use std::path::{Path, PathBuf};

use super::download::{Archive, Content, Entry, LONGEST_STUDENTS_LIST, is_other_archive, is_zip};
use super::limits::{self, Usage};
use super::students::Owner;
use super::{PassedOver, Reason, online_text};
use crate::program::{Error, read_all, read_text, too_large};
use crate::project::{Files, clutter, is_source_file, largest_size};

#[derive(Default)]
pub struct StudentFiles {
    /// By the path that the student knows.
    pub sources: BTreeMap<PathBuf, SourceEntry>,
    pub passed_over: Vec<PassedOver>,
    /// What could not be opened, and so may hold programs.
    pub unopened: Vec<Unopened>,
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

pub struct Unopened {
    pub file_path: FilePath,
    pub reason: String,
}

/// Where a file is.
#[derive(Clone)]
pub struct FilePath {
    /// In the download. A zip file counts as a folder.
    pub path: String,
    /// As the student knows it.
    pub own_path: String,
}

/// A file as it is found.
struct Found<'a> {
    file_path: FilePath,
    content: &'a Content,
    /// The one that holds it, if it is packed.
    archive: Option<&'a Archive>,
    /// How many of the student's zip files are around it.
    nesting: usize,
    is_online_text: bool,
}

impl StudentFiles {
    /// Fails, with nothing kept, at the first file that goes past a limit.
    pub fn open(entries: &[(&Entry, Owner)], archive: Option<&Archive>) -> Result<Self, Unopened> {
        let mut files = Self::default();
        for (Entry { path, content, .. }, owner) in entries {
            let file_path = FilePath { path: path.clone(), own_path: owner.own_path.clone() };
            let found = Found {
                file_path,
                content,
                archive,
                nesting: 0,
                is_online_text: owner.is_online_text,
            };
            if let Err(reason) = files.add(&found) {
                return Err(Unopened { file_path: found.file_path, reason });
            }
        }
        Ok(files)
    }

    /// The error is the limit that was passed.
    fn add(&mut self, found: &Found) -> Result<(), String> {
        if found.archive.is_some() {
            self.used.add_entry(found.content)?;
        }
        let Found { file_path, .. } = found;
        let reason = match found.content {
            Content::Folder => return Ok(()),
            Content::Unreadable(reason) => {
                let reason = format!("cannot read the folder: {reason}");
                self.unopened.push(Unopened { file_path: file_path.clone(), reason });
                return Ok(());
            }
            Content::PassedOver(reason) => *reason,
            _ if clutter::is_generated(&file_path.path) => Reason::BuildOutput,
            _ if is_zip(&file_path.path) => return self.add_zip(found),
            _ if is_other_archive(&file_path.path) => Reason::Archive,
            _ if found.is_online_text => return self.add_online_text(found),
            _ if is_source_file(Path::new(&file_path.own_path)) => {
                let text = self.text_of(found)?;
                self.add_source(found, &file_path.own_path, text);
                return Ok(());
            }
            _ => Reason::UnknownLanguage,
        };
        self.passed_over.push(PassedOver { reason, path: file_path.path.clone() });
        Ok(())
    }

    fn add_zip(&mut self, zip: &Found) -> Result<(), String> {
        limits::check_nesting(zip.nesting + 1)?;
        let archive =
            match zip.as_file().and_then(|file| Archive::open(file, LONGEST_STUDENTS_LIST)) {
                Ok(archive) => archive,
                Err(error) => {
                    let reason = format!("cannot open {}: {error}", zip.file_path.own_path);
                    self.unopened.push(Unopened { file_path: zip.file_path.clone(), reason });
                    return Ok(());
                }
            };
        let entries = archive.entries(&[]);
        if entries.iter().all(|entry| matches!(entry.content, Content::Folder)) {
            self.passed_over
                .push(PassedOver { reason: Reason::EmptyZip, path: zip.file_path.path.clone() });
        }
        for Entry { path, content, .. } in &entries {
            let file_path = FilePath {
                path: format!("{}/{path}", zip.file_path.path),
                own_path: format!("{}/{path}", zip.file_path.own_path),
            };
            let (archive, nesting) = (Some(&archive), zip.nesting + 1);
            self.add(&Found { file_path, content, archive, nesting, is_online_text: false })?;
        }
        Ok(())
    }

    fn add_online_text(&mut self, found: &Found) -> Result<(), String> {
        let FilePath { path, own_path } = &found.file_path;
        match self.text_of(found)?.read(Path::new(own_path)).map(|html| online_text::program(&html))
        {
            Ok(Some((text, ending))) => {
                self.add_source(found, &format!("onlinetext.{ending}"), Text::Unpacked(text));
            }
            Ok(None) => {
                self.passed_over.push(PassedOver { reason: Reason::OnlineText, path: path.clone() })
            }
            Err(error) => {
                self.unopened.push(Unopened {
                    file_path: found.file_path.clone(),
                    reason: error.to_string(),
                });
            }
        }
        Ok(())
    }

    fn add_source(&mut self, found: &Found, own_path: &str, text: Text) {
        // A build is given these names, and on Windows a colon would name a drive.
        let as_key = |path: &str| PathBuf::from(path.replace(':', "_"));
        let path = found.file_path.path.clone();
        let is_taken = self.sources.contains_key(&as_key(own_path));
        let key = as_key(if is_taken { &path } else { own_path });
        self.sources.insert(key, SourceEntry { path, is_online_text: found.is_online_text, text });
    }

    fn text_of(&mut self, found: &Found) -> Result<Text, String> {
        let largest = largest_size(Path::new(&found.file_path.own_path));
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
            Self::OnDisk(path) => {
                read_text(path, largest_size(path)).map_err(|error| match error {
                    Error::Unreadable { reason, .. } => unreadable(reason),
                    other => other,
                })
            }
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
