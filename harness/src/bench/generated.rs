//! Page sets that each lean on one kind of content. They are the same on every run.

use encoding_rs::{Encoding, GBK, UTF_8, WINDOWS_1251};
use fastrand::Rng;

use super::{Page, PageSet};

/// How to make one set.
pub struct Recipe {
    /// The set's name.
    pub name: &'static str,
    /// Makes one stretch of a page's body.
    block: fn(&mut Rng) -> String,
    encoding: &'static Encoding,
    pages: usize,
    /// A page grows until it has this many bytes.
    page_bytes: usize,
}

/// Every generated set.
pub fn recipes() -> Vec<Recipe> {
    let recipe =
        |name, block| Recipe { name, block, encoding: UTF_8, pages: 16, page_bytes: 128 << 10 };
    let encoded = |name, block, encoding| Recipe { encoding, ..recipe(name, block) };
    let sized =
        |name, block, pages, page_bytes| Recipe { pages, page_bytes, ..recipe(name, block) };
    vec![
        recipe("references", references),
        recipe("attributes", attributes),
        recipe("comments", comments),
        recipe("scripts", scripts),
        recipe("legacy", legacy),
        recipe("chinese", chinese),
        encoded("chinese-gbk", chinese, GBK),
        recipe("russian", russian),
        encoded("russian-1251", russian, WINDOWS_1251),
        recipe("minified", minified),
        recipe("indented", indented),
        sized("tiny", snippet, 4000, 180),
        sized("classes", classes, 1, 50_000 * classes(&mut Rng::new()).len()),
        sized("huge", mixed, 1, 100_000_000),
    ]
}

impl Recipe {
    /// Makes the set.
    pub fn make(&self) -> PageSet {
        let mut rng = Rng::with_seed(1);
        let pages = (1..=self.pages).map(|number| {
            let charset = self.encoding.name();
            let mut html =
                format!("<!DOCTYPE html><meta charset={charset}><title>{number}</title>");
            while html.len() < self.page_bytes {
                html += &(self.block)(&mut rng);
            }
            let bytes = self.encoding.encode(&html).0.into_owned();
            Page::new(format!("{} page {number}", self.name), bytes)
        });
        PageSet { name: self.name.to_owned(), pages: pages.collect() }
    }
}

const ENGLISH: &str = "the of and to in a is that for river station morning committee harbour \
    report northern timetable between weather would announced library seventeen market on";
const RUSSIAN: &str = "и в не на что река станция утро комиссия гавань отчёт северный \
    расписание между погода объявили библиотека семнадцать рынок по";
const CHINESE: &str =
    "的 了 在 是 和 河流 车站 早晨 委员会 港口 报告 北方 时刻表 之间 天气 宣布 图书馆 市场 ， 。";
const REFERENCES: &str = "&amp; &lt; &gt; &quot; &nbsp; &eacute; &uuml; &mdash; &rsquo; &hellip; \
    &copy &rarr; &alpha; &sum; &NotEqualTilde; &#39; &#160; &#8217; &#x2F; &#x1F600; &";

/// One of the space-separated choices.
fn pick<'a>(rng: &mut Rng, choices: &'a str) -> &'a str {
    let index = rng.usize(..=choices.matches(' ').count());
    choices.split(' ').nth(index).unwrap_or_default()
}

/// From one to `most` pieces, with `separator` between them.
fn some(
    rng: &mut Rng,
    most: usize,
    separator: &str,
    mut piece: impl FnMut(&mut Rng) -> String,
) -> String {
    let pieces: Vec<_> = (0..rng.usize(1..=most)).map(|_| piece(rng)).collect();
    pieces.join(separator)
}

fn word(rng: &mut Rng) -> String {
    pick(rng, ENGLISH).to_owned()
}

fn words(rng: &mut Rng, most: usize) -> String {
    some(rng, most, " ", word)
}

fn path(rng: &mut Rng) -> String {
    format!("/{}-{}", some(rng, 3, "/", word), rng.u16(..))
}

fn references(rng: &mut Rng) -> String {
    let text = some(rng, 30, " ", |rng| word(rng) + pick(rng, REFERENCES));
    let (path, page, label) = (path(rng), rng.u8(..), word(rng));
    format!("<p>{text} <a href=\"{path}?a=1&amp;page={page}&copy=2\">&laquo;{label}</a></p>\n")
}

fn attributes(rng: &mut Rng) -> String {
    const NAMES: &str = "id class style title role lang tabindex aria-label aria-controls \
        data-id data-track-event data-component itemprop name value placeholder";
    let mut tag = format!("<{}", pick(rng, "input img meta"));
    for name in NAMES.split(' ') {
        tag += &match rng.u8(..8) {
            0 => format!(" {name}"),
            1 => format!(" {name}='{}'", word(rng)),
            2..5 => format!(" {name}=\"{}\"", words(rng, 4)),
            _ => continue,
        };
    }
    tag + ">\n"
}

fn comments(rng: &mut Rng) -> String {
    match rng.u8(..4) {
        0 => format!("<!-- {} -->\n", minified(rng)),
        1 => format!("<!--[if lt IE 9]>{}<![endif]-->\n", snippet(rng)),
        2 => format!("<!-- ------ {} ------ -->\n", words(rng, 4)),
        _ => format!("<!--{}-->{}<!---->", words(rng, 20), word(rng)),
    }
}

fn scripts(rng: &mut Rng) -> String {
    let code = some(rng, 40, "\n", |rng| {
        let (name, text) = (word(rng), words(rng, 6));
        match rng.u8(..4) {
            0 => format!("for (var i = 0; i < {name}.length && !done; i++) count--;"),
            1 => format!("{name}.innerHTML = '<p class=\"note\">{text}</p>';"),
            _ => format!("state.{name} = {{\"url\": \"{}\", \"label\": \"{text}\"}};", path(rng)),
        }
    });
    match rng.u8(..5) {
        0 => format!("<script><!--\n{code}\n//--></script>\n"),
        _ => format!("<script>{code}</script>\n"),
    }
}

fn legacy(rng: &mut Rng) -> String {
    let cells = some(rng, 6, "\r\n", |rng| {
        let (width, colour) = (rng.u8(..), rng.u32(..1 << 24));
        let (path, text) = (path(rng), some(rng, 3, "\r\n", |rng| words(rng, 8)));
        format!(
            "<TD WIDTH={width} BGCOLOR=#{colour:06X} NOWRAP><FONT FACE=Arial SIZE=2>\r\n\
             <A HREF={path}>{text}</A><BR></FONT>"
        )
    });
    format!("<TABLE BORDER=0 CELLPADDING=2>\r\n<TR VALIGN=TOP>\r\n{cells}\r\n</TABLE>\r\n")
}

fn prose(rng: &mut Rng, vocabulary: &str, space: &str) -> String {
    let mut phrase = |most| some(rng, most, space, |rng| pick(rng, vocabulary).to_owned());
    let (text, title, label) = (phrase(80), phrase(4), phrase(4));
    format!("<p>{text}<a href=\"{}\" title=\"{title}\">{label}</a></p>\n", path(rng))
}

fn chinese(rng: &mut Rng) -> String {
    prose(rng, CHINESE, "")
}

fn russian(rng: &mut Rng) -> String {
    prose(rng, RUSSIAN, " ")
}

fn minified(rng: &mut Rng) -> String {
    let items =
        some(rng, 6, "", |rng| format!("<li><a href={}><b>{}</b></a>", path(rng), word(rng)));
    format!("<div class={}><ul>{items}</ul></div>", word(rng))
}

fn indented(rng: &mut Rng) -> String {
    let depth = rng.usize(4..30);
    let line = |level: usize, content: &str| format!("{}{content}\n", "    ".repeat(level));
    let mut html = String::new();
    for level in 0..depth {
        html += &line(level, &format!("<div class=\"{}\">", word(rng)));
    }
    html += &line(depth, &words(rng, 10));
    html.extend((0..depth).rev().map(|level| line(level, "</div>")));
    html
}

/// Two elements, in a fixed number of bytes.
fn classes(rng: &mut Rng) -> String {
    let (outer, inner) = (rng.u8(..50), rng.u8(..50));
    format!("<div class=c{outer:02}><p class=c{inner:02}>x</div>")
}

fn snippet(rng: &mut Rng) -> String {
    match rng.bool() {
        true => format!("<a href=\"{}\">{}</a>", path(rng), word(rng)),
        false => format!("<p>{}</p>", words(rng, 8)),
    }
}

fn mixed(rng: &mut Rng) -> String {
    let blocks = [attributes, comments, minified, references, russian, snippet];
    match rng.u8(..40) {
        0 => scripts(rng),
        1 => indented(rng),
        _ => blocks[rng.usize(..blocks.len())](rng),
    }
}
