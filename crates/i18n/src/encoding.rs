//! How a compiled message is written as one string. The macro and the run-time share this file.

/// Parts the languages.
pub const LANGUAGE: char = '\x1d';
/// Parts a language's variants. The first whose conditions all hold is used.
pub const VARIANT: char = '\x1e';
/// Ends a condition: an argument's digit, then the value that it must have.
pub const CONDITION: char = '\x1f';
/// Stands, with the digit after it, for an argument.
pub const ARGUMENT: char = '\x1a';
