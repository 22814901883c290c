//! Makes what Trunk has built into a site that updates safely and works offline. Trunk runs this
//! as its last step.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::json;
use sha2::{Digest, Sha256};
use tagloom_serve::POLICY;
use walkdir::WalkDir;
use xshell::Shell;

const PAGE: &str = "index.html";
const SERVICE_WORKER: &str = "service-worker.js";
/// In the script that `trunk serve` adds to the page, to reload it on each change.
const RELOADER: &str = "__TRUNK_ADDRESS__";

/// The start of each file's SHA-256, by its path in the site.
type Digests = BTreeMap<String, String>;

pub fn seal(site: &Path) -> Result<()> {
    let sh = Shell::new()?;
    sh.change_dir(site);
    let (packs, files) = digests(site)?;
    sh.write_file("packs.js", format!("export const PACKS = {};\n", json!(packs)))?;
    for module in files.keys().filter(|path| path.ends_with(".wasm")) {
        sh.write_file(gzipped_name(module), gzip(&sh.read_binary_file(module)?)?)?;
        sh.remove_path(module)?;
    }

    // In a folder that changes its name with any file, no cache can mix two builds.
    let (_, files) = digests(site)?;
    let folder = format!("app-{}/", digest(json!([&files, POLICY]).to_string().as_bytes()));
    let mut page = sh.read_file(PAGE)?;
    for name in files.keys().filter(|path| is_code(path)) {
        sh.write_file(format!("{folder}{name}"), sh.read_binary_file(name)?)?;
        sh.remove_path(name)?;
        page = page.replace(&format!("\"./{name}\""), &format!("\"./{folder}{name}\""));
    }

    // The policy would block the reloader, and a kept page would hide each change.
    let is_watched = page.contains(RELOADER);
    if !is_watched {
        let policy =
            format!("<meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\" />");
        page = page.replacen("<title>", &format!("{policy}\n    <title>"), 1);
    }
    sh.write_file(PAGE, page)?;
    let kept = match is_watched {
        true => json!({ "folder": "", "files": {}, "packs": {} }),
        false => {
            json!({ "folder": folder, "files": digests(site)?.1, "packs": packs, "policy": POLICY })
        }
    };
    let script = sh.read_file(SERVICE_WORKER)?;
    Ok(sh.write_file(SERVICE_WORKER, format!("const SITE = {kept};\n\n{script}"))?)
}

/// Not `.gz`, which some hosts have the browser inflate and others do not.
pub fn gzipped_name(module: &str) -> String {
    format!("{}.gzip.wasm", module.trim_end_matches(".wasm").trim_end_matches("_bg"))
}

fn is_code(path: &str) -> bool {
    [".css", ".js", ".wasm"].iter().any(|extension| path.ends_with(extension))
}

/// Those of the packs, and those of the files that the page needs.
fn digests(site: &Path) -> Result<(Digests, Digests)> {
    let (mut packs, mut files) = (Digests::new(), Digests::new());
    for entry in WalkDir::new(site) {
        let file = entry?.into_path();
        let path = file.strip_prefix(site)?.to_str().context("a name is not UTF-8")?;
        let listed = match file.extension().and_then(|extension| extension.to_str()) {
            Some("pack") => &mut packs,
            // Folders and notices.
            None | Some("md" | "txt") => continue,
            _ if path == SERVICE_WORKER => continue,
            _ => &mut files,
        };
        listed.insert(path.replace('\\', "/"), digest(&std::fs::read(&file)?));
    }
    Ok((packs, files))
}

fn digest(bytes: &[u8]) -> String {
    format!("{:.16x}", Sha256::digest(bytes))
}

fn gzip(bytes: &[u8]) -> Result<Vec<u8>> {
    use libdeflater::{CompressionLvl, Compressor};
    let mut compressor = Compressor::new(CompressionLvl::best());
    let mut gzipped = vec![0; compressor.gzip_compress_bound(bytes.len())];
    let length = compressor.gzip_compress(bytes, &mut gzipped)?;
    gzipped.truncate(length);
    Ok(gzipped)
}
