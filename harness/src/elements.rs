//! The names of elements, as the harness knows them. The library shares none of this.

/// Every element of the standard, obsolete ones included, and those of SVG and MathML that its
/// parser names. A family holds names that the parser treats much alike, and the first stands for it.
#[rustfmt::skip]
pub const FAMILIES: &[&[&str]] = &[
    &["x", "abbr", "acronym", "audio", "bdi", "bdo", "blink", "canvas", "cite", "data", "datalist", "del",
      "dfn", "ins", "isindex", "kbd", "label", "legend", "map", "mark", "menuitem", "meter", "multicol",
      "nextid", "output", "picture", "progress", "q", "samp", "slot", "spacer", "time", "video", "g", "path"],
    &["span", "sub", "sup", "var"],
    &["b", "big", "code", "em", "font", "i", "s", "small", "strike", "strong", "tt", "u", "nobr"],
    &["div", "address", "article", "aside", "blockquote", "center", "details", "dialog", "dir", "dl", "fieldset",
      "figcaption", "figure", "footer", "header", "hgroup", "main", "menu", "nav", "search", "section", "summary"],
    &["ul", "ol"],
    &["h1", "h2", "h3", "h4", "h5", "h6"],
    &["pre", "listing"],
    &["dd", "dt"],
    &["rt", "rb", "rp", "rtc"],
    &["object", "applet", "marquee"],
    &["br", "area", "embed", "img", "image", "keygen", "wbr"],
    &["param", "source", "track"],
    &["link", "base", "basefont", "bgsound", "meta"],
    &["xmp", "iframe", "noembed"],
    &["style", "noframes"],
    &["option", "optgroup"],
    &["tbody", "tfoot", "thead"],
    &["td", "th"],
    &["desc", "foreignobject"],
    &["mi", "mn", "mo", "ms", "mtext"],
    &["mglyph", "malignmark"],
    &["a"], &["p"], &["li"], &["hr"], &["input"], &["button"], &["form"], &["ruby"], &["select"],
    &["selectedcontent"], &["textarea"], &["title"], &["script"], &["noscript"], &["plaintext"], &["template"],
    &["table"], &["caption"], &["colgroup"], &["col"], &["tr"], &["html"], &["head"], &["body"], &["frameset"],
    &["frame"], &["svg"], &["math"], &["annotation-xml"],
];

/// Every name in [`FAMILIES`].
pub fn all() -> impl Iterator<Item = &'static str> + Clone {
    FAMILIES.iter().copied().flatten().copied()
}

/// The name that stands for this one's family.
pub fn representative(name: &str) -> Option<&'static str> {
    let is_member = |member: &&str| member.eq_ignore_ascii_case(name);
    FAMILIES.iter().find(|family| family.iter().any(is_member)).map(|family| family[0])
}
