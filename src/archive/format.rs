//! Tells what a file is from its first bytes.

use std::io::{self, Read};
use std::path::Path;

use super::error::Error;
use crate::encoding::Encoding;

/// How many bytes are looked at.
const START: usize = 1024;

pub(super) const ZSTD: &[u8] = b"\x28\xB5\x2F\xFD";
/// What marks SpreadsheetML, which is often saved as `.xls`.
pub(super) const XML_WORKBOOK: &[u8] = br#"<?mso-application progid="Excel.Sheet""#;

/// Where in a file, which bytes, and what they mark. None is also the start of a sentence.
type Signature = (usize, &'static [u8], &'static str);

const UTF_32: &str = "text in UTF-32, which browsers do not read; save it as UTF-8";

/// Files that may hold pages or tables.
const UNSUPPORTED: &[Signature] = &[
    (0, b"\xFF\xFE\0\0", UTF_32),
    (0, b"\0\0\xFE\xFF", UTF_32),
    (0, b"\x1F\x8B\x08", "gzip data inside compressed data; decompress it first"),
    (0, ZSTD, "a Zstandard file; decompress it first"),
    (0, b"\xFD7zXZ\0", "an xz file; decompress it first"),
    (4, b"1AY&SY", "a bzip2 file; decompress it first"),
    (0, b"\x04\x22\x4D\x18", "an LZ4 file; decompress it first"),
    (0, b"7z\xBC\xAF\x27\x1C", "a 7z archive; unpack it first"),
    (0, b"Rar!\x1A\x07", "a RAR archive; unpack it first"),
    (257, b"ustar\0", "a tar archive; unpack it first"),
    (257, b"ustar  \0", "a tar archive; unpack it first"),
    (
        30,
        b"mimetypeapplication/epub+zip",
        "an EPUB book, a zip archive; unzip it and give the folder",
    ),
    (0, b"PK\x03\x04", "a zip archive, such as an .xlsx workbook or an EPUB book"),
    (0, b"PK\x05\x06", "an empty zip archive"),
    (
        0,
        b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1",
        "an Office file, such as a real .xls workbook or a .msg",
    ),
    (0, b"bplist00", "a property list, such as Safari's .webarchive; save the page as HTML"),
    (0, b"ITSF\x03\0\0\0", "a compiled help file (.chm); unpack it first"),
    (0, b"filedesc://", "an ARC archive; convert it to WARC"),
];

const NOT_PAGES: &[Signature] = &[
    (0, b"%PDF-", "a PDF document"),
    (0, b"\x89PNG\r\n\x1A\n", "a PNG image"),
    (0, b"\xFF\xD8\xFF", "a JPEG image"),
    (0, b"GIF87a", "a GIF image"),
    (0, b"GIF89a", "a GIF image"),
    (8, b"WEBPVP8", "a WebP image"),
    (0, b"wOFF\0", "a font"),
    (0, b"wOF2\0", "a font"),
    (0, b"\x7FELF", "a program"),
];

/// Fields that only a mail or a MIME archive starts with, in lower case.
const MAIL_FIELDS: [&str; 11] = [
    "mime-version:",
    "content-type:",
    "content-transfer-encoding:",
    "received:",
    "return-path:",
    "delivered-to:",
    "message-id:",
    "dkim-signature:",
    "authentication-results:",
    "arc-seal:",
    "x-mozilla-status:",
];

/// Reads enough to tell the format, but does not wait on a pipe once a tag is complete.
pub(super) fn read_start(file: &mut dyn Read, start: &mut Vec<u8>) -> io::Result<()> {
    let may_be_mail = |start: &[u8]| is_field(text_of(start)) || start.starts_with(b"From ");
    while start.len() < START && (!start.contains(&b'>') || may_be_mail(start)) {
        let mut buffer = [0; START];
        match file.read(&mut buffer) {
            Ok(0) => break,
            Ok(len) => start.extend(&buffer[..len]),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

/// In lower case, without a query, and from before `.gz`, or the `.download` that browsers add.
pub(super) fn extension(path: &Path) -> Option<String> {
    let name = path.file_name()?.to_string_lossy().to_ascii_lowercase();
    let name = name.split('?').next()?.trim_end_matches(".gz").trim_end_matches(".download");
    Some(name.rsplit_once('.')?.1.to_owned())
}

/// Refuses a file of a known format other than HTML.
pub(super) fn refuse_known(start: &[u8]) -> Result<(), Error> {
    let find = |signatures: &[Signature]| {
        let fits =
            |(at, bytes, _): &&Signature| start.get(*at..).is_some_and(|it| it.starts_with(bytes));
        signatures.iter().find(fits).map(|&(.., what)| what)
    };
    let is_utf_32 = has_ascii_units::<4>(start, 0) || has_ascii_units::<4>(start, 3);
    match (find(UNSUPPORTED).or(is_utf_32.then_some(UTF_32)), find(NOT_PAGES)) {
        (Some(what), _) => Err(Error::Unsupported(what)),
        (_, Some(what)) => Err(Error::NotAPage(what)),
        _ => Ok(()),
    }
}

/// `bytes` without a UTF-8 byte order mark and white space at the start.
pub(super) fn text_of(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes).trim_ascii_start()
}

/// Whether `start` has header fields up to its first empty line, one of which marks a mail. If its
/// name says that it is one, any field will do.
pub(super) fn is_mail(start: &[u8], is_named_mail: bool) -> bool {
    let start = text_of(start);
    let end = if start.contains(&b'\n') { b'\n' } else { b'\r' };
    let lines =
        start.split_inclusive(move |&byte| byte == end).filter(move |line| line.ends_with(&[end]));
    let mut head = lines.take_while(|line| !line.trim_ascii().is_empty());
    let marks_mail = |line: &[u8]| {
        let starts_with = |name: &str| {
            line.get(..name.len())?.eq_ignore_ascii_case(name.as_bytes()).then_some(())
        };
        MAIL_FIELDS.into_iter().find_map(starts_with).is_some()
    };
    is_field(start)
        && (is_named_mail
            || (head.clone().all(|line| is_field(line) || matches!(line, [b' ' | b'\t', ..]))
                && head.any(marks_mail)))
}

/// What follows the line with which a mailbox starts each mail, such as `From ann Tue Jan 7`.
pub(super) fn after_envelope(start: &[u8]) -> Option<&[u8]> {
    let rest = start.strip_prefix(b"From ")?;
    Some(&rest[memchr::memchr(b'\n', rest)? + 1..])
}

fn is_field(line: &[u8]) -> bool {
    let name =
        line.iter().take_while(|&&byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    matches!(name.count(), len @ 1.. if line.get(len) == Some(&b':'))
}

fn is_control(byte: &&u8) -> bool {
    matches!(byte, 0..=8 | 0x0E..=0x1A | 0x1C..=0x1F)
}

/// Whether `bytes` start with text, as compressed data does not.
pub(super) fn is_plain_text(bytes: &[u8]) -> bool {
    let start = &bytes[..bytes.len().min(START)];
    !start.iter().any(|byte| is_control(&byte))
        && (text_of(start).starts_with(b"<") || start.is_ascii() || has_tag(start))
}

/// Whether a file of no known kind is binary. Broken HTML may hold any byte, so control bytes alone
/// are not enough: the start must also be neither markup nor Unicode.
pub(super) fn is_noise(start: &[u8]) -> bool {
    let start = &start[..start.len().min(START)];
    Encoding::for_bom(start).is_none()
        && !start.trim_ascii_start().starts_with(b"<")
        && str::from_utf8(start).is_err_and(|error| error.error_len().is_some())
        && start.iter().filter(is_control).count() >= 8.max(start.len() / 20)
        && !has_tag(start)
        && unmarked_utf_16(start).is_none()
}

fn has_tag(bytes: &[u8]) -> bool {
    bytes.split(|&byte| byte == b'<').skip(1).any(|rest| {
        let rest = rest.strip_prefix(b"/").unwrap_or(rest);
        let letters = rest.iter().take_while(|it| it.is_ascii_alphabetic()).count();
        letters > 0 && matches!(rest.get(letters), Some(b' ' | b'>'))
    })
}

/// The label of the UTF-16 in which a file without a byte order mark seems to start.
pub(super) fn unmarked_utf_16(start: &[u8]) -> Option<&'static str> {
    let little = has_ascii_units::<2>(start, 0).then_some("utf-16le");
    little.or(has_ascii_units::<2>(start, 1).then_some("utf-16be"))
}

/// Whether the first four units of `N` bytes each have ASCII text at `index`, and zeros elsewhere.
fn has_ascii_units<const N: usize>(start: &[u8], index: usize) -> bool {
    let fits = |unit: &[u8; N]| {
        (unit[index].is_ascii_graphic() || unit[index].is_ascii_whitespace())
            && unit.iter().filter(|&&byte| byte == 0).count() == N - 1
    };
    start.as_chunks().0.get(..4).is_some_and(|units| units.iter().all(fits))
}
