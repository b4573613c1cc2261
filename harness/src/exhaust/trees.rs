//! Every element in every insertion mode, and every entry of tree construction's tables.
//!
//! The names come from html5ever's list of all that it knows, from the harness's own list of the
//! standard's elements, and from parse5's lists of doctypes and of SVG and MathML names. None is the library's.

use html5ever::{LocalNameStaticSet, ns};
use nomhtml::construct::{AttributeNamespace, Namespace, Tag};
use string_cache::StaticAtomSet;

use crate::{Case, Modes, elements};

/// A way into each insertion mode, and further ones where the open elements bear on what it does.
#[rustfmt::skip]
pub const MODES: &[(&str, &[&str])] = &[
    ("initial", &[""]),
    ("before html", &["<!doctype html>"]),
    ("before head", &["<html>"]),
    ("in head", &["<head>"]),
    ("in head noscript", &["<noscript>"]),
    ("after head", &["</head>"]),
    ("in body", &["<p><b>", "<select><optgroup><option>", "<form><ruby><rtc><rb>", "<ruby><rtc>"]),
    ("text", &["<title>"]),
    ("in table", &["<table>", "<p><b></p><table><i>"]),
    ("in table text", &["<table> "]),
    ("in caption", &["<table><caption><b>"]),
    ("in column group", &["<table><colgroup>", "<template><col>"]),
    ("in table body", &["<table><tbody>", "<table><thead><i>", "<table><tfoot>", "<template><tr></tr>"]),
    ("in row", &["<table><tr>", "<table><thead><tr><i>", "<table><tfoot><tr>", "<template><td></td>"]),
    ("in cell", &["<table><td><b>", "<table><thead><th>", "<table><tfoot><td>", "<template><td>"]),
    ("in template", &["<template>"]),
    ("after body", &["<b></body>"]),
    ("in frameset", &["<frameset>", "<frameset><frameset>"]),
    ("after frameset", &["<frameset></frameset>"]),
    ("after after body", &["<b></html>"]),
    ("after after frameset", &["<frameset></frameset></html>"]),
    ("foreign content", &[
        "<svg><g>", "<svg><desc>", "<svg><title>", "<svg><foreignObject>", "<math>", "<math><mi>",
        "<math><annotation-xml>", "<math><annotation-xml encoding=text/html>",
    ]),
];

/// What shows the mode and the current node after a tag.
const ENDINGS: &[&str] =
    &["<!--c--> x<td>y", " <frameset><frame><![CDATA[<i>]]>", "<col><link></table>z"];

/// Each tells the elements of one of the standard's sets from the others. `N` is the name.
#[rustfmt::skip]
const QUESTIONS: &[&str] = &[
    "<p><N>x<i>y</N>z", "<span><N></span>x", "<p><N></p>x", "<div><N></div>x", "<li><N><li>x", "<dd><N><dt>x",
    "<li><N></li>x", "<b><N></b>x", "<N><p></N>x", "<N><span></N>x", "<p><N></p><p>x", "<p><b></p><N>x", "<ruby><N><rt>x",
    "<ruby><N><rb>x", "<h1><N>x", "<N></h1>x", "<N><h1>x", "<N>\nx", "<span><N><frameset>", "<span><N></N><frameset>",
    "<N/>x", "<form><N></form>x", "<button><N><button>x", "<select><N><hr>x", "<a><N><a>x", "<p><b></p><N></N>x",
    "<N><b></N>x", "<N><table></table><td>x", "<N><N>x</N>y", "<N><N><N><N><p></N></N></N></N>x", "<N>&lt;</N>x",
    "<table><td><N></td>x", "<table><N><tr>x", "<N></body><!--c--></N><!--d-->", "<option><N><option>x",
    "<svg><N/><N>x</N>y", "<math><N/><N>x</N>y", "<p><svg><N><p>x", "<p><math><N><p>x", "<span><svg><N></span>x",
    "<span><math><N></span>x", "<div><svg><N></div>x", "<div><math><N></div>x", "<math><N><mglyph><malignmark><svg>",
];

/// The same for any name that html5ever knows, which may be an attribute's.
const SPELLINGS: &[&str] = &["<p N=1><svg N=1><N></svg><math N=1><N></math><svg><font N=1>x"];

/// The values of attributes that tree construction looks at.
#[rustfmt::skip]
const VALUES: &[&str] = &[
    "<table><input type=hidden>", "<table><input type=HIDDEN>", "<table><input type=hiddem>", "<span><input type=hidden><frameset>",
    "<math><annotation-xml encoding=TEXT/html><a>", "<math><annotation-xml encoding=application/XHTML+xml><a>",
    "<math><annotation-xml encoding=text/xml><a>",
];

/// Attributes that differ only in where a name or a value ends. `N` is any letter.
const NEAR_TWINS: &[[&str; 2]] =
    &[["a=Nb", "aN=b"], ["0=b dNf=e", "0=bNd f=e"], ["0=bN f=e", "0=b Nf=e"]];

/// html5ever's list leaves out names of up to seven bytes.
const SHORT_SVG_NAMES: &[&str] =
    &["circle", "defs", "line", "polygon", "rect", "stop", "symbol", "text", "use"];

/// Tokens that are not tags.
const OTHERS: &[&str] =
    &["", "x", " ", "\t", "\n", "\x0C", "&#13;", "\0", " x", "<!---->", "<?t d>", "<!doctype d>"];

fn tags<'a>(names: impl Iterator<Item = &'a str>) -> impl Iterator<Item = String> {
    names.flat_map(|it| [format!("<{it}>"), format!("</{it}>")])
}

/// Every start tag, every end tag, and each other kind of token.
pub(super) fn tokens() -> impl Iterator<Item = String> {
    tags(elements::all()).chain(OTHERS.iter().map(|&it| it.into()))
}

/// Every start tag, end tag and other token in every insertion mode. From a `depth` of 2 on, also
/// every two tags, with one element to stand for each family.
pub fn in_modes(depth: u32) -> impl Iterator<Item = Vec<Case>> + Send {
    let tokens = Vec::from_iter(tokens());
    let few =
        Vec::from_iter(tags(elements::FAMILIES.iter().filter(|_| depth >= 2).map(|it| it[0])));
    let pairs = few
        .iter()
        .flat_map(|one| few.iter().map(move |other| format!("{one}{other}{}", ENDINGS[0])));
    let singles =
        ENDINGS.iter().flat_map(|end| tokens.iter().map(move |token| format!("{token}{end}")));
    Vec::from_iter(singles.chain(pairs)).into_iter().flat_map(|rest| {
        let ways = MODES.iter().flat_map(|(_, ways)| *ways);
        ways.map(move |way| document(format!("{way}{rest}"), false))
    })
}

/// Every element asked about every set that it may be in, and as the context of a fragment.
pub fn categories() -> impl Iterator<Item = Vec<Case>> + Send {
    elements::all().flat_map(|name| {
        let scripting =
            [false, true].into_iter().filter(move |&is_on| !is_on || name == "noscript");
        let questions = scripting.clone().flat_map(move |scripting| {
            QUESTIONS.iter().map(move |it| document(it.replace('N', name), scripting))
        });
        let contexts = ["", "svg ", "math "].into_iter().flat_map(move |namespace| {
            let context = format!("{namespace}{}", name.replace("foreignobject", "foreignObject"));
            let inputs = [
                "&lt;<b>x</b><td>y<tr><col>",
                "<form><frame><![CDATA[x]]><mglyph></N>y<!--<script>",
            ];
            let inputs = scripting.clone().flat_map(move |scripting| {
                inputs.map(|it| document(it.replace("/N", &format!("/{name}")), scripting))
            });
            inputs.map(move |mut cases| {
                cases[0].options.fragment = Some(context.clone());
                cases
            })
        });
        questions.chain(contexts)
    })
}

/// Every name that SVG or MathML spells in mixed case or puts in a namespace, among all other
/// names; and every doctype that bears on the quirks mode, with near misses.
pub fn tables() -> impl Iterator<Item = Vec<Case>> + Send {
    let known = LocalNameStaticSet::get()
        .atoms
        .iter()
        .copied()
        .filter(|it| it.starts_with(char::is_alphabetic));
    // html5ever's list leaves out names of up to seven bytes.
    let all = include_str!("foreign.txt").lines().chain(elements::all()).chain(known);
    let mut names = Vec::from_iter(all.map(str::to_ascii_lowercase));
    let locals = [
        "actuate", "arcrole", "href", "role", "show", "title", "type", "base", "lang", "space",
        "xlink",
    ];
    names.extend(
        ["xlink", "xml", "xmlns"]
            .iter()
            .flat_map(|prefix| locals.map(|it| format!("{prefix}:{it}"))),
    );
    let spellings =
        names.into_iter().flat_map(|name| SPELLINGS.iter().map(move |it| it.replace('N', &name)));
    let ids = include_str!("doctypes.txt").lines();
    let ids = ids.flat_map(|id| {
        [id.into(), id.to_ascii_uppercase(), format!("{id}EN"), id[..id.len() - 1].into()]
    });
    let doctypes = ids.flat_map(|id: String| {
        [
            r#"html public "ID""#,
            r#"html public "ID" """#,
            r#"html public "ID" "s""#,
            r#"html system "ID""#,
        ]
        .map(|it| format!("<!doctype {}><p><table>", it.replace("ID", &id)))
    });
    let others = VALUES.iter().map(|&it| it.into());
    // A fourth formatting element that equals the other three would take the first one's place.
    let fourths = NEAR_TWINS.iter().flat_map(|[one, other]| {
        let input = format!("<p><b {one}><b {one}><b {one}><b {other}></p>x");
        ('a'..='z').map(move |letter| input.replace('N', &letter.to_string()))
    });
    doctypes.chain(others).chain(fourths).chain(spellings).map(|input| document(input, false))
}

/// The names that the library has a [`Tag`] for, and that neither list has. A misspelt one of an
/// ordinary element changes no tree, but hides the element from whoever asks for it by its tag.
pub fn unheard_of_tags() -> Vec<&'static str> {
    let atoms = LocalNameStaticSet::get().atoms;
    let is_known = |name: &&str| elements::representative(name).is_some() || atoms.contains(name);
    let names = Tag::ALL.iter().filter(|&&tag| tag != Tag::Other).map(|tag| tag.as_str());
    names.filter(|name| !is_known(name) && !SHORT_SVG_NAMES.contains(name)).collect()
}

/// The addresses of namespaces that are not html5ever's. A tree's dump shows only their prefixes.
pub fn misspelt_namespaces() -> Vec<&'static str> {
    let pairs = [
        (Namespace::Html.url(), ns!(html)),
        (Namespace::Svg.url(), ns!(svg)),
        (Namespace::MathMl.url(), ns!(mathml)),
        (AttributeNamespace::XLink.url(), ns!(xlink)),
        (AttributeNamespace::Xml.url(), ns!(xml)),
        (AttributeNamespace::Xmlns.url(), ns!(xmlns)),
    ];
    pairs.into_iter().filter(|(ours, theirs)| *ours != &**theirs).map(|(ours, _)| ours).collect()
}

fn document(input: String, scripting: bool) -> Vec<Case> {
    let mut case = Case::new(input);
    (case.options.modes, case.options.tree, case.options.scripting) =
        (Modes::Browser, true, scripting);
    vec![case]
}
