//! Every linter and test.

use anyhow::{Result, bail};
use xshell::cmd;

use crate::tools::Tools;
use crate::{announce, dist, site};

type Suite = fn(&Tools) -> Result<()>;

const SUITES: [(&str, Suite); 5] = [
    ("lint", lint),
    ("rust", rust),
    ("consumers", consumers),
    ("browser", browser),
    ("packages", packages),
];

/// Runs the named suites, or all of them.
pub fn run(tools: &Tools, names: &[String]) -> Result<()> {
    if let Some(unknown) = names.iter().find(|name| SUITES.iter().all(|suite| suite.0 != *name)) {
        bail!(
            "there is no suite `{unknown}`; choose from {}",
            SUITES.map(|suite| suite.0).join(", ")
        );
    }
    // First, since it may choose the Rust that all suites use.
    tools.need_wasm_toolchain()?;
    crate::packs::build(tools)?;
    for (name, suite) in SUITES {
        if names.is_empty() || names.iter().any(|wanted| wanted == name) {
            announce(&format!("Suite: {name}"));
            suite(tools)?;
        }
    }
    announce("All checks passed");
    Ok(())
}

fn lint(tools: &Tools) -> Result<()> {
    let sh = &tools.sh;
    if cmd!(sh, "cargo clippy --version")
        .output()
        .and(cmd!(sh, "cargo fmt --version").output())
        .is_err()
    {
        cmd!(sh, "rustup component add clippy rustfmt").run()?;
    }
    cmd!(sh, "cargo fmt --all --check").run()?;
    cmd!(sh, "cargo clippy --workspace --all-targets --locked -- -D warnings").run()?;

    tools.need_node_modules()?;
    tools.program("npm")?.args(["run", "--silent", "lint"]).run()?;

    tools.need_python("linters", "xtask/linters.txt")?;
    cmd!(sh, "ruff check --no-cache").run()?;
    cmd!(sh, "ruff format --check --no-cache").run()?;
    cmd!(
        sh,
        "mypy --strict --ignore-missing-imports --cache-dir target/mypy xtask tests/consumers"
    )
    .run()?;
    cmd!(sh, "shellcheck .ci/run").run()?;
    cmd!(sh, "check-jsonschema --builtin-schema github-workflows .github/workflows/pages.yml")
        .run()?;
    Ok(())
}

fn rust(tools: &Tools) -> Result<()> {
    // These run only in a browser, where the browser suite tests them.
    let excluded = ["tagloom-app", "tagloom-store", "tagloom-worker"]
        .map(|package| format!("--exclude={package}"));
    Ok(cmd!(tools.sh, "cargo test --workspace --locked {excluded...}").run()?)
}

/// The tools that people train with, on the files that we write.
fn consumers(tools: &Tools) -> Result<()> {
    let sh = &tools.sh;
    cmd!(sh, "cargo build --locked --package tagloom-cli").run()?;
    // This program is built into the same folder.
    let tagloom = std::env::current_exe()?.with_file_name("tagloom");
    tools.need_python("consumers", "tests/consumers/requirements.txt")?;
    let mut test = tools.program("python")?;
    test = test.args(["-B", "-m", "unittest", "discover", "--start-directory", "tests/consumers"]);
    Ok(test.env("TAGLOOM", tagloom).run()?)
}

fn browser(tools: &Tools) -> Result<()> {
    site::build(tools)?;
    tools.need_firefox()?;
    playwright(tools, "browser")
}

/// The archives and `cargo install`, as a stranger uses them.
fn packages(tools: &Tools) -> Result<()> {
    dist::archive(tools)?;
    playwright(tools, "packages")
}

fn playwright(tools: &Tools, project: &str) -> Result<()> {
    tools.need_browser()?;
    Ok(tools.program("npx")?.args(["playwright", "test", "--project", project]).run()?)
}
