//! What XHTML adds has the tree that html5ever gives to the same thing written as HTML.

use nomhtml::dom::{Document, Options, Syntax};

use crate::difference::Difference;
use crate::reference::Html5ever;
use crate::{Case, elements, guard};

/// XHTML, and the HTML that means the same.
#[rustfmt::skip]
const TRANSLATIONS: &[(&str, &str)] = &[
    ("<!DOCTYPE html [<!ENTITY a 'b'> ]>\n<!--c--><p>", "<!DOCTYPE html><!--c--><p>"),
    ("<!DOCTYPE html>]x", "<!DOCTYPE html>]x"),
    ("<!DOCTYPE x><p><table>", "<!DOCTYPE x><p></p><table>"),
    ("<p><table>", "<p></p><table>"),
    ("<p><![CDATA[a<b>]]>c", "<p>a&lt;b>c"),
    ("<style><![CDATA[a]]>b<![CDATA[c]]></style>", "<style>abc</style>"),
    ("<title><![CDATA[a]]></title>", "<title>a</title>"),
];

/// Returns how many documents were compared.
pub fn check() -> Result<u64, Difference> {
    // HTML cannot end `plaintext`, and reads `</br>` as a start tag.
    let names = elements::all().filter(|name| !matches!(*name, "plaintext" | "br"));
    let closed =
        names.map(|name| (format!("<p><{name}/>x<i>"), format!("<p><{name}></{name}>x<i>")));
    let closed = closed.map(|(xhtml, html)| [xhtml, html].map(|it| format!("<!DOCTYPE html>{it}")));
    let listed = TRANSLATIONS.iter().map(|&(xhtml, html)| [xhtml.into(), html.into()]);
    listed.chain(closed).try_fold(0, |count, [xhtml, html]| {
        let options = Options { syntax: Syntax::Xhtml, ..Options::default() };
        let parse = || Document::parse_with(&xhtml, &options).expect("it is within the limits");
        let ours =
            guard::catch(|| parse().root().dump()).map_err(|it| Difference::new("panic", it))?;
        let theirs = Html5ever::default().tree(&Case::new(html));
        Difference::of_trees(
            "xhtml",
            &Case::new(&xhtml),
            ("nomhtml", &ours),
            ("html5ever", &theirs),
        )
        .map_err(|it| Difference {
            property: "xhtml",
            message: format!("{xhtml:?} is misread"),
            ..it
        })?;
        Ok(count + 1)
    })
}
