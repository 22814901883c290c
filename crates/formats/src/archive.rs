//! zip, gzip and tar. What is inflated is counted as it comes, never taken from a header.

use std::io::{self, Cursor, Read, Write};

use encoding_rs::{Encoding, UTF_8};
use flate2::read::MultiGzDecoder;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::limits::{ARCHIVE_DEPTH, FILES, IMPORT_BYTES, MEGABYTE};
use crate::{Fault, File, Format, Problems, split_path};

const GZIP: [u8; 2] = [0x1f, 0x8b];
/// bzip2 as it is usually made, xz, Zstandard, 7z and RAR.
const OTHER_ARCHIVES: [&[u8]; 5] =
    [b"BZh91AY&SY", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"7z\xbc\xaf", b"Rar!\x1a"];

/// A zip of some files. The same files always give the same bytes.
pub fn zip(files: &[File]) -> Vec<u8> {
    let write = || -> zip::result::ZipResult<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let options = SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Deflated);
        for file in files {
            zip.start_file(&file.name, options)?;
            zip.write_all(&file.bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    };
    write().expect("writers give each file its own name, and memory takes any write")
}

/// A stream, and its name, without gzip if it has that.
pub fn gunzipped(
    name: &str,
    mut source: Box<dyn Read + Send>,
) -> io::Result<(&str, Box<dyn Read + Send>)> {
    let mut magic = Vec::new();
    source.by_ref().take(2).read_to_end(&mut magic)?;
    let is_gzip = magic == GZIP;
    let source = Cursor::new(magic).chain(source);
    Ok(if is_gzip {
        (without_gz(name), Box::new(MultiGzDecoder::new(source)))
    } else {
        (name, Box::new(source))
    })
}

fn without_gz(name: &str) -> &str {
    name.strip_suffix(".gz").unwrap_or(name)
}

/// Which kind of Office file a zip is, if any.
pub(crate) fn office_format(bytes: &[u8]) -> Option<Format> {
    let zip = is_zip(bytes).then(|| ZipArchive::new(Cursor::new(bytes)))?.ok()?;
    let kinds = [("word/document.xml", Format::Docx), ("xl/workbook.xml", Format::Xlsx)];
    kinds.into_iter().find(|(part, _)| zip.index_for_name(part).is_some()).map(|(_, format)| format)
}

/// One part of an Office file.
pub(crate) fn part(bytes: &[u8], name: &str) -> Result<Vec<u8>, Fault> {
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    Unpacker::new(&mut Problems::default()).inflate(zip.by_name(name).map_err(damaged)?)
}

fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

fn damaged(error: impl std::fmt::Display) -> Fault {
    Fault::new(t!("read-archive-damaged", error))
}

/// The files, with each archive replaced by what it holds.
pub(crate) fn unpack(
    files: Vec<File>,
    encoding: &'static Encoding,
    problems: &mut Problems,
) -> Vec<File> {
    let mut unpacker = Unpacker { encoding, ..Unpacker::new(problems) };
    for file in files {
        match unpacker.spend(file.bytes.len()) {
            Ok(()) => unpacker.add(file, 0),
            Err(fault) => unpacker.problems.add(fault.in_file(&file.name)),
        }
    }
    unpacker.files
}

struct Unpacker<'a> {
    files: Vec<File>,
    problems: &'a mut Problems,
    encoding: &'static Encoding,
    /// The bytes and the entries that the import may still have.
    room: usize,
    entries: usize,
}

impl<'a> Unpacker<'a> {
    fn new(problems: &'a mut Problems) -> Self {
        Self { files: Vec::new(), problems, encoding: UTF_8, room: IMPORT_BYTES, entries: FILES }
    }

    fn spend(&mut self, bytes: usize) -> Result<(), Fault> {
        let limit = IMPORT_BYTES / MEGABYTE;
        let too_large = || Fault::fatal(t!("read-too-large", limit));
        let too_many = || Fault::fatal(t!("read-too-many-files", files = FILES));
        self.room = self.room.checked_sub(bytes).ok_or_else(too_large)?;
        self.entries = self.entries.checked_sub(1).ok_or_else(too_many)?;
        Ok(())
    }

    fn inflate(&mut self, source: impl Read) -> Result<Vec<u8>, Fault> {
        let mut bytes = Vec::new();
        let read = source.take(self.room as u64 + 1).read_to_end(&mut bytes);
        self.spend(bytes.len())?;
        read.map(|_| bytes).map_err(damaged)
    }

    fn add(&mut self, file: File, depth: usize) {
        if !self.problems.is_fatal() {
            let name = file.name.clone();
            self.open(file, depth).unwrap_or_else(|fault| self.problems.add(fault.in_file(&name)));
        }
    }

    fn open(&mut self, file: File, depth: usize) -> Result<(), Fault> {
        let File { name, bytes } = &file;
        let (is_gzip, is_tar) = (bytes.starts_with(&GZIP), is_tar(bytes));
        if OTHER_ARCHIVES.iter().any(|magic| bytes.starts_with(magic)) {
            return Err(Fault::new(t!("read-other-archive")));
        }
        if !is_gzip && !is_tar && !is_zip(bytes) {
            self.files.push(file);
            return Ok(());
        }
        if depth > ARCHIVE_DEPTH {
            return Err(Fault::new(t!("read-archives-nested", depth = ARCHIVE_DEPTH)));
        }
        // An archive gives way to its content, and so is not counted as well.
        self.room += bytes.len();
        if is_gzip {
            let content = self.inflate(MultiGzDecoder::new(&bytes[..]))?;
            self.add(File::new(without_gz(name), content), depth + 1);
            return Ok(());
        }
        let is_office = office_format(bytes).is_some();
        let (folder, stem, _) = split_path(name);
        let mut entries = Vec::new();
        let mut keep = |inner: &str, content| {
            let inner = inner.replace('\\', "/");
            let inner = inner.trim_start_matches("./");
            let own = if inner.split('/').next() == Some(stem) { "" } else { stem };
            let path: Vec<_> =
                [folder, own, inner].into_iter().filter(|it| !it.is_empty()).collect();
            entries.push(File::new(path.join("/"), content));
        };
        if is_tar {
            for entry in tar::Archive::new(&bytes[..]).entries().map_err(damaged)? {
                let entry = entry.map_err(damaged)?;
                if entry.header().entry_type().is_file() {
                    let inner = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
                    let size = entry.size();
                    let content = self.inflate(entry)?;
                    if content.len() as u64 != size {
                        return Err(damaged(t!("read-archive-short")));
                    }
                    keep(&inner, content);
                }
            }
        } else {
            let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
            if !is_office
                && ["mimetype", "[Content_Types].xml"]
                    .iter()
                    .any(|part| zip.index_for_name(part).is_some())
            {
                return Err(Fault::new(t!("read-open-document")));
            }
            for index in 0..zip.len() {
                let entry = zip.by_index(index).map_err(damaged)?;
                // Windows writes names in the system's encoding, which is that of the texts too.
                let raw = entry.name_raw();
                let named = [UTF_8, self.encoding]
                    .into_iter()
                    .find_map(|it| it.decode_without_bom_handling_and_without_replacement(raw));
                let inner = named.map_or_else(|| entry.name(), Ok).map_err(damaged)?.into_owned();
                // An Office file's parts are only measured, so that its reader cannot be swamped.
                if entry.is_file() && (!is_office || inner.contains(".xml")) {
                    keep(&inner, self.inflate(entry)?);
                }
            }
        }
        if is_office {
            self.files.push(file);
            return Ok(());
        }
        entries.sort_by(|a, b| a.name.cmp(&b.name));
        entries.into_iter().for_each(|entry| self.add(entry, depth + 1));
        Ok(())
    }
}

fn is_tar(bytes: &[u8]) -> bool {
    matches!(bytes.get(257..263), Some(b"ustar\0" | b"ustar ")) && bytes[..257].contains(&0)
}
