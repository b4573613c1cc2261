//! Tells files that are not text from their first bytes.

use nomhtml::encoding::Encoding;

/// The longest of the [`SIGNATURES`].
pub const SIGNATURE_LEN: usize = 8;

/// Files that are often taken for HTML. No signature here is also the start of a sentence.
const SIGNATURES: [(&[u8], &str); 14] = [
    (b"\x1F\x8B\x08", "a gzip file; decompress it first"),
    (b"\x28\xB5\x2F\xFD", "a Zstandard file; decompress it first"),
    (b"\xFD7zXZ\0", "an xz file; decompress it first"),
    (b"7z\xBC\xAF\x27\x1C", "a 7z archive"),
    (b"Rar!\x1A\x07", "a RAR archive"),
    (b"PK\x03\x04", "a zip archive, such as an .xlsx workbook"),
    (b"PK\x05\x06", "an empty zip archive"),
    (b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1", "an Office file, such as a real .xls workbook"),
    (b"%PDF-", "a PDF document"),
    (b"\x89PNG\r\n\x1A\n", "a PNG image"),
    (b"\xFF\xD8\xFF", "a JPEG image"),
    (b"GIF87a", "a GIF image"),
    (b"GIF89a", "a GIF image"),
    (b"\x7FELF", "a program"),
];

/// How MHTML starts. The HTML in it is quoted-printable, and would be misread.
pub const MIME: &[u8] = b"MIME-Version:";
/// What marks SpreadsheetML, which is often saved as `.xls`.
pub const XML_WORKBOOK: &[u8] = br#"<?mso-application progid="Excel.Sheet""#;

/// What kind of binary file starts like this.
pub fn known_kind(start: &[u8]) -> Option<&'static str> {
    let mut signatures = SIGNATURES.iter();
    let found = signatures.find(|(signature, _)| start.starts_with(signature));
    found.map(|(_, kind)| *kind)
}

/// Whether a file of no known kind is binary. Broken HTML may hold any byte, so control bytes alone
/// are not enough: the start must also be neither markup nor Unicode.
pub fn is_noise(start: &[u8]) -> bool {
    let start = &start[..start.len().min(1024)];
    let is_control = |byte: &&u8| matches!(byte, 0..=8 | 0x0E..=0x1A | 0x1C..=0x1F);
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
pub fn unmarked_utf_16(start: &[u8]) -> Option<&'static str> {
    let units: &[[u8; 2]] = start.get(..SIGNATURE_LEN)?.as_chunks().0;
    let is_ascii_text = |byte: u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    let has_ascii_at = |index: usize| {
        let fits = |unit: &[u8; 2]| is_ascii_text(unit[index]) && unit[1 - index] == 0;
        units.iter().all(fits)
    };
    if has_ascii_at(0) { Some("utf-16le") } else { has_ascii_at(1).then_some("utf-16be") }
}
