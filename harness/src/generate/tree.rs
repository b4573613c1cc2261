//! Misnested, table, template and foreign markup, for tree construction.

use super::Dice;
use super::words::RAW_ELEMENTS;

/// Tags that the standard treats alike or that act on one another, with any attributes that matter.
#[rustfmt::skip]
const FAMILIES: [&[&str]; 12] = [
    &["b", "a", "i", "nobr", "font", "b id=1", "b ID='&#49;'", "b id=2", "em", "font color=red", "font size=1",
      "font face=x", "big", "code", "s", "small", "strike", "strong", "tt", "u"],
    &["p", "div", "span", "button", "h1", "h2", "pre", "form", "address", "listing", "center", "object",
      "marquee", "applet", "x", "article", "aside", "blockquote", "details", "dialog", "dir", "fieldset",
      "figcaption", "figure", "footer", "header", "hgroup", "main", "menu", "nav", "search", "section",
      "summary", "h6", "isindex", "sub", "var", "label"],
    &["table", "td", "tr", "tbody", "caption", "colgroup", "col", "thead", "th", "tfoot", "form",
      "input type=hidden", "input type=HIDDEN"],
    &["template", "template", "table", "tr", "col", "td", "form", "thead", "frameset"],
    &["svg", "desc", "foreignObject", "g", "title", "svg/", "script", "style", "a xlink:href=x", "path/",
      "clipPath viewbox=1 xml:lang=x xmlns:xlink=y xmlns=z", "feDropShadow", "image", "td", "template"],
    &["math", "mi", "annotation-xml encoding=text/html", "annotation-xml", "mglyph", "mtext", "malignmark",
      "mo", "mn", "ms", "annotation-xml encoding=APPLICATION/xhtml+xml", "math definitionurl=x", "svg"],
    &["select", "option", "optgroup", "hr", "input", "button", "option selected", "datalist", "keygen",
      "textarea", "selectedcontent", "select multiple", "option disabled", "select size=2"],
    &["template for=a", "?marker name='a'", "?start name='a'", "?end", "div", "template for=b", "?start name=\"b\"",
      "template for", "?marker name=b", "template", "table", "b"],
    &["li", "dd", "ul", "dt", "ol", "dl", "ruby", "rt", "rb", "rtc", "rp"],
    &["body", "html", "head", "frameset", "frame", "noscript", "body a=1", "html a=1 b=2", "meta", "link",
      "base", "basefont", "bgsound", "noframes", "meta charset=utf-8"],
    &["br", "img", "image", "hr", "input", "area", "embed", "wbr", "param", "source", "track", "keygen"],
    RAW_ELEMENTS,
];

#[rustfmt::skip]
const BETWEEN: &[&str] = &[
    "x", " ", "\n", "<!--c-->", "<![CDATA[<b>]]>", "\0", " x ", "\r\n\n", "&#10;", "&#32;y", "<?go d?>",
    "<!doctype html>", "<style><i></style>", "</>", "<![CDATA[\0 ]]>", "\x0C\t", "&#13;", "<![CDATA[]]>",
];

/// What takes too many right tags in a row to come about by chance, and the family that follows it.
const OPENINGS: &[(&str, usize)] = &[
    ("<select><button><selectedcontent></button>", SELECTS),
    ("<select><option>a</option><selectedcontent>", SELECTS),
    ("<div><?marker name='a'></div>", PATCHES),
    ("<?start name='a'>b<?end>", PATCHES),
];
const SELECTS: usize = 6;
const PATCHES: usize = 7;

/// Quirks mode shows in the tree as a table inside a paragraph.
#[rustfmt::skip]
const DOCTYPES: &[&str] = &[
    "html", "html", "html SYSTEM 'about:legacy-compat'", "", "svg", "html x", "html PUBLIC 'HTML'",
    "html PUBLIC '-//W3C//DTD HTML 4.01 Transitional//EN'",
    "html PUBLIC '-//W3C//DTD HTML 4.01 Transitional//EN' ''",
    "html PUBLIC '-//W3C//DTD HTML 4.01 Frameset//EN' 'x'",
    "html PUBLIC '-//W3C//DTD XHTML 1.0 Transitional//EN'",
    "html PUBLIC '-//w3c//dtd html 3.2 final//en'",
    "html PUBLIC '+//Silmaril//dtd html Pro v0r11 19970101//'",
    "html SYSTEM 'http://www.ibm.com/data/dtd/v11/ibmxhtml1-transitional.dtd'",
];

pub fn write(dice: &mut Dice<'_>, out: &mut String) {
    if dice.one_in(6) {
        out.extend(["<!DOCTYPE ", dice.word(DOCTYPES), ">", dice.pick(&["", "<p><table>"])]);
    }
    let mut weights = dice.weights::<{ FAMILIES.len() }>();
    // Raw text swallows what follows, so it is kept rare.
    weights[FAMILIES.len() - 1] /= 4;
    if dice.one_in(16) {
        let (opening, family) = dice.pick(OPENINGS);
        out.push_str(opening);
        weights[family] += 16;
    }
    let mut opened: Vec<&str> = Vec::new();
    let most = dice.pick(&[6, 10, 10, 16, 16, 40]);
    for _ in 0..2 + dice.below(most) {
        let family = FAMILIES[dice.weighted(&weights)];
        let tag = dice.word(family);
        match dice.below(16) {
            0..9 => {
                // Many of one kind reach the limits of the adoption agency and of Noah's Ark.
                let times = if dice.one_in(24) { dice.pick(&[3, 4, 9]) } else { 1 };
                (0..times).for_each(|_| out.extend(["<", tag, ">"]));
                opened.push(tag);
            }
            9..12 if !opened.is_empty() => close(dice.pick(&opened), out),
            9..13 => close(tag, out),
            _ => out.push_str(dice.word(BETWEEN)),
        }
    }
    // These show where the next node would go, and in which mode the tokenizer is.
    out.push_str(dice.pick(&["", "x", "<![CDATA[a]]>", "<style><b>", "<!---->", "<td>x"]));
}

fn close(tag: &str, out: &mut String) {
    if tag.starts_with('?') {
        return out.push_str("<?end>");
    }
    out.extend(["</", tag.split([' ', '/']).next().unwrap_or(tag), ">"]);
}
