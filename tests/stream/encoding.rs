//! Bytes to text.

use std::borrow::Cow;
use std::fmt::Write;
use std::fs;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use nomhtml::encoding::{
    Choice, Decoded, Decoder, Detection, Domain, Reason, WINDOW, decode, for_label,
};
use nomhtml::{Event, Parser};

use crate::shared_files;

fn no_guess() -> Detection {
    Detection { guess: false, ..Detection::default() }
}

fn labelled(label: &str) -> Detection {
    Detection { label: Some(for_label(label).unwrap()), ..Detection::default() }
}

fn encode(label: &str, text: &str) -> Vec<u8> {
    let (bytes, _, lost) = for_label(label).unwrap().encode(text);
    assert!(!lost);
    bytes.into_owned()
}

/// Decodes whole, and checks that chunks of each size give the same.
#[track_caller]
fn decode_at<'a>(sizes: &[usize], bytes: &'a [u8], detection: Detection) -> Decoded<'a> {
    let whole = decode(bytes, detection);
    let mut decoder = Decoder::new(detection);
    for &size in sizes {
        let mut text = String::new();
        for chunk in bytes.chunks(size) {
            decoder.feed(chunk, false, |piece| text.write_str(piece)).unwrap();
        }
        decoder.feed(&[], true, |piece| text.write_str(piece)).unwrap();
        assert_eq!(decoder.choice(), Some(whole.choice), "size {size}");
        assert!(text == whole.text, "size {size}: {}", bytes.escape_ascii());
        decoder.reset();
    }
    whole
}

#[track_caller]
fn choose(bytes: impl AsRef<[u8]>, detection: Detection) -> (&'static str, Reason) {
    let Choice { encoding, reason, .. } =
        decode_at(&[1, 3, 4096], bytes.as_ref(), detection).choice;
    (encoding.name(), reason)
}

#[test]
fn each_source_overrides_the_later_ones() {
    let xml = "<?xml version='1.0' encoding='koi8-r'?>";
    let meta = format!("{xml}<meta charset=gbk>");
    let marked = format!("\u{FEFF}{meta}");
    assert_eq!(choose(marked, labelled("big5")), ("UTF-8", Reason::ByteOrderMark));
    assert_eq!(choose(&meta, labelled("big5")), ("Big5", Reason::Label));
    assert_eq!(choose(&meta, Detection::default()), ("GBK", Reason::Meta));
    assert_eq!(choose(xml, Detection::default()), ("KOI8-R", Reason::XmlDeclaration));
    assert_eq!(choose("<\0?\0x\0m\0", no_guess()), ("UTF-16LE", Reason::XmlDeclaration));
    assert_eq!(choose("é", Detection::default()), ("UTF-8", Reason::Guess));
    assert_eq!(choose("é", no_guess()), ("windows-1252", Reason::Default));
}

#[test]
fn declarations_are_read_as_the_standard_says() {
    let padding = format!("<!--{}-->", " ".repeat(1024));
    for (html, expected) in [
        ("<META/CHARSET = ' GBK '>", Some("GBK")),
        ("<meta charset=bogus><meta charset=gbk><meta charset=big5>", Some("GBK")),
        ("<meta charset=gbk charset=big5>", Some("GBK")),
        ("<meta content='charset charset=gbk;' http-equiv=Content-Type>", Some("GBK")),
        ("<meta http-equiv=content-type content='charset=big5' charset=gbk>", Some("GBK")),
        ("<meta content='charset=gbk'>", None),
        ("<meta charset=utf-16be>", Some("UTF-8")),
        ("<meta charset=x-user-defined>", Some("windows-1252")),
        ("<meta charset=gbk", None),
        ("<!-- > <meta charset=gbk> -->", None),
        ("<!--><meta charset=gbk>", Some("GBK")),
        ("<!-- a --!><meta charset=gbk>", Some("GBK")),
        ("<!--!><meta charset=gbk>-->", None),
        ("<!---!><meta charset=gbk>-->", None),
        ("<!-- --!--><meta charset=gbk>", Some("GBK")),
        ("<textarea><meta charset=gbk></textarea>", None),
        ("<XMP><meta charset=big5></xmp><meta charset=gbk>", Some("GBK")),
        ("<a title='> <meta charset=gbk>'>", None),
        ("<body><meta charset=gbk>", Some("GBK")),
        ("<script>'<meta charset=gbk>'</script>", Some("GBK")),
        ("<script>'<meta charset=big5>'</script><meta charset=gbk>", Some("GBK")),
        ("<head>…<title>é<b></title><script>a<b</script ><meta charset=gbk>", Some("GBK")),
        ("<script>a<b,'</script>…<meta charset=gbk>", Some("GBK")),
        ("…<script>'<meta charset=gbk>'</script>", None),
        ("<body>…<meta charset=gbk>", None),
        ("<?xml encoding='big5'?>…<meta charset=gbk>", Some("GBK")),
        (" <?xml encoding='gbk'?>", None),
        ("<?xml ?> encoding='gbk'", None),
    ] {
        let (name, reason) = choose(html.replace('…', &padding), no_guess());
        assert_eq!((reason != Reason::Default).then_some(name), expected, "{html}");
    }
}

#[test]
fn guesses_what_chardetng_does_on_the_whole_page() {
    let filler = "<div class=\"row\"><span data-id=\"12345\"></span></div>\n".repeat(20);
    for (label, text) in [
        ("gbk", "本月的报表已经完成，请各部门核对数量。"),
        ("big5", "本月的報表已經完成，請各部門核對數量。"),
        ("shift_jis", "今月の報告書ができましたので、ご確認ください。"),
        ("euc-jp", "今月の報告書ができましたので、ご確認ください。"),
        ("euc-kr", "이번 달 보고서가 완성되었으니 확인해 주세요."),
        ("windows-1251", "Отчёт за этот месяц готов, проверьте количество."),
        ("windows-1250", "Zpráva za tento měsíc je hotová, zkontrolujte množství."),
        ("windows-1252", "Der Bericht für März ist fertig, prüfen Sie die Größe."),
        ("utf-8", "Der Bericht für März ist fertig."),
    ] {
        for times in [1, 100] {
            let page = format!("{filler}<p>{text}</p>").repeat(times);
            let bytes = encode(label, &page);
            let decoded = decode_at(&[1, 4096], &bytes, Detection::default());
            assert!(decoded.text == page, "{label}: {:?}", decoded.choice);
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(&bytes, true);
            assert_eq!(decoded.choice.encoding, detector.guess(None, Utf8Detection::Allow));
        }
    }
}

#[test]
fn utf_8_with_a_few_bad_bytes_is_utf_8() {
    for text in ["café", "本月的报表已经完成", "Отчёт готов", &"Größe ".repeat(99)]
    {
        let text = text.as_bytes();
        let cut_inside = [text, b"\xE6\x9C", text, b" ", text].concat();
        for bytes in [[b"\xA9 ", text].concat(), [text, b" \xE6\x9C"].concat(), cut_inside] {
            let choice = choose(&bytes, Detection::default());
            assert_eq!(choice, ("UTF-8", Reason::Guess), "{}", bytes.escape_ascii());
        }
    }
    // The first two characters are valid UTF-8 by chance.
    assert_eq!(choose(encode("gbk", "目录下的文件"), Detection::default()).0, "GBK");
    assert_eq!(choose(b"un caf\xE9", Detection::default()).0, "windows-1252");
}

#[test]
fn an_escape_sequence_is_no_reason_to_guess_iso_2022_jp() {
    assert_eq!(choose("a\x1B(J~", Detection::default()), ("UTF-8", Reason::Guess));
}

#[test]
fn the_domain_settles_a_guess_from_little_text() {
    let from = |host| Detection { domain: Domain::of(host), ..Detection::default() };
    assert_eq!(decode(b"<td>Troms\xF8<", from("www.Example.NO.")).text, "<td>Tromsø<");
    assert_eq!(decode(b"<td>\xA3uk<", from("example.pl")).text, "<td>Łuk<");
    for odd in ["", ".", "é", &"a".repeat(99)] {
        assert_eq!(Domain::of(odd), Domain::default());
    }
}

#[test]
fn iso_2022_jp_may_be_declared_after_it_is_used() {
    let page = "<title>報告</title><meta charset=iso-2022-jp>確認";
    let bytes = encode("iso-2022-jp", page);
    assert_eq!(decode_at(&[1, 5], &bytes, no_guess()).text, page);
}

#[test]
fn only_one_byte_order_mark_is_skipped() {
    let text = "\u{FEFF}\u{FEFF}a";
    let units = || text.encode_utf16();
    for bytes in [
        text.as_bytes().to_vec(),
        units().flat_map(u16::to_le_bytes).collect(),
        units().flat_map(u16::to_be_bytes).collect(),
    ] {
        let mut texts = Vec::new();
        let keep = |event: &Event| {
            if let Event::Text(text) = event {
                texts.push((text.data.to_string(), text.span.range()));
            }
        };
        Parser::default().parse_bytes(&bytes, keep).unwrap();
        assert_eq!(texts, [("\u{FEFF}a".into(), 3..7)]);
    }
}

#[test]
fn valid_utf_8_is_not_copied() {
    for page in ["<p>a", "<p>é", "\u{FEFF}<p>é", "<title>é</title><meta charset=utf-8>é"] {
        let bytes = page.as_bytes();
        assert!(matches!(decode(bytes, Detection::default()).text, Cow::Borrowed(_)));
        let mut pieces = Vec::new();
        let keep = |piece: &str| {
            pieces.push(piece.as_bytes().as_ptr_range());
            Ok::<_, ()>(())
        };
        Decoder::default().feed(bytes, true, keep).unwrap();
        assert_eq!(pieces, [bytes.as_ptr_range()]);
    }
}

#[test]
fn ascii_passes_at_once_and_the_rest_waits_no_longer_than_the_window() {
    let mut decoder = Decoder::default();
    let mut passed = |bytes: &[u8]| {
        let mut text = String::new();
        decoder.feed(bytes, false, |piece| text.write_str(piece)).unwrap();
        text.len()
    };
    assert_eq!(passed(&vec![b' '; 2 * WINDOW]), 2 * WINDOW);
    assert_eq!(passed("aé".as_bytes()), 1);
    assert_eq!(passed(&vec![b' '; WINDOW - 3]), 0);
    assert_eq!(passed(b" "), WINDOW);
}

#[test]
fn a_declaration_counts_up_to_the_end_of_the_window() {
    let meta = "<meta charset=gbk>";
    for (excess, expected) in [(0, Reason::Meta), (1, Reason::Guess)] {
        let padding = " ".repeat(WINDOW + excess - "é".len() - meta.len());
        let page = format!("<head>é{padding}{meta}");
        let decoded = decode_at(&[4095, WINDOW], page.as_bytes(), Detection::default());
        assert_eq!(decoded.choice.reason, expected);
    }
}

#[test]
fn random_bytes_decode_as_encoding_rs_does_at_any_cuts() {
    let padding = [b' '; 600];
    let pieces: [&[u8]; 22] = [
        b"\xEF\xBB\xBF",
        b"\xFF",
        b"\xFE",
        b"\xC3\xA9",
        b"\xF0\x9F",
        b"\x98",
        b"\xED\xA0",
        b"\xE2",
        b"\x1B$B",
        b"\x1B(B",
        b"\x0E",
        b"<",
        b">",
        b"<p>",
        b"<!--",
        b"-->",
        b"<script>",
        b"<meta charset=gbk>",
        b"<meta charset=iso-2022-jp>",
        b"<meta charset=utf-8>",
        b"<?xml encoding='hz-gb-2312'>",
        &padding,
    ];
    let detections = [Detection::default(), no_guess(), labelled("utf-8"), labelled("utf-16")];
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..5000 {
        let chosen = (0..random.usize(..10)).map(|_| pieces[random.usize(..pieces.len())]);
        let bytes = chosen.collect::<Vec<_>>().concat();
        let detection = random.choice(detections).unwrap();
        let sizes = [1, 2, random.usize(3..40), 9999];
        let Decoded { text, choice, .. } = decode_at(&sizes, &bytes, detection);
        if !matches!(choice.encoding.name(), "ISO-2022-JP" | "replacement") {
            assert_eq!(text, choice.encoding.decode_without_bom_handling(&bytes).0);
        }
    }
}

#[test]
fn shared_cases_have_their_words() {
    for answer in shared_files("cases/encoding") {
        if answer.extension().unwrap() != "json" {
            continue;
        }
        let bytes = fs::read(answer.with_extension("html")).unwrap();
        let text = decode_at(&[1, 3, 4096], &bytes, Detection::default()).text;
        let answer: serde_json::Value = serde_json::from_slice(&fs::read(answer).unwrap()).unwrap();
        for word in answer["words"].as_array().unwrap() {
            assert!(text.contains(word.as_str().unwrap()), "{word} in {text}");
        }
    }
}
