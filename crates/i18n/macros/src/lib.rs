//! The compile-time half of `tagloom-i18n`.

#[path = "../../src/encoding.rs"]
mod encoding;
mod pattern;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::SystemTime;
use std::{env, fs};

use proc_macro::TokenStream;

use self::pattern::{Compiler, Patterns};

const LANGUAGES: [&str; 2] = ["en", "ja"];

type Result<T> = std::result::Result<T, Box<dyn Error>>;

thread_local! {
    /// The files as they were when last parsed. An editor keeps this process alive between builds.
    static PARSED: RefCell<BTreeMap<PathBuf, (SystemTime, Rc<Patterns>)>> = RefCell::default();
}

/// `compile!("key" variable variable)` is that message in every language, as one `&'static str`.
#[proc_macro]
pub fn compile(input: TokenStream) -> TokenStream {
    let words: Vec<_> = input.into_iter().map(|token| token.to_string()).collect();
    let code = expand(words[0].trim_matches('"'), &words[1..])
        .unwrap_or_else(|error| format!("compile_error!({:?})", error.to_string()));
    code.parse().expect("the code is well-formed")
}

fn expand(key: &str, variables: &[String]) -> Result<String> {
    let package = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let mut folders = package.ancestors().map(|folder| folder.join("assets/messages"));
    let root = folders.find(|folder| folder.is_dir()).ok_or("there is no assets/messages")?;
    let (mut encoded, mut code) = (Vec::new(), String::new());
    for language in LANGUAGES {
        let (path, patterns) = find(&root.join(language), key)?;
        let mut compiler = Compiler::new(&patterns, variables, language);
        let fault = |error| format!("`{key}` in {}: {error}", path.display());
        encoded.push(compiler.encode(key).map_err(fault)?);
        // A translation may have no use for a variable, such as one that only selects a plural.
        if let Some(unused) = compiler.unused().filter(|_| language == LANGUAGES[0]) {
            return Err(fault(format!("it has no ${unused}")).into());
        }
        // So that Cargo builds the caller again when the file changes.
        code += &format!("const _: &[u8] = include_bytes!({path:?});");
    }
    Ok(format!("{{ {code} {:?} }}", encoded.join(&encoding::LANGUAGE.to_string())))
}

/// The file of a language that has a key.
fn find(folder: &Path, key: &str) -> Result<(PathBuf, Rc<Patterns>)> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "ftl") {
            let patterns = parsed(&path)?;
            if patterns.contains_key(key) {
                return Ok((path, patterns));
            }
        }
    }
    Err(format!("no file in {} has the message `{key}`", folder.display()).into())
}

fn parsed(path: &Path) -> Result<Rc<Patterns>> {
    let modified = path.metadata()?.modified()?;
    PARSED.with_borrow_mut(|parsed| {
        if let Some((_, patterns)) = parsed.get(path).filter(|known| known.0 == modified) {
            return Ok(Rc::clone(patterns));
        }
        let patterns = pattern::parse(&fs::read_to_string(path)?);
        let patterns = Rc::new(patterns.map_err(|error| format!("{}:{error}", path.display()))?);
        parsed.insert(path.to_owned(), (modified, Rc::clone(&patterns)));
        Ok(patterns)
    })
}
