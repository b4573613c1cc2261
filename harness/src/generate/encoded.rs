//! Pages as bytes, with every way of declaring an encoding, rightly and wrongly.

use super::Dice;

#[rustfmt::skip]
pub const LABELS: &[&str] = &[
    "utf-8", "windows-1252", "gbk", "shift_jis", "utf-16le", "euc-kr", "koi8-r", "big5", "euc-jp",
    "gb18030", "UTF-16BE", "iso-2022-jp", "x-user-defined", "iso-2022-kr", " Latin1 ", "none",
];

#[rustfmt::skip]
const DECLARATIONS: &[(&str, &str)] = &[
    ("<meta charset=", ">"),
    ("<META a='>' CHARSET = '", "'/>"),
    ("<meta http-equiv=content-type content=\"text/html; charset=", "\">"),
    ("<meta content='charset = \"", "\"' http-equiv='Content-Type'>"),
    ("<?xml version=\"1.0\" encoding=\"", "\"?>"),
    ("<!-- <meta charset=", "> -->"),
    ("<script>'<meta charset=", ">'</script>"),
];

#[rustfmt::skip]
const PIECES: &[&[u8]] = &[
    b"<p>", b"\xC3\xA9", b"\xE9", b"text", b"\xE2\x82\xAC", b"\xF0\x9F\x8C\x8A", b"\xD6\xD0\xCE\xC4",
    b"\x93\xFA\x96\x7B", b"\x83\x5C", b"\x81\x30\x81\x30", b"\xCF\xF0\xE8\xE2\xE5\xF2", b"\xE2\x82",
    b"\xED\xA0\x80", b"\x1B$B", b"\x1B(B", b"<\0p\0>\0", b"\x3C\xD8\x0A\xDF", b"<\0?\0x\0", b"\0<\0?\0x",
    b"\xEF\xBB\xBF", b"<head>", b"</head>", b"<body>", b"<title>", b"</title>", b"<a b='", b"'>", b"\r\n", b"&amp;",
];

pub fn page(dice: &mut Dice<'_>) -> Vec<u8> {
    let marks: [&[u8]; 5] = [b"", b"\xEF\xBB\xBF", b"\xFF\xFE", b"\xFE\xFF", b"\xEF\xBB"];
    let mut page = marks[dice.weighted(&[12, 1, 1, 1, 1])].to_vec();
    for _ in 0..1 + dice.below(12) {
        match dice.below(16) {
            0..9 => page.extend(dice.pick(PIECES)),
            9..13 => {
                let (before, after) = dice.pick(DECLARATIONS);
                page.extend([before, dice.word(LABELS), after].concat().bytes());
            }
            13 => page.extend(dice.bytes(6)),
            // Up to about where the search for a declaration changes its rules.
            14 => page.resize(page.len().max(980 + dice.below(60)), b' '),
            _ => page.extend(dice.pick(PIECES).repeat(dice.pick(&[8, 8, 40, 40, 300, 3000]))),
        }
    }
    page
}
