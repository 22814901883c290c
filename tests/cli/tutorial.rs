//! The tutorial's commands, run in a shell, print what the tutorial shows.

use std::path::Path;
use std::process::Command;

use crate::Folder;

#[test]
fn every_example_prints_what_is_shown() {
    let folder = Folder::with(&[
        ("harbour-town.conll", include_str!("../../assets/samples/harbour-town.conll")),
        ("cafe-reviews.csv", include_str!("../../assets/samples/cafe-reviews.csv")),
        ("word-classes.csv", include_str!("../../assets/samples/word-classes.csv")),
    ]);
    let programs = Path::new(env!("CARGO_BIN_EXE_tagloom")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let blocks = include_str!("../../docs/tutorial.md").split("```console").skip(1);
    let steps: Vec<_> = blocks
        .flat_map(|block| block.split("\n```").next().unwrap().split("\n$ ").skip(1))
        .collect();
    assert!(steps.len() > 10);
    for step in steps {
        let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
        let mut shell = Command::new("sh");
        let ran = shell
            .args(["-c", command])
            .env("PATH", &path)
            .current_dir(folder.path(""))
            .output()
            .unwrap();
        assert!(ran.status.success(), "{command}: {}", String::from_utf8_lossy(&ran.stderr));
        assert_eq!(String::from_utf8_lossy(&ran.stdout).trim_end(), shown, "{command}");
    }
}
