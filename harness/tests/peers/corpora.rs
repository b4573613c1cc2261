use std::fs;
use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use nomhtml_harness::corpora::{self, Shard};
use tempfile::TempDir;

fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

fn record(kind: &str, content_type: &str, block: &[u8]) -> Vec<u8> {
    let length = block.len();
    let head = format!(
        "WARC/1.1\r\nWARC-Type: {kind}\r\nContent-Type: {content_type}\r\nContent-Length: {length}\r\n\r\n"
    );
    [head.as_bytes(), block, b"\r\n\r\n"].concat()
}

fn response(headers: &str, body: impl AsRef<[u8]>) -> Vec<u8> {
    let head = format!("HTTP/1.1 200 OK\r\n{headers}\r\n\r\n");
    let block = [head.as_bytes(), body.as_ref()].concat();
    record("response", "application/http; msgtype=response", &block)
}

fn page(html: &str) -> Vec<u8> {
    response("Content-Type: text/html", html)
}

fn folder(files: &[(&str, Vec<u8>)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

/// Each document's text, or `!` and the error without the folder's path.
fn read(folder: &TempDir, shard: Shard) -> Vec<String> {
    let prefix = folder.path().join("").display().to_string();
    let show = |document: anyhow::Result<corpora::Document>| match document {
        Ok(document) => document.decode().text.into_owned(),
        Err(error) => format!("!{error:#}").replace(&prefix, ""),
    };
    corpora::read(&[folder.path().into()], shard).map(show).collect()
}

fn read_file(bytes: Vec<u8>) -> Vec<String> {
    read(&folder(&[("f", bytes)]), Shard::default())
}

#[test]
fn formats_are_known_by_content() {
    let folder = folder(&[
        (".git/config", "hidden".into()),
        ("a.HTML", "a".into()),
        ("b/c.html", gzip("c")),
        ("d.WARC.GZ", [gzip(page("d")), gzip(page("e")), vec![0; 9]].concat()),
        ("f.gz", "f".into()),
        ("g", Vec::new()),
    ]);
    assert_eq!(read(&folder, Shard::default()), ["a", "c", "d", "e", "f", ""]);
}

#[test]
fn an_archive_gives_its_html_as_a_browser_would_receive_it() {
    let archive = [
        record("warcinfo", "application/warc-fields", b"software: none"),
        record("request", "application/http", b"GET / HTTP/1.1\r\n\r\n"),
        response("Content-Type: image/png", "not html"),
        response("content-type: TEXT/HTML; Charset=KOI8-R", b"\xC4\xC1"),
        response("Transfer-Encoding: chunked", "2\r\n<p\r\n1\r\n>\r\n0\r\n\r\n"),
        response("Content-Encoding: gzip", gzip("packed")),
        record("resource", "text/html", b"WARC/1.1 is only text here"),
    ];
    assert_eq!(read_file(archive.concat()), ["да", "<p>", "packed", "WARC/1.1 is only text here"]);
}

#[test]
fn reading_goes_on_after_a_bad_gzip_member() {
    for damaged in 0..3 {
        let mut members = ["a", "b", "c"].map(|html| gzip(page(html)));
        members[damaged][10..20].fill(0xff);
        let mut documents = read_file(members.concat());
        assert!(documents.remove(damaged).contains("damaged gzip data"));
        let mut expected = vec!["a", "b", "c"];
        expected.remove(damaged);
        assert_eq!(documents, expected);
    }
}

#[test]
fn shards_share_out_files_and_records() {
    let archive = ["c", "d", "e", "f"].map(page).concat();
    let folder = folder(&[("a", "a".into()), ("b", "b".into()), ("c", archive)]);
    let shard = |text: &str| read(&folder, text.parse().unwrap()).concat();
    assert_eq!(["1/3", "2/3", "3/3", "0/3"].map(shard), ["ad", "be", "cf", "cf"]);
    for wrong in ["4/3", "0/0", "1", "-1/2", "a/b"] {
        assert!(wrong.parse::<Shard>().is_err(), "{wrong}");
    }
}

#[test]
fn a_missing_file_is_named_with_the_cause() {
    let paths = ["no-such-page.html".into()];
    let error = corpora::read(&paths, Shard::default()).next().unwrap().unwrap_err();
    assert!(error.to_string().starts_with("no-such-page.html"));
    let Some(nomhtml::archive::Error::Io(cause)) = error.downcast_ref() else { panic!("{error}") };
    assert_eq!(cause.kind(), std::io::ErrorKind::NotFound);
}
