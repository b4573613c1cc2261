//! Every way of declaring an encoding, in every place. Each page is built to have a known answer.

use nomhtml::encoding::{self, Detection, Domain};

use crate::difference::Difference;
use crate::fuzz::decode_in_chunks;
use crate::{elements, guard};

const FIRST: &str = "<meta charset=koi8-r>";
/// It is what counts if the first does not.
const SECOND: &str = "<meta charset=gbk>";
const UNDECLARED: &str = "windows-1252";
/// Past this many bytes, a declaration counts only in the head.
const OPENING: usize = 1024;

/// Markup that declares KOI8-R. `_` is any white space.
#[rustfmt::skip]
const DECLARING: &[&str] = &[
    "<META_CHARSET_=_KOI8-R_>", "<meta/charset='koi8-r'>", "<meta_a_b=c_d='>'e=\">\"charset=\"_koi8-r_\"/>",
    "<meta charset=koi8-r charset=big5>", "<meta a/charset=koi8-r>", "<meta a=>FIRST", "<meta =charset=big5 charset=koi8-r>",
    "<meta http-equiv=Content-Type content='text/html;CHARSET_=_koi8-r;x'>", "<meta a_/charset=koi8-r>",
    "<meta content=\"charset='koi8-r'\" http-equiv=content-type>", "<meta http-equiv=content-type content='charset=\"koi8-r\"'>",
    "<meta http-equiv=content-type content='a=b charset charset=koi8-r_x' content=charset=big5>",
    "<meta http-equiv=content-type content=charset=big5 charset=koi8-r>",
    "<!---->FIRST", "<!-->FIRST", "<!--->FIRST", "<!-- --->FIRST", "<!-- --!>FIRST", "<!-- - -- -->FIRST", "<!-- --!-->FIRST",
    "<!>FIRST", "<!->FIRST", "<!a '>FIRST", "<?a '>FIRST", "</ '>FIRST", "</>FIRST", "<FIRST", "< a='FIRST", "<1 a='FIRST",
    "<a b=c'>FIRST", "<a b=>FIRST", "<a '>FIRST", "<a b>FIRST", "<a b_>FIRST", "<a/>FIRST", "<a='>FIRST", "<a b/='>FIRST", "<a b='\"'>FIRST", "</script>FIRST",
    "<title></title_>FIRST", "<title></TITLE/>FIRST", "<title><</title>FIRST", "<title></tit</title>FIRST",
];

/// Markup that declares nothing.
#[rustfmt::skip]
const SILENT: &[&str] = &[
    "<meta charset=none>", "<meta charset>", "<metas charset=koi8-r>", "</meta charset=koi8-r>", "<meta charsets=koi8-r>",
    "<meta charset=koi8-r/>", "<meta content=charset=koi8-r>", "<meta http-equiv=refresh content=charset=koi8-r>",
    "<meta http-equiv=a http-equiv=content-type content=charset=koi8-r>", "<meta charset/=koi8-r>",
    "<meta http-equiv=content-type content=\"charset='koi8-r\">", "<meta http-equiv=content-type content=set=koi8-r>",
    "<!--FIRST-->", "<!-- > FIRST -->", "<!-- -> FIRST -->", "<!-- --!a> FIRST -->", "<!--!> FIRST -->", "<!---!> FIRST -->", "<!-- -!> FIRST -->",
    "<!FIRST", "<!-FIRST", "<?FIRST", "</ FIRST", "</FIRST", "<a b='>FIRST'>", "<z b_=_\">FIRST\">", "</a b='>FIRST'>",
    "<Z b='>FIRST'>", "<a b=FIRST", "<aFIRST", "<title></titles>FIRST</title>", "<title></title FIRST",
];

#[rustfmt::skip]
const TEXT_ELEMENTS: &[&str] = &[
    "script", "style", "title", "textarea", "xmp", "iframe", "noembed", "noframes", "plaintext",
];

/// The elements that a browser's search passes without leaving the head.
const IN_HEAD: &[&str] =
    &["base", "link", "meta", "noscript", "object", "script", "style", "template", "title"];

#[rustfmt::skip]
const WHOLE_PAGES: &[(&[u8], &str)] = &[
    (b"\xEF\xBB\xBF<meta charset=gbk>", "UTF-8"), (b"\xFF\xFEa\0", "UTF-16LE"), (b"\xFE\xFF\0a", "UTF-16BE"),
    (b"<\0?\0x\0", "UTF-16LE"), (b"\0<\0?\0x", "UTF-16BE"), (b"\xEF\xBB", UNDECLARED),
    (b"<meta charset=utf-16le>", "UTF-8"), (b"<meta charset=utf-16be>", "UTF-8"),
    (b"<meta charset=x-user-defined><meta charset=gbk>", "windows-1252"), (b"<script><meta charset=gbk></script>", "GBK"),
    (b"<?xml version='1.0' encoding = 'gbk'?>", "GBK"), (b"<?xml encoding=\"gbk\"?>", "GBK"),
    (b"<?xml encoding='gbk'?><meta charset=big5>", "Big5"), (b"<?xml encoding=gbk?>", UNDECLARED),
    (b" <?xml encoding='gbk'?>", UNDECLARED), (b"<?xml encoding=' gbk'?>", UNDECLARED), (b"<?xml?> encoding='gbk'>", UNDECLARED),
];

/// Hosts in a domain that makes 0xA3 a pound sign, which the guess does not by itself.
const BRITISH_HOSTS: &[&str] = &["uk", "a.b.UK.", "pl.a.uk"];

/// Reads each page whole and a byte at a time, and returns how many there are.
pub fn check() -> Result<u64, Difference> {
    let mut pages = Vec::from_iter(WHOLE_PAGES.iter().map(|&(page, name)| (page.to_vec(), name)));
    let mut add =
        |page: String, name| pages.push((page.replace("FIRST", FIRST).into_bytes(), name));
    for (markup, name) in [(DECLARING, "KOI8-R"), (SILENT, "GBK")] {
        for (markup, space) in markup
            .iter()
            .flat_map(|it| [" ", "\t", "\n", "\x0C", "\r", "  "].map(|space| (it, space)))
        {
            add(markup.replace('_', space) + SECOND, name);
        }
    }
    let padding = format!("<!--{}-->", " ".repeat(OPENING));
    for element in elements::all() {
        let holds_text = TEXT_ELEMENTS.contains(&element);
        add(
            format!("<{element}>FIRST</{element}>{SECOND}"),
            if holds_text { "GBK" } else { "KOI8-R" },
        );
        let late = |is_in_head| if is_in_head { "GBK" } else { UNDECLARED };
        add(format!("<{element}></{element}>{padding}{SECOND}"), late(IN_HEAD.contains(&element)));
        add(format!("</{element}>{padding}{SECOND}"), late(IN_HEAD.contains(&element)));
        if !holds_text {
            let is_in_head = IN_HEAD.contains(&element) || matches!(element, "html" | "head");
            add(format!("<{element}>{padding}{SECOND}"), late(is_in_head));
        }
    }
    // The standard gives `plaintext` no end.
    pages.retain(|(page, _)| !page.starts_with(b"<plaintext>"));
    let unguessed = Detection { guess: false, ..Detection::default() };
    pages.iter().try_for_each(|(page, name)| is_read_as(page, unguessed, name))?;
    for host in BRITISH_HOSTS {
        let detection = Detection { domain: Domain::of(host), ..Detection::default() };
        is_read_as(b"<td>\xA312.50", detection, "windows-1252")?;
    }
    Ok((pages.len() + BRITISH_HOSTS.len()) as u64)
}

fn is_read_as(page: &[u8], detection: Detection, name: &str) -> Result<(), Difference> {
    let found = guard::catch(|| {
        let chunked = decode_in_chunks(page.chunks(1), detection).1;
        [Some(encoding::decode(page, detection).choice), chunked]
            .map(|it| it.map_or("none", |it| it.encoding.name()))
    });
    let found = found.map_err(|panic| Difference::new("panic", panic))?;
    let outcome = Difference::unless_equal(
        "encoding",
        ("expected", &[name; 2]),
        ("whole, and by bytes", &found),
    );
    outcome.map_err(|it| Difference {
        message: format!("b\"{}\" is misread", page.escape_ascii()),
        ..it
    })
}
