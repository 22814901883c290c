//! Import and export, through the calls that the page and the command line make.

mod columns;
mod conllu;
mod containers;
mod corpora;
mod habits;
mod laws;
mod nltk;
mod offsets;
mod selection;
mod streams;
mod support;
mod tools;
