//! Serves a folder of static files on loopback, for `tagloom serve` and `cargo xtask serve`.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, UNIX_EPOCH};

use percent_encoding::percent_decode_str;

/// Browser storage belongs to host and port, so every way of serving the app uses this one.
pub const DEFAULT_PORT: u16 = 8417;

/// The site's Content-Security-Policy, which lets nothing reach another origin. Labels take their
/// colours from `style` attributes, and a picture is saved as PNG by way of a blob.
pub const POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; \
    connect-src 'self'; manifest-src 'self'; img-src 'self' blob:; style-src 'self'; \
    style-src-attr 'unsafe-inline'; base-uri 'none'; form-action 'none'";

const LONGEST_REQUEST: usize = 32 << 10;
const PATIENCE: Duration = Duration::from_secs(30);

#[derive(Debug)]
pub struct Server {
    listener: TcpListener,
    root: PathBuf,
    url: String,
}

impl Server {
    /// Port 0 takes any free one.
    ///
    /// # Errors
    /// With a message for the user, if the site is not built or the port is busy.
    pub fn bind(site: &Path, port: u16) -> io::Result<Self> {
        if !site.join("index.html").is_file() {
            return Err(io::Error::other(format!(
                "The site is not built: {} has no index.html. `cargo xtask serve` builds it.",
                site.display()
            )));
        }
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
            io::Error::other(match error.kind() {
                ErrorKind::AddrInUse => format!(
                    "Port {port} is busy. If Tagloom is already running, open \
                     http://127.0.0.1:{port}/. Otherwise free the port or choose another with \
                     --port, but the browser keeps each port's projects apart."
                ),
                _ => format!("Cannot listen on port {port}: {error}"),
            })
        })?;
        let url = format!("http://{}/", listener.local_addr()?);
        Ok(Self { listener, root: site.canonicalize()?, url })
    }

    pub fn url(&self) -> &str {
        &self.url
    }

    /// Answers requests until the process ends.
    pub fn run(&self) -> ! {
        loop {
            if let Ok((stream, _)) = self.listener.accept() {
                let root = self.root.clone();
                // A browser that hangs up is no fault of ours, and there is nobody to tell.
                drop(thread::Builder::new().spawn(move || answer(stream, &root)));
            }
        }
    }
}

fn answer(mut stream: TcpStream, root: &Path) -> io::Result<()> {
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))?;
    stream.set_nodelay(true)?;
    let (mut buffer, mut filled) = (vec![0; LONGEST_REQUEST], 0);
    loop {
        let count = stream.read(&mut buffer[filled..])?;
        filled += count;
        let mut headers = [httparse::EMPTY_HEADER; 100];
        let mut request = httparse::Request::new(&mut headers);
        match request.parse(&buffer[..filled]) {
            Ok(httparse::Status::Complete(_)) => return respond(&mut stream, root, &request),
            Ok(httparse::Status::Partial) if count > 0 => {}
            _ => return head(&mut stream, "400 Bad Request", "Content-Length: 0"),
        }
    }
}

fn respond(stream: &mut TcpStream, root: &Path, request: &httparse::Request) -> io::Result<()> {
    if !matches!(request.method, Some("GET" | "HEAD")) {
        return head(stream, "405 Method Not Allowed", "Allow: GET, HEAD\r\nContent-Length: 0");
    }
    let Some(path) = request.path.and_then(|target| locate(root, target)) else {
        return head(stream, "404 Not Found", "Content-Length: 0");
    };
    let mut file = File::open(&path)?;
    let metadata = file.metadata()?;
    let changed = metadata.modified()?.duration_since(UNIX_EPOCH).unwrap_or_default();
    let tag = format!("\"{:x}-{:x}\"", metadata.len(), changed.as_nanos());
    // `no-cache` lets the browser keep a file but makes it ask, so a new build is noticed.
    let caching = format!("Cache-Control: no-cache\r\nETag: {tag}");
    let is_current = |header: &httparse::Header| {
        header.name.eq_ignore_ascii_case("if-none-match") && header.value == tag.as_bytes()
    };
    if request.headers.iter().any(is_current) {
        return head(stream, "304 Not Modified", &caching);
    }
    let (kind, length) = (media_type(&path), metadata.len());
    head(
        stream,
        "200 OK",
        &format!("{caching}\r\nContent-Type: {kind}\r\nContent-Length: {length}"),
    )?;
    if request.method == Some("GET") {
        io::copy(&mut file, stream)?;
    }
    Ok(())
}

fn head(stream: &mut TcpStream, status: &str, headers: &str) -> io::Result<()> {
    let safety = format!("X-Content-Type-Options: nosniff\r\nContent-Security-Policy: {POLICY}");
    let common = format!("Connection: close\r\n{safety}");
    stream.write_all(format!("HTTP/1.1 {status}\r\n{common}\r\n{headers}\r\n\r\n").as_bytes())
}

/// The file that a request names, if it is inside the root once links are followed.
fn locate(root: &Path, target: &str) -> Option<PathBuf> {
    let target = percent_decode_str(target.split('?').next()?).decode_utf8().ok()?;
    if target.contains(['\\', ':']) {
        return None;
    }
    let mut path = root.join(target.trim_start_matches('/'));
    if path.is_dir() {
        path.push("index.html");
    }
    fs::canonicalize(path).ok().filter(|path| path.starts_with(root) && path.is_file())
}

fn media_type(path: &Path) -> &'static str {
    match path.extension().and_then(|extension| extension.to_str()).unwrap_or_default() {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" | "mjs" => "text/javascript; charset=utf-8",
        "txt" | "md" => "text/plain; charset=utf-8",
        "wasm" => "application/wasm",
        "webmanifest" => "application/manifest+json",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        _ => "application/octet-stream",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A running server's port, with the folder that holds its site and a file beside the site.
    fn serve() -> (u16, tempfile::TempDir) {
        let folder = tempfile::tempdir().unwrap();
        let site = folder.path().join("site");
        fs::create_dir(&site).unwrap();
        fs::write(site.join("index.html"), "home").unwrap();
        fs::write(site.join("an app.wasm"), "code").unwrap();
        fs::write(folder.path().join("private.txt"), "private").unwrap();
        let server = Server::bind(&site, 0).unwrap();
        let port = server.listener.local_addr().unwrap().port();
        thread::spawn(move || server.run());
        (port, folder)
    }

    fn get(port: u16, target: &str, headers: &str) -> String {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).unwrap();
        stream.write_all(format!("GET {target} HTTP/1.1\r\n{headers}\r\n").as_bytes()).unwrap();
        io::read_to_string(stream).unwrap()
    }

    #[test]
    fn files_come_with_their_type_and_are_revalidated() {
        let (port, _folder) = serve();
        assert!(get(port, "/?from=here", "").ends_with("\r\n\r\nhome"));
        let answer = get(port, "/an%20app.wasm", "");
        assert!(answer.contains("Content-Type: application/wasm") && answer.contains("no-cache"));
        let tag = answer.lines().find_map(|line| line.strip_prefix("ETag: ")).unwrap();
        let again = get(port, "/an%20app.wasm", &format!("If-None-Match: {tag}\r\n"));
        assert!(again.starts_with("HTTP/1.1 304") && again.ends_with("\r\n\r\n"));
    }

    #[test]
    fn nothing_outside_the_site_is_served() {
        let (port, folder) = serve();
        let private = folder.path().join("private.txt");
        #[cfg(unix)]
        std::os::unix::fs::symlink(&private, folder.path().join("site/link")).unwrap();
        let absolute = format!("/{}", private.display());
        for target in ["/../private.txt", "/%2e%2e/private.txt", "/link", "/%00", &absolute] {
            assert!(get(port, target, "").starts_with("HTTP/1.1 404"), "{target}");
        }
    }

    #[test]
    fn a_busy_port_and_a_missing_site_are_explained() {
        let (port, folder) = serve();
        let refusal = |site: &Path| Server::bind(site, port).unwrap_err().to_string();
        assert!(refusal(&folder.path().join("site")).contains("is busy"));
        assert!(refusal(folder.path()).contains("not built"));
    }
}
