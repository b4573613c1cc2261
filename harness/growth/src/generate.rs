//! Shapes with two parts that repeat. A cost that outgrows its input is nearly always the product
//! of two counts: rules and elements, attributes and copies, a span and its text.

use fastrand::Rng;

use crate::shape::Shape;

#[rustfmt::skip]
const MARKUP: &[&str] = &[
    "<div>", "<p>x", "x ", "<br>", "<b>", "<td>x", "<tr>", "<a href=y>x", "<li>x", "<table><tr><td>", "</p>", "</b>",
    "</div>", "<x§>", "</x§>", "<b a=§>", "<p class=c§>", "<p id=i§>", "<p a>", "<span>x</span>", "<ol><li>",
    "<ul><li>x", "<blockquote>x", "<h1>x", "<h2>x</h2><table><td>1</table>", "<pre>\n`x", "<code>`", "<em>*", "<sup>1",
    "<del>1", "<ruby>a<rt>b", "<img src=y alt=x>", "<img srcset='a 1x,b 2x'>", "<input value=x>", "<option>x",
    "<option selected>x", "<selectedcontent></selectedcontent>", "<select>", "<th>k§", "<td>$<td>1<td>)",
    "<td colspan=1000>x", "<td rowspan=0>x", "<td colspan=9 rowspan=9>", "<tr><th>k§<td>v", "<tbody>", "<thead><tr><th>h",
    "<col span=1000>", "<caption>x", "</table>", "<table>", "<table><td>x</table>", "<details>", "<summary>x", "<svg>",
    "<svg><text>x", "<switch><g/>", "<math><mfrac><mn>1", "<template>", "<slot>", "<slot name=s§></slot>", "<i slot=s§>x</i>",
    "<div><template shadowrootmode=open><slot></slot></template>", "<?marker name=m>", "<?start name=m§>", "<?end>",
    "<template for=m>x</template>", "<template for=m§>x</template>", "<body a§>", "<html a§>", "<base href=y/>",
    "<meta name=n§ content=x>", "<link rel='a b' href=y>", "<script type=application/ld+json>[1]</script>", "<title>x</title>",
    "<style>p{color:red}</style>", "<p style=--v§:1>", "<p style='font-size:1.1em'>", "<p hidden>", "<fieldset disabled>",
    "<form>", "<button>", "<nobr>", "<!--x-->", "\0", "&amp;", "\r\n", "\u{1}", "\"", "é", "x",
    "<div style=display:flex>", "<div style=display:grid>", "<div style=float:left>x</div>", "<div style=float:left>",
    "<span style=display:inline-block>x", "<div style=position:absolute>", "<div style=display:table-cell>",
];

/// What comes before markup.
#[rustfmt::skip]
const SETTINGS: &[&str] = &[
    "", "", "", "<table><tr>", "<table><td>", "<p><b>", "<select><option>", "<svg>", "<ol reversed>", "<details>", "<pre>",
    "<a href=y>", "<h1>", "<div><template shadowrootmode=open>", "</template>", "</option>", "<div style=display:grid>",
];

/// A tag, with a place for what repeats in it.
#[rustfmt::skip]
const TAGS: &[(&str, &str)] = &[
    ("<p><b", ">"), ("<p><a", " href=y>"), ("<p", ">"), ("<details", ">"), ("<table", "><tr>"), ("<table><tr><td", " colspan=1000 rowspan=0>"),
    ("<base", ">"), ("<body", ">"), ("<ol", ">"), ("<select", ">"), ("<p><font", ">"), ("<svg", ">"), ("<img", ">"), ("<fieldset", ">"),
    ("<div", "><template shadowrootmode=open>"), ("<input", ">"), ("<pre", ">"), ("<link", ">"), ("<meta http-equiv=refresh", ">"),
];

/// Attributes, or one attribute's value: what comes before, what repeats, and what comes after.
#[rustfmt::skip]
const IN_TAGS: &[[&str; 3]] = &[
    ["", " a§", ""], ["", " a", ""], [" class='", "c§ ", "'"], [" class='", "c ", "'"], [" a=", "x", ""], [" a='", "\"&", "'"],
    [" href=http://a/", "x", "/"], [" href=http://a/", "x/", ""], [" href=http://", "é", "/"], [" id=", "x", ""], [" lang=", "x-", ""],
    [" style='", "--v§:1;", "'"], [" style='", "color:red;", "'"], [" style='font-family:", "a§,", "b'"], [" title='", "x ", "'"],
    [" style='display:grid;grid-template-columns:", "1fr ", "'"], [" alt='", "x ", "'"], [" srcset='", "a§ 1x,", "'"],
    [" value='", "x ", "'"], [" rel='", "r§ ", "' href=y"], [" content='0;", " ", "url=y'"], [" start=", "9", ""], ["", "x", ""],
];

#[rustfmt::skip]
const SELECTORS: &[&str] = &[
    "*", "p", "div", ".c§", "#i§", "[a§]", "div *", "* + *", "p ~ *", ".c§ *", "* > *", "[a*=\"y§\" i]", "[class~=c§]", "[a$=x§]",
    ":has([a^=\"§\"])", ":has(~ .c§)", ":has(> p)", ":not(.c§)", ":is(.c§, div) p", ":nth-child(§n+1)", ":nth-last-child(2n of .c§)",
    ":nth-of-type(§)", ":only-of-type", ":lang(x§)", ":empty", ":checked", ":disabled", ":root *", "x§", ":where(:not(:has(b)))",
];

#[rustfmt::skip]
const DECLARATIONS: &[&str] = &[
    "color:red", "--v§:1", "--v:var(--v§)", "color:var(--v§,red)", "font:1px var(--v) a", "font-size:1.§em", "display:block",
    "--v§:var(--w)var(--w)", "all:inherit", "width:§px", "display:flex", "display:grid", "float:left", "color:red!important",
    "display:table", "grid-column:span 999", "width:min-content", "b{color:red}", "& &{--v§:1}",
];

/// A style sheet, around what repeats in it. `S` stands for a selector, and `D` for a declaration.
#[rustfmt::skip]
const SHEETS: &[[&str; 3]] = &[
    ["", "S{D}", ""], ["", "S{D}", ""], ["", "S,", "p{D}"], ["*{", "D;", "}"], ["S{", "D;", "}"], ["", "S ", "{D}"], ["p", ":is(S)", "{D}"],
    [":is(", "S,", "p){D}"], [":not(", "S,", "p){D}"], [":has(", "div>", "p){D}"], ["", "S{D;", ""], ["", "@layer l§{S{D}}", ""],
    ["", "@media (min-width:§px){S{D}}", ""], ["@layer ", "l§,", "z;S{D}"], ["@layer ", "l.", "z{S{D}}"],
    ["@namespace '", "u", "';S{D}"], [":root{--v:", "a,", ";--w:var(--v)}S{D}"], ["[a*='", "x", "y' i]{D}"], [".", "c", "{D}"],
    ["*{font-family:", "a§,", "b}"], ["*{display:grid;grid-template-columns:", "1fr ", "}"], ["*{width:calc(", "1em + ", "1px)}"],
];

/// What to select in pages of `shape`. It depends on the shape alone, so that a finding replays.
pub fn selector(shape: &Shape) -> String {
    const OWN: [&str; 4] = ["body", ":contains(\"xy\")", "td:contains(\"x\") + td", "a[href]"];
    let sum = shape
        .to_string()
        .bytes()
        .fold(0_usize, |sum, byte| sum.wrapping_mul(31) ^ usize::from(byte));
    let all = [SELECTORS, &OWN].concat();
    all[sum % all.len()].replace('§', "0")
}

/// The shape with this `index` in the run with this `seed`.
pub fn shape(seed: u64, index: u64) -> Shape {
    let random = &mut Rng::with_seed(Rng::with_seed(seed).u64(..) ^ index);
    let fixed = |text: &str| text.replace('§', "0");
    let mut pattern = String::from(pick(random, &["", "<!doctype html>"]));
    if random.u8(..4) == 0 {
        pattern += &fixed(&fill(random, "<style>S{D}</style>"));
    }
    // The first part is more often a tag or a sheet, which the second then pays for.
    for (markup, tags) in [(3, 6), (8, 9)] {
        let [before, part, after] = match random.u8(..10) {
            choice if choice < markup => {
                let part =
                    (0..pick(random, &[1, 1, 2, 2, 3])).map(|_| pick(random, MARKUP)).collect();
                [pick(random, SETTINGS).into(), part, String::new()]
            }
            choice if choice < tags => {
                let ((open, close), [before, part, after]) =
                    (pick(random, TAGS), pick(random, IN_TAGS));
                [format!("{open}{before}"), part.into(), format!("{after}{close}")]
            }
            _ => {
                let [before, part, after] = pick(random, SHEETS).map(|it| fill(random, it));
                [format!("<style>{before}"), part, format!("{after}</style>")]
            }
        };
        pattern += &format!("{}[[{part}]]{}", fixed(&before), fixed(&after));
    }
    pattern += pick(random, &["", "<p a>x", "<td>x", "</b>x"]);
    pattern.into()
}

/// One of `choices`, the earlier ones more often.
fn pick<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    let reach = if random.u8(..4) == 0 { choices.len().div_ceil(4) } else { choices.len() };
    choices[random.usize(..reach)]
}

fn fill(random: &mut Rng, template: &str) -> String {
    let filled = template.chars().map(|character| match character {
        'S' => pick(random, SELECTORS).into(),
        'D' => pick(random, DECLARATIONS).into(),
        other => other.to_string(),
    });
    filled.collect()
}
