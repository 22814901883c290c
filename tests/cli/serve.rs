use std::io::{self, BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::{Command, Stdio};

#[test]
fn the_site_beside_the_executable_is_served() {
    // A link, because a fresh copy may still be open for writing in another test's child process.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let executable = folder.path().join(format!("tagloom{}", std::env::consts::EXE_SUFFIX));
    std::fs::hard_link(env!("CARGO_BIN_EXE_tagloom"), &executable).unwrap();
    let mut command = Command::new(executable);
    command.args(["serve", "--port", "0"]);
    let refused = command.env("TAGLOOM_SITE", folder.path()).output().unwrap();
    assert!(!refused.status.success());
    assert!(String::from_utf8_lossy(&refused.stderr).contains("`cargo xtask site` builds"));
    command.env_remove("TAGLOOM_SITE");

    std::fs::create_dir(folder.path().join("dist")).unwrap();
    std::fs::write(folder.path().join("dist/index.html"), "home").unwrap();
    let mut server = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut get = || -> io::Result<String> {
        let mut line = String::new();
        BufReader::new(server.stdout.as_mut().unwrap()).read_line(&mut line)?;
        let mut stream = TcpStream::connect(line.split('/').nth(2).unwrap_or_default())?;
        stream.write_all(b"GET / HTTP/1.1\r\n\r\n")?;
        io::read_to_string(stream)
    };
    let answer = get();
    server.kill().unwrap();
    server.wait().unwrap();
    assert!(answer.unwrap().ends_with("home"));
}
