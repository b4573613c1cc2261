//! Pages with style sheets.

use super::Dice;

#[rustfmt::skip]
const SELECTORS: &[&str] = &[
    "p", ".a", "#b", "*", "&", " ", ">", "+", "~", ",", "td", "[hidden]", "[class~=a i]", ":root", ":not(.a)",
    ":is(p,&)", ":where(b)", ":has(>b)", ":has(~p .a)", ":nth-child(2n+1 of .a)", ":nth-last-of-type(-n+2)",
    ":hover", "::before", ":empty", ":scope", "svg|a", ":not(", ")",
];

#[rustfmt::skip]
const PROPERTIES: &[&str] = &[
    "color", "display", "--x", "--y", "font-size", "font-weight", "visibility", "white-space",
    "background-color", "font-style", "text-align", "font", "background", "all", "float", "position",
];

#[rustfmt::skip]
const VALUES: &[&str] = &[
    "red", "none", "var(--x)", "var(--y,var(--x))", "inherit", "2em", "bolder", "initial", "unset", "revert",
    "revert-layer", "var(--x)var(--x)", "block", "contents", "inline flex", "hidden", "pre-wrap", "#1234",
    "rgb(1 2 3 / 50%)", "hsl(1e30,0%,0%)", "oklch(.5 .1 none)", "currentcolor", "calc(1em*1e38 - 2px/0)",
    "clamp(1px,2vw,3rem)", "150%", "larger", "-0", "900", "oblique 20deg", "center", "absolute", "1px/2 x",
    "!important", "url(", "'", "\\", "(", "{}", "/*",
];

#[rustfmt::skip]
const AT_RULES: &[&str] = &[
    "@media screen", "@layer a", "@media (min-width:40em)", "@layer", "@layer a.b", "@layer b,a;*",
    "@media not (1px<width<=2e9px) or (x)", "@supports (color:red) and (not (x:y))", "@supports selector(&)",
    "@import 'x';*", "@namespace svg 'http://www.w3.org/2000/svg';*", "@font-face", "@x",
];

#[rustfmt::skip]
const MARKUP: &[&str] = &[
    "<p class=a>", "<b id=b>", "x", "</p>", "<div hidden>", "<table bgcolor=chucknorris><td nowrap align=center>",
    "<font size=+9 color=#1>", "<h1>", "<svg><a>", "<details><summary>", "<template>", "<pre>", "</b>", "<li>",
];

pub fn page(dice: &mut Dice<'_>) -> String {
    let mut page = String::from(dice.pick(&["<!doctype html>", ""]));
    if page.is_empty() {
        selector(dice, &mut page);
        page.push('\n');
    }
    for _ in 0..1 + dice.below(12) {
        match dice.below(5) {
            0 | 1 => page.push_str(dice.pick(MARKUP)),
            2 => {
                page.push_str("<span style=\"");
                declarations(dice, &mut page);
                page.push_str("\">");
            }
            _ => {
                page.push_str(dice.pick(&["<style>", "<style media='print,(width>1px)'>"]));
                sheet(dice, &mut page);
                page.push_str("</style>");
            }
        }
    }
    page
}

/// Rules open and close at random, so they nest, and need not balance.
fn sheet(dice: &mut Dice<'_>, out: &mut String) {
    for _ in 0..1 + dice.below(6) {
        match dice.one_in(4) {
            true => out.push_str(dice.word(AT_RULES)),
            false => selector(dice, out),
        }
        out.push('{');
        declarations(dice, out);
        out.push_str(dice.pick(&["}", "}", "", "}}"]));
    }
}

fn selector(dice: &mut Dice<'_>, out: &mut String) {
    for _ in 0..1 + dice.below(4) {
        out.push_str(dice.word(SELECTORS));
    }
}

fn declarations(dice: &mut Dice<'_>, out: &mut String) {
    for _ in 0..dice.below(4) {
        out.extend([dice.word(PROPERTIES), ":"]);
        for _ in 0..dice.pick(&[1, 1, 1, 2, 3]) {
            out.extend([dice.word(VALUES), " "]);
        }
        out.push(';');
    }
}
