//! gzip, WARC, mail, MHTML and XHTML, seen through the commands.

use std::fs;
use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::{DeflateEncoder, ZlibEncoder};
use flate2::write::GzEncoder;

use crate::batch::folder_with;
use crate::{Run, nomhtml, nomhtml_in};

const PACKED: &[u8] = b"<p>packed packed packed packed";
const BROTLI: &[u8] =
    b"\x1b\x1d\x00\xf8\x1d\xa9\x51\x9f\x3d\xae\x79\xc6\xc8\xe0\x94\x4f\x58\x82\x94\
    \xad\xc5\x50\x91\x00\xb2\x7b\x01";
const ZSTD: &[u8] =
    b"\x28\xb5\x2f\xfd\x04\x58\x85\0\0\x50<p>packed \x01\0\xa2\x0b\x12\x2c\x3e\xe6\x3d";
/// 4 MiB of spaces.
const BROTLI_BOMB: &[u8] = b"\x9b\xff\xff\x3f\xf8\x25\x40\xe2\xb1\x40\x20\xf7\xfe\x07";

fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

fn all_of(reader: impl Read) -> Vec<u8> {
    std::io::BufReader::new(reader).bytes().map(Result::unwrap).collect()
}

fn chunked(bytes: &[u8]) -> Vec<u8> {
    let chunk = |it: &[u8]| [format!("{:X};x\r\n", it.len()).as_bytes(), it, b"\r\n"].concat();
    bytes.chunks(11).chain([&[][..]]).flat_map(chunk).collect()
}

fn response(address: &str, headers: &str, body: impl AsRef<[u8]>) -> Vec<u8> {
    let block = [format!("HTTP/2 200\r\n{headers}\r\n\r\n").as_bytes(), body.as_ref()].concat();
    let head = format!(
        "WARC/1.0\r\nWARC-Type: response\r\nWARC-Target-URI: <{address}>\r\n\
         Content-Type: application/http\r\nContent-Length: {}\r\n\r\n",
        block.len()
    );
    [head.as_bytes(), &block, b"\r\n\r\n"].concat()
}

fn page(html: &str) -> Vec<u8> {
    response("https://a.example/", "Content-Type: text/html", html)
}

/// The text of each page, without the headings.
fn texts(run: &Run) -> Vec<&str> {
    run.stdout.lines().filter(|line| !line.starts_with("==>")).collect()
}

#[test]
fn a_body_is_read_in_any_coding_and_a_stale_one_is_passed_over() {
    let level = Compression::default();
    for (headers, body) in [
        ("Content-Encoding: br", BROTLI.to_vec()),
        ("Content-Encoding: zstd", ZSTD.to_vec()),
        ("Content-Encoding: deflate", all_of(ZlibEncoder::new(PACKED, level))),
        ("Content-Encoding: deflate", all_of(DeflateEncoder::new(PACKED, level))),
        ("Content-Encoding: br, X-GZIP\r\nTransfer-Encoding: chunked", chunked(&gzip(BROTLI))),
        ("Content-Encoding: gzip\r\nContent-Encoding: gzip", gzip(gzip(PACKED))),
        ("Transfer-Encoding: chunked\r\nContent-Encoding: gzip", gzip(PACKED)),
        ("Server: x", gzip(PACKED)),
        ("Content-Encoding: br, deflate, zstd, gzip, none", [b"\r\n", PACKED].concat()),
        ("Transfer-Encoding: chunked", [b"\r\n", PACKED].concat()),
        (" odd line\r\nno colon\r\nContent-Type : Text/HTML , text/html", PACKED.to_vec()),
    ] {
        let run = nomhtml(&["text"], response("https://a.example/", headers, body));
        assert_eq!(texts(&run), ["packed packed packed packed"], "{headers}");
        run.success();
    }
}

#[test]
fn a_cut_body_gives_its_start_with_a_warning() {
    let packed = gzip(PACKED);
    for (headers, body) in [
        ("Content-Encoding: gzip", &packed[..packed.len() - 9]),
        ("Transfer-Encoding: chunked", &chunked(PACKED)[..25]),
    ] {
        let run = nomhtml(&["text"], response("https://a.example/", headers, body));
        assert!(texts(&run)[0].starts_with("packed p"), "{run:?}");
        assert!(run.code == 0 && run.stderr.contains("only the start"), "{run:?}");
    }
}

#[test]
fn each_record_has_its_own_address_base_and_encoding() {
    let archive = [
        response(
            "https://a.example/d/",
            "Content-Type: text/html;charset='koi8-r'",
            b"<a href=x>\xC4\xC1",
        ),
        response("https://a.example/i.png", "Content-Type: image/png", "<a href=no>"),
        response(
            "https://b.example.uk/",
            "Content-Type: application/xhtml+xml",
            b"<title/><a href=y>\xA312",
        ),
    ];
    let folder = folder_with(&[("c", &archive.map(gzip).concat())]);
    let run = |arguments: &[&str]| nomhtml_in(folder.path(), arguments, "");
    assert_eq!(
        run(&["links", "c"]).stdout,
        "c[https://a.example/d/]:https://a.example/d/x\nc[https://b.example.uk/]:https://b.example.uk/y\n"
    );
    assert_eq!(texts(&run(&["text", "c"])), ["да", "£12"]);
    for command in ["meta", "tokens"] {
        let named = r#"{"file":"c","address":"https://a.example/d/","#;
        assert!(run(&[command, "c"]).stdout.starts_with(named), "{command}");
    }
}

#[test]
fn records_keep_their_order_on_many_threads() {
    let numbers: Vec<_> = (0..300).map(|number| number.to_string()).collect();
    let archive: Vec<_> = numbers.iter().flat_map(|number| page(number)).collect();
    assert_eq!(texts(&nomhtml(&["text", "-j", "5000"], archive)), numbers);
}

#[test]
fn reading_goes_on_after_a_damaged_record() {
    let mut spoilt = gzip(page("x"));
    spoilt[10..20].fill(0xFF);
    for (bad, cause) in [
        (gzip("stray\r\nlines\r\n"), "it does not start with `WARC/`"),
        (gzip("WARC/1.1\r\nContent-Length: many\r\n\r\nx\r\n\r\n"), "no valid Content-Length"),
        (gzip("WARC/1.1\r\nContent-Length: 1\r\n\r\nxyz\r\n\r\n"), "its Content-Length is wrong"),
        (spoilt, "damaged gzip data"),
    ] {
        let run = nomhtml(&["text"], [gzip(page("a")), bad, gzip(page("b"))].concat());
        assert_eq!((run.code, texts(&run)), (2, vec!["a", "b"]));
        assert!(run.stderr.contains("record 2: ") && run.stderr.contains(cause), "{run:?}");
    }
}

#[test]
fn a_file_that_is_cut_short_is_an_error() {
    let archive = [page("a"), page("bcdefghij")].concat();
    let run = nomhtml(&["text"], &archive[..archive.len() - 8]);
    assert_eq!((run.code, texts(&run)), (2, vec!["a", "bcdef"]));
    assert!(run.stderr.contains("record 2: the file ends inside it"), "{run:?}");

    for packed in [gzip("some text"), gzip("<p>some text")] {
        let run = nomhtml(&["text"], &packed[..packed.len() - 9]);
        assert!(run.code == 2 && run.stderr.contains("damaged gzip"), "{run:?}");
    }
}

#[test]
fn compressed_data_may_not_expand_without_bound() {
    let bomb = response("https://a.example/", "Content-Encoding: br", BROTLI_BOMB);
    let ordinary = response("https://a.example/", "Content-Encoding: br", BROTLI);
    let archive = [bomb.repeat(3), ordinary].concat();
    // 6 MiB: room for one of the three.
    let run = nomhtml(&["text", "-j1", "--max-expansion", "48"], archive);
    assert_eq!(run.stderr.matches("--max-expansion changes the limit").count(), 2, "{run:?}");
    assert_eq!((run.code, texts(&run)), (2, vec!["packed packed packed packed"]));

    for command in ["text", "tokens"] {
        let run = nomhtml(&[command, "--max-expansion", "1"], gzip(" ".repeat(200_000)));
        assert!(run.code == 2 && run.stderr.contains("--max-expansion"), "{}", run.stderr);
    }
}

#[test]
fn the_cap_on_bytes_is_on_each_page_before_it_is_decoded() {
    for command in ["tokens", "tree"] {
        let run =
            |max| nomhtml(&[command, "--encoding=latin1", "--max-total-bytes", max], b"\xE9\xE9");
        assert_eq!((run("2").code, run("1").code), (0, 2), "{command}");
    }
    let run = nomhtml(&["text", "--max-total-bytes=3"], [page("long"), page("a")].concat());
    assert_eq!((run.code, texts(&run)), (2, vec!["a"]));
}

#[test]
fn a_mail_gives_its_html_parts_and_those_of_attached_mails() {
    let mail = "Received: from a <a@a.example>\n\tby b\nSubject: x\n\
        Content-Type: multipart/mixed; boundary=B\n\n\
        --B\nContent-Type: text/plain\n\nplain\n\
        --B\nContent-Type: text/html; charset=latin1\nContent-Transfer-Encoding: quoted-printable\n\
        Content-Location: https://a.example/long/\n address/\n\n<a href=3Dx>caf=E9 12=\n34</a>\n\
        --B\nContent-Type: message/rfc822\n\n\
        Content-Type: text/html\nContent-Transfer-Encoding: base64\n\nPHA+aW5uZXI=\n--B--\n";
    let saved = [
        mail.to_owned(),
        format!("\u{FEFF}{}", mail.replace('\n', "\r\n")),
        format!("From - Tue Jan 07 12:00:00 2031\n{mail}"),
        mail.replace('\n', "\r"),
        mail.replace("base64", "BASE64 (sic)").replace("printable", "printable "),
    ];
    for mail in &saved {
        assert_eq!(texts(&nomhtml(&["text"], mail)), ["café 1234", "inner"]);
        assert!(
            nomhtml(&["links"], gzip(mail)).stdout.ends_with(":https://a.example/long/address/x\n")
        );
    }
    for (input, words) in
        [(saved[2].repeat(2), "mbox"), ("MIME-Version: 1.0\n\nplain".into(), "a mail without HTML")]
    {
        let run = nomhtml(&["text"], input);
        assert!(run.code == 2 && run.stderr.contains(words), "{run:?}");
    }
    for text in ["Note: <b>one</b>\n\ntwo", "From here\nTo: <b>there</b>"] {
        assert_eq!(nomhtml(&["select", "-c", "b"], text).success(), "1\n");
    }
}

#[test]
fn xhtml_is_told_by_name_by_declaration_or_by_flag() {
    let body = "<title/><p>seen";
    let declared =
        format!("<?xml version='1.0'?><!-- c --><html xmlns='http://www.w3.org/1999/xhtml'>{body}");
    let folder = folder_with(&[
        ("a.XHTML.gz", &gzip(body)),
        ("b.html", declared.as_bytes()),
        ("c.html", &declared.as_bytes()[21..]),
    ]);
    let is_xhtml = |arguments: &[&str]| {
        let stdout = nomhtml_in(folder.path(), arguments, "").stdout;
        stdout.contains("seen") && !stdout.contains("<p>seen")
    };
    for (arguments, expected) in [
        (&["tokens", "a.XHTML.gz"][..], true),
        (&["text", "a.XHTML.gz"], true),
        (&["text", "--syntax=html", "a.XHTML.gz"], false),
        (&["text", "b.html"], true),
        (&["tree", "b.html"], false),
        (&["text", "--syntax=html", "b.html"], false),
        (&["text", "c.html"], false),
        (&["tree", "--syntax=xhtml", "c.html"], true),
    ] {
        assert_eq!(is_xhtml(arguments), expected, "{arguments:?}");
    }
}

#[test]
fn a_folder_passes_over_what_is_no_page_but_not_what_may_hold_one() {
    let folder = folder_with(&[
        ("a.html", b"a"),
        ("a_files/logo", b"\x89PNG\r\n\x1A\n"),
        ("a_files/main.JS.download", b"f()"),
        ("a_files/site.css", b"p {}"),
    ]);
    let run = nomhtml_in(folder.path(), &["text", "."], "");
    assert_eq!((run.code, texts(&run)), (0, vec!["a"]));
    assert_eq!(run.stderr, "nomhtml: passed over 3 files that are not pages\n");
    assert_eq!(nomhtml_in(folder.path(), &["text", "a_files/site.css"], "").success(), "p {}\n");
    assert_eq!(nomhtml_in(folder.path(), &["text", "a_files/logo"], "").code, 2);

    let book = [b"PK\x03\x04", &[0; 26][..], b"mimetypeapplication/epub+zip"].concat();
    fs::write(folder.path().join("book"), book).unwrap();
    let run = nomhtml_in(folder.path(), &["text", "."], "");
    assert!(run.code == 2 && run.stderr.contains("EPUB book, a zip archive; unzip"), "{run:?}");
}

#[test]
fn no_damage_to_a_container_panics_or_makes_it_endless() {
    use nomhtml::archive::{Options, Pages};

    let coded = |coding: &str, body: &[u8]| {
        let headers = format!("Content-Encoding: {coding}\r\nTransfer-Encoding: chunked");
        response("https://a.example/", &headers, chunked(body))
    };
    let records = [coded("br", BROTLI), coded("zstd", ZSTD), coded("deflate", &gzip(PACKED))];
    let mail = "From a\nContent-Type: multipart/related; boundary=\"B\"\n\n--B\n\
        Content-Type: text/html; charset*0=utf-8\nContent-Location: =?utf-8?Q?http://a/?=\n\
        Content-Transfer-Encoding: base64\n\nPHA+aW5uZXI=\n--B--\n";
    let files = [records.concat(), records.map(gzip).concat(), mail.into()];
    let mut random = fastrand::Rng::with_seed(2);
    let mut documents = 0;
    for file in files.iter().cycle().take(3000) {
        let mut file = file.clone();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..file.len());
            match random.u8(..8) {
                0 => file.truncate(at + 1),
                1 => file.insert(at, b"\n\r 9"[random.usize(..4)]),
                _ => file[at] = random.u8(..),
            }
        }
        let options = Options { max_expansion: 1, ..Options::default() };
        let pages = Pages::new(std::io::Cursor::new(file), None, options).into_iter();
        let results: Vec<_> = pages.flat_map(|it| it.parse(Default::default())).take(99).collect();
        assert!(results.len() < 99);
        documents += results.iter().flatten().count();
    }
    assert!(documents > 3000, "{documents}");
}

#[test]
fn an_attachment_of_no_type_is_a_page_by_its_name() {
    let mail = "MIME-Version: 1.0\nContent-Type: multipart/mixed; boundary=B\n\n\
        --B\nContent-Type: application/octet-stream; name=\"May.HTM\"\n\n<p>one\n\
        --B\nContent-Type: application/octet-stream; name=a.bin\n\n<p>data\n\
        --B\nContent-Type: application/octet-stream\n\
        Content-Disposition: attachment; filename=b.xhtml\n\n<title/>two\n--B--\n";
    assert_eq!(texts(&nomhtml(&["text"], mail)), ["one", "two"]);
}
