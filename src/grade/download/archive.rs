//! Reads a zip file that nobody vouches for. It writes no file under a name that it holds.

use std::collections::{BTreeMap, HashSet};
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::Mutex;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use zip::ZipArchive;
use zip::read::ZipFileEntry;
use zip::result::ZipError;

use super::{Content, Entry};
use crate::grade::Reason;
use crate::language::Language;
use crate::process::lock;
use crate::program::project::clutter::{self, BUILD_MARKS};
use crate::text::elide;

/// In bytes. No system's paths are much longer.
const LONGEST_NAME: usize = 1024;

/// What stands before each packed file.
const FILE_HEADER: [u8; 4] = *b"PK\x03\x04";

type Zip = ZipArchive<BufReader<File>>;

pub struct Archive(Mutex<Zip>);

impl Archive {
    /// The list of its files is held in memory, so it may take only `longest_list` bytes.
    pub fn open(file: File, longest_list: u64) -> io::Result<Self> {
        let mut trial = Limited { inner: BufReader::new(&file), left: longest_list };
        let mut start = [0; 4];
        trial.rewind()?;
        let starts_with_a_file = trial.read_exact(&mut start).is_ok() && start == FILE_HEADER;
        // The list is at the end. If that is missing, the library may find an inner zip file's.
        match ZipArchive::new(&mut trial).map(|zip| zip.offset() == 0 && !zip.is_empty()) {
            Ok(is_own_list) if is_own_list || !starts_with_a_file => {}
            Err(_) if trial.left == 0 => {
                return Err(io::Error::other("it lists too many files, or is damaged"));
            }
            Err(error) if !starts_with_a_file || !matches!(error, ZipError::InvalidArchive(_)) => {
                return Err(plain_error(error));
            }
            _ => return Err(io::Error::other("it is damaged or cut short; get a new copy")),
        }
        Ok(Self(ZipArchive::new(BufReader::new(file)).map_err(plain_error)?.into()))
    }

    /// By path. Of two with one name the later counts, as it would when they are unpacked. Those
    /// spelled as in `students` are no clutter.
    pub fn entries(&self, students: &[String]) -> Vec<Entry> {
        let zip = lock(&self.0);
        let encoding = legacy_encoding(&zip);
        let mut listed = Vec::new();
        for index in 0..zip.len() {
            let Ok(file) = zip.by_index_data(index) else { continue };
            let path = name_of(&file, encoding);
            let content = if !stays_inside(&path) {
                Content::PassedOver(Reason::UnsafeName)
            } else if file.is_symlink() {
                Content::PassedOver(Reason::Link)
            } else if path.ends_with('/') {
                Content::Folder
            } else {
                Content::Packed { index, size: file.size() }
            };
            listed.extend((!path.is_empty()).then_some((path, content)));
        }
        without_clutter(listed, students)
    }

    pub fn has_duplicate_names(&self) -> bool {
        lock(&self.0).has_duplicate_names()
    }

    /// Writes a file to `out`. It stops at the stated size, which the caller has checked.
    pub fn unpack(&self, index: usize, out: &mut dyn Write) -> io::Result<()> {
        let mut zip = lock(&self.0);
        if zip.by_index_data(index).map_err(plain_error)?.encrypted() {
            return Err(io::Error::other("it is locked with a password"));
        }
        let file = zip.by_index(index).map_err(plain_error)?;
        let size = file.size();
        match io::copy(&mut file.take(size.saturating_add(1)), out) {
            Ok(written) if written == size => Ok(()),
            Ok(_) => Err(io::Error::other("it does not have the size that its zip file states")),
            Err(error) => Err(io::Error::other(format!("it cannot be unpacked: {error}"))),
        }
    }
}

fn plain_error(error: ZipError) -> io::Error {
    match error {
        ZipError::Io(error) if error.kind() != io::ErrorKind::UnexpectedEof => error,
        ZipError::UnsupportedArchive(_) => io::Error::other(error),
        _ => io::Error::other("it is damaged, or is no zip file"),
    }
}

/// Windows packs names in the code page of its language, and does not say which that is. `None`
/// stands for the Western one, which is the format's own and which the detector does not know.
fn legacy_encoding(zip: &Zip) -> Option<&'static Encoding> {
    let names = zip.file_names_raw().filter(|name| str::from_utf8(name).is_err());
    let names: Vec<u8> = names.flat_map(|name| [name, b"\n"].concat()).collect();
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&names, true);
    (!is_latin(&names)).then(|| detector.guess(None, Utf8Detection::Deny))
}

/// Whether the letters outside ASCII are a few accents, and not whole words.
fn is_latin(names: &[u8]) -> bool {
    let words = names.split(|byte| byte.is_ascii() && !byte.is_ascii_alphabetic());
    let letters: Vec<u8> = words.filter(|word| !word.is_ascii()).flatten().copied().collect();
    let accents = letters.iter().filter(|letter| !letter.is_ascii()).count();
    let has_three_in_a_row = names.windows(3).any(|row| row.iter().all(|byte| !byte.is_ascii()));
    2 * accents < letters.len() && !has_three_in_a_row
}

fn name_of(file: &ZipFileEntry, legacy: Option<&'static Encoding>) -> String {
    let name = match (str::from_utf8(file.name_raw()), legacy) {
        (Ok(name), _) => name.into(),
        (Err(_), Some(encoding)) => encoding.decode_without_bom_handling(file.name_raw()).0,
        (Err(_), None) => file.name().unwrap_or_default(),
    };
    let name = elide(&name, LONGEST_NAME).replace('\\', "/");
    let parts: Vec<&str> = name.split('/').filter(|part| !["", "."].contains(part)).collect();
    let slash = |is_there: bool| if is_there && !parts.is_empty() { "/" } else { "" };
    [slash(name.starts_with('/')), &parts.join("/"), slash(name.ends_with('/'))].concat()
}

fn stays_inside(path: &str) -> bool {
    let has_drive = path.get(1..3) == Some(":/");
    let leads_up = path.split('/').any(|part| part == "..");
    !path.starts_with('/') && !has_drive && !leads_up && path.len() <= LONGEST_NAME
}

/// Makes one entry of each hidden folder and each folder of build output.
fn without_clutter(entries: Vec<(String, Content)>, students: &[String]) -> Vec<Entry> {
    let folders_with = |is_wanted: fn(&str) -> bool| -> HashSet<String> {
        let files = entries.iter().filter_map(|(path, _)| path.rsplit_once('/'));
        files.filter(|(_, name)| is_wanted(name)).map(|(folder, _)| format!("{folder}/")).collect()
    };
    let marked = &folders_with(|name| BUILD_MARKS.contains(&name))
        - &folders_with(|name| Language::of_path(Path::new(name)).is_some());
    let mut by_path = BTreeMap::new();
    for (path, content) in entries {
        let is_unsafe = matches!(content, Content::PassedOver(Reason::UnsafeName));
        match clutter_in(&path, &marked, students).filter(|_| !is_unsafe) {
            Some((start, reason)) => by_path.insert(start.to_owned(), Content::PassedOver(reason)),
            None => by_path.insert(path, content),
        };
    }
    by_path.into_iter().map(|(path, content)| Entry::new(path, content)).collect()
}

/// The shortest start of `path` that is hidden or build output.
fn clutter_in<'a>(
    path: &'a str,
    marked: &HashSet<String>,
    students: &[String],
) -> Option<(&'a str, Reason)> {
    let mut end = 0;
    for part in path.split_inclusive('/') {
        end += part.len();
        let start = &path[..end];
        if students.iter().any(|student| student == start) {
            continue;
        }
        if clutter::is_hidden(part.trim_end_matches('/')) {
            return Some((start, Reason::Hidden));
        }
        let is_build_folder = part.ends_with('/') && clutter::is_build_folder(Path::new(start));
        if is_build_folder || marked.contains(start) {
            return Some((start, Reason::BuildOutput));
        }
    }
    None
}

/// A reader that fails once it has given `left` bytes.
struct Limited<R> {
    inner: R,
    left: u64,
}

impl<R: Read> Read for Limited<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.left == 0 {
            return Err(io::ErrorKind::QuotaExceeded.into());
        }
        let count = self.inner.read(buffer)?;
        self.left = self.left.saturating_sub(count as u64);
        Ok(count)
    }
}

impl<R: Seek> Seek for Limited<R> {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.inner.seek(position)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        self.inner.stream_position()
    }
}
