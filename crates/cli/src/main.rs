//! The `tagloom` command: a thin shell over the engine.

mod chunk;
mod classify;
mod convert;
mod eval;
mod input;
mod models;
mod names;
mod output;
mod replay;
mod serve;
mod site;
mod tag;
mod train;
mod writing;

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use clap::Parser;

/// Tags text, and converts annotated text between formats.
#[derive(Parser)]
#[command(name = "tagloom", version)]
enum Command {
    /// Tag text with parts of speech, chunks and entities
    Tag(Box<tag::Args>),
    /// Convert annotated text to another format. Runs no tagger
    Convert(Box<convert::Args>),
    /// Train a tagger or a classifier on annotated text
    Train(Box<train::Args>),
    /// Score a trained model against annotated text
    Eval(Box<eval::Args>),
    /// Chunk text with a grammar in the syntax of NLTK's RegexpParser
    Chunk(Box<chunk::Args>),
    /// Count the actions that labelling an annotated file would take, with the model learning
    Replay(Box<replay::Args>),
    /// Serve the web app on this computer
    Serve(serve::Args),
}

fn main() -> ExitCode {
    let done = match Command::parse() {
        Command::Tag(args) => tag::run(&args),
        Command::Convert(args) => convert::run(&args),
        Command::Train(args) => train::run(&args),
        Command::Eval(args) => eval::run(&args),
        Command::Chunk(args) => chunk::run(&args),
        Command::Replay(args) => replay::run(&args),
        Command::Serve(args) => serve::run(&args),
    };
    let Err(error) = done else { return ExitCode::SUCCESS };
    // Whoever was reading, such as `head`, has what it wanted.
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    format!("{error:#}").lines().for_each(|line| say("error", line));
    ExitCode::FAILURE
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
fn say(kind: &str, message: &str) {
    let _ = writeln!(io::stderr(), "{kind}: {message}");
}
