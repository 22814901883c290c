//! Import and export, through the calls that the page and the command line make.

mod columns;
mod nltk;
mod selection;
mod support;
