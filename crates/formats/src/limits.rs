//! What one import may hold. Past any of these it is refused, with a message that names the limit.

pub const MEGABYTE: usize = 1 << 20;
/// One word list, which is about a million entries.
pub const WORD_LIST_BYTES: usize = 16 * MEGABYTE;
/// All the files of one import, counted after unpacking.
pub const IMPORT_BYTES: usize = 128 * MEGABYTE;
/// The text of one document.
pub const DOCUMENT_BYTES: usize = 16 * MEGABYTE;
/// The files of one import, counted after unpacking.
pub const FILES: usize = 100_000;
/// The documents of one import.
pub const DOCUMENTS: usize = 1_000_000;
/// The rows of a table, or the records of a JSON file.
pub const ROWS: usize = 2_000_000;
/// The columns of a table, as in Excel.
pub const COLUMNS: usize = 16_384;
/// Archives inside archives.
pub const ARCHIVE_DEPTH: usize = 3;
/// Spans over one token, or brackets round it.
pub const NESTING: usize = 64;
/// The tokens of one sentence.
pub const SENTENCE_TOKENS: usize = 10_000;
/// The distinct labels that one import uses.
pub const LABELS: usize = 2_000;
/// The characters of a label's name.
pub const LABEL_CHARS: usize = 200;
/// A corpus that has no document marks is cut into parts of this many sentences.
pub const PART_SENTENCES: usize = 1_000;
/// Guesses about a file look at no more than this much of its start.
pub const SAMPLE_BYTES: usize = 64 << 10;
