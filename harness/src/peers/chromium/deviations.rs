//! Where Chromium departs from the standard, and how a case is led round each place.
//!
//! A difference is put down to a deviation only if html5ever gives our tree for the case as it is,
//! the case has what the deviation needs, and the difference goes when that is taken away.

use nomhtml::construct::Namespace;
use nomhtml::dom::{Edge, Tag};

use crate::compare::between;
use crate::ours::{self, Nomhtml};
use crate::peers::faults::Sidestep;
use crate::reference::Html5ever;
use crate::{Case, Implementation, dump};

/// Chromium stops nesting when 512 elements are open. What is moved out of a table is not inside
/// the table's open elements, so the tree can be much shallower than that.
const DEEPEST: usize = 256;

/// Gives the case without the deviation's trigger, if it has that.
type Avoid = fn(&Suspect<'_>) -> Option<Case>;

const DEVIATIONS: &[(&str, Avoid)] = &[
    ("chromium-nul-after-less-than", |it| it.replace(&[("<\0", "<\x01")])),
    ("chromium-nul-skipped", |it| it.replace(&[("\0", "\x01")])),
    ("chromium-input-in-select-fragment", |it| {
        it.given(it.context == "select")?.replace(&[("<input", "<embed")])
    }),
    ("chromium-references-on-fast-path", |it| {
        let is_space = it.context.is_empty() && it.input.trim_ascii_start().starts_with('&');
        it.given((is_space || it.has(&["&#x;"])) && !it.input.starts_with("<!---->"))?;
        // A comment keeps Chromium off its fast path for simple markup.
        Some(it.case.splice(0..0, "<!---->"))
    }),
    ("chromium-frameset-after-replacement-character", |it| {
        it.given(it.tree.contains('\u{fffd}'))?.replace(&[("<frameset", "<xrameset")])
    }),
    ("chromium-mixed-case-end-tag", |it| {
        let ends = it.given(it.has(&["<svg"]) || it.context.starts_with("svg "))?.input.split("</");
        let names = ends.skip(1).filter_map(|end| end.split(|it: char| !it.is_alphabetic()).next());
        let mut mixed = names.filter(|&name| Namespace::Svg.adjust_element_name(name) != name);
        // In SVG alone, the end tag is spelt as its element is.
        let is_astray = |name: &&str| {
            let in_svg = format!("<svg {}>", Namespace::Svg.adjust_element_name(name));
            !it.tree.contains(&in_svg)
                || it.tree.contains(&format!("<{name}>"))
                || it.tree.contains("<math ")
        };
        it.replace(&[(&format!("</{}", mixed.find(is_astray)?), "</x")])
    }),
    ("chromium-head-element-in-template", |it| {
        it.given(it.is_in_template())?.replace(&[
            ("<basefont", "<link"),
            ("<base", "<link"),
            ("<bgsound", "<link"),
            ("title", "style"),
            ("noframes", "style"),
        ])
    }),
    ("chromium-table-text-in-colgroup-fragment", |it| {
        let end = it.input.len();
        let is_in_columns =
            it.context == "colgroup" || it.context == "template" && it.has(&["<col"]);
        it.given(is_in_columns && it.has(&["<template"]) && !it.input.ends_with("<!---->"))?;
        Some(it.case.splice(end..end, "<!---->"))
    }),
    ("chromium-table-text-before-patch", |it| {
        let has_patch =
            it.has(&["<?start", "<template for"]) || it.has(&["<template for", "<table"]);
        let other = it.given(has_patch && !it.has(&["<!--flush-->"]))?.replace(&[
            ("<template for", "<!--flush--><template for"),
            ("</template", "<!--flush--></template"),
        ])?;
        let end = other.input.len();
        Some(other.splice(end..end, "<!--flush-->"))
    }),
    ("chromium-foster-parenting-in-patch", |it| {
        let parts = ["<tr", "<td", "<th", "<tbody", "<tfoot"];
        it.given(parts.iter().any(|part| it.has(&["<template for", part])))?
            .replace(&[("<template for", "<template fox")])
    }),
    ("chromium-line-feed-after-return", |it| {
        it.given(it.has(&["<", "\r", "\n"]))?.replace(&[("\r\n", "\n"), ("\r", "\n")])
    }),
    ("chromium-head-in-noscript", |it| {
        it.given(it.has(&["<noscript", "<head"]))?.replace(&[("<head", "<xead")])
    }),
    ("chromium-space-after-body", |it| {
        it.given(it.has_formatting_element())?
            .replace(&[("</body", "</xody"), ("</html", "</xtml")])
    }),
    ("chromium-form-end-tag-in-template", |it| {
        it.given(it.is_in_template() && it.has(&["<form", "</form"]))?
            .replace(&[("</form", "</xorm")])
    }),
    ("chromium-forms-in-template-fragment", |it| {
        it.given(it.context == "template" && it.has(&["<form"]))?.replace(&[("<form", "<xorm")])
    }),
    ("chromium-form-end-tag-closes-outer-form", |it| {
        it.given(it.has(&["<form", "</form", "<form", "</form"]))?.replace(&[("</form", "</xorm")])
    }),
    ("chromium-end-tag-at-root-of-foreign-fragment", |it| {
        it.given(it.context.contains(' ') && (it.has_formatting_element() || it.has(&["</form"])))?;
        let mut other = it.case.clone();
        other.options.fragment = Some("div".into());
        Some(other)
    }),
];

/// See [`Implementation::sidestep`].
pub fn sidestep(chromium: &dyn Implementation, case: &Case) -> Sidestep {
    let html5ever = Html5ever::default();
    let disagreement = between(&Nomhtml, &html5ever, case).ok()?;
    if disagreement.is_some_and(|it| html5ever.lacks(case, it.property).is_none()) {
        return None;
    }
    let suspect = Suspect {
        case,
        input: case.input.to_ascii_lowercase(),
        context: case.options.fragment.as_deref().unwrap_or_default(),
        tree: ours::tree(case).ok()?,
    };
    let ways = DEVIATIONS.iter().filter_map(|&(name, avoid)| Some((name, avoid(&suspect)?)));
    let (names, mut others): (Vec<_>, Vec<_>) = ways.unzip();
    if others.len() > 1 {
        chromium.prepare(&others);
    }
    // A case that meets several deviations is led round them one after another.
    let passes = |other: &Case| between(&Nomhtml, chromium, other) == Ok(None);
    let index = others.iter().position(passes).unwrap_or(0);
    Some((*names.get(index)?, others.swap_remove(index)))
}

/// See [`Implementation::lacks`].
pub fn lack(case: &Case) -> Option<&'static str> {
    if would_hang(case) {
        return Some("chromium-nested-selected-option");
    }
    let tree = ours::tree(case).ok()?;
    dump::lines(&tree).any(|(depth, _)| depth >= DEEPEST).then_some("chromium-depth-limit")
}

/// Chromium copies the shown option into `selectedcontent`. If that holds a selected option of its
/// own, the copy is selected in turn, without end.
pub fn would_hang(case: &Case) -> bool {
    if !case.input.to_ascii_lowercase().contains("<selectedcontent") {
        return false;
    }
    let Ok(document) = ours::document(case) else { return true };
    let mut open_options = 0;
    document.root().traverse().with_template_contents().any(|edge| {
        let (Edge::Open(node) | Edge::Close(node)) = edge;
        let Some(option) = node.as_element().filter(|it| it.is(Tag::Option)) else { return false };
        open_options += if matches!(edge, Edge::Open(_)) { 1 } else { -1 };
        open_options > 1 && option.has_attribute("selected")
    })
}

struct Suspect<'a> {
    case: &'a Case,
    /// In lower case.
    input: String,
    /// Empty for a document.
    context: &'a str,
    /// Ours.
    tree: String,
}

impl Suspect<'_> {
    fn given(&self, condition: bool) -> Option<&Self> {
        condition.then_some(self)
    }

    /// Whether the input has these, in this order.
    fn has(&self, pieces: &[&str]) -> bool {
        pieces
            .iter()
            .try_fold(&*self.input, |rest, piece| Some(rest.split_once(piece)?.1))
            .is_some()
    }

    fn is_in_template(&self) -> bool {
        self.context == "template" || self.has(&["<template"])
    }

    fn has_formatting_element(&self) -> bool {
        let is_formatting =
            |name: &str| name == "a" || crate::elements::representative(name) == Some("b");
        dump::lines(&self.tree).any(|(_, line)| is_formatting(line.trim_matches(['<', '>'])))
    }

    /// The case with each of the first strings, in any letter case, replaced; if it has any.
    fn replace(&self, pairs: &[(&str, &str)]) -> Option<Case> {
        let mut other = self.case.whole();
        for (from, to) in pairs {
            for (at, _) in other.input.to_ascii_lowercase().rmatch_indices(from) {
                other.input.replace_range(at..at + from.len(), to);
            }
        }
        (other.input != self.case.input).then_some(other)
    }
}
