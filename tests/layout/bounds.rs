//! What layout costs, by the budget's counts, and what it refuses.

use nomhtml::dom::{self, Document};
use nomhtml::layout::Layout;
use nomhtml::style::Options;
use nomhtml::{Budget, Limit, LimitError, Limits};

use crate::{FONTS, chromium, lay_out};

fn compute(html: &str) -> Result<Layout, LimitError> {
    Layout::compute(&Document::parse(html).unwrap(), &Options::default(), &FONTS)
}

/// The work for `start` and then `count` times `repeated`.
fn work(start: &str, repeated: &str, count: usize) -> u64 {
    let document = Document::parse(&format!("{start}{}x", repeated.repeat(count))).unwrap();
    let budget = Budget::unlimited();
    Layout::compute_within(&document, &Options::default(), &FONTS, &budget).unwrap();
    budget.spent().work
}

/// Each opens one level, or a table's four.
const NESTS: [&str; 10] = [
    "<div>a",
    "<table><td>a b<td>",
    "<table height=100% width=100%><td height=9>a<td height=9>",
    "<div style='float: left'>a b",
    "<span style='display: inline-block'>a b",
    "<div style='display: flex'><p>a b</p>",
    "<div style='display: flex; flex-direction: column; align-items: center'><p>a b</p>",
    "<div style='display: grid'><p>a b</p>",
    "<div style='display: grid; grid-template-columns: auto auto'><p>a b</p>",
    "<div style='float: left; width: 5px; height: 1px'></div><table><td>a<td>",
];

#[test]
fn ten_times_the_rows_or_paragraphs_are_ten_times_the_work() {
    for (start, repeated) in [
        ("", "<p>Some <b>words</b> in a paragraph."),
        ("<p>", "a line<br>"),
        ("<p style='overflow-wrap: anywhere'>", "unbroken"),
        ("<table style='border-collapse: collapse'>", "<tr><td rowspan=2>a<td colspan=2>b"),
        ("<div style='display: flex; flex-wrap: wrap'>", "<p>an item"),
    ] {
        let (small, large) = (work(start, repeated, 200), work(start, repeated, 2000));
        assert!(large < 11 * small, "{repeated}: {small}, then {large}");
    }
}

#[test]
fn nesting_is_not_exponential() {
    for nest in NESTS {
        let (small, large) = (work("", nest, 20), work("", nest, 40));
        assert!(large < 9 * small, "{nest}: {small}, then {large}");
    }
}

#[test]
fn any_depth_is_laid_out_or_refused_on_a_small_stack() {
    let job = || {
        for nest in NESTS {
            let levels = if nest.contains("<table") { 4 } else { 1 };
            let deepest = compute(&nest.repeat(1020 / levels)).err().map(|error| error.limit);
            assert_ne!(deepest, Some(Limit::BoxDepth), "{nest}");
            assert_eq!(compute(&nest.repeat(1100)).unwrap_err().limit, Limit::BoxDepth, "{nest}");
        }
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(job).unwrap().join().unwrap();
}

#[test]
fn the_depth_limit_can_be_raised() {
    let limits = Limits { box_depth: 6000, ..Limits::default() };
    let options = dom::Options { limits, ..dom::Options::default() };
    let document = Document::parse_with(&"<div>".repeat(5000), &options).unwrap();
    let layout = Layout::compute(&document, &Options::default(), &FONTS).unwrap();
    assert_eq!(layout.boxes().last().unwrap().depth, 5001);
}

#[test]
fn a_small_page_that_asks_for_much_is_refused() {
    let grid = "<style>p { display: grid; grid-template-columns: repeat(9999, 1px) }</style>";
    let words = format!("<style>p::before {{ content: '{}' }}</style>", "a ".repeat(5000));
    for html in [
        format!("{grid}{}", "<p>a".repeat(2000)),
        format!("{words}{}", "<p>".repeat(2000)),
        format!("<table>{}", "<col span=1000 width=1>".repeat(20_000)),
        format!("<table rules=all>{}{}", "<td>".repeat(10_000), "<tr>".repeat(10_000)),
    ] {
        let limit = compute(&html).unwrap_err().limit;
        assert!(matches!(limit, Limit::Work | Limit::Memory), "{}", &html[..60]);
    }
}

#[test]
fn shuffled_pages_with_extreme_values_give_finite_boxes() {
    const DECLARATIONS: &str = "display:contents display:table-cell display:table-row \
        display:table-column display:table-column-group display:table-caption display:inline \
        display:flex display:grid display:inline-table display:list-item float:left \
        position:absolute width:1e30px width:1e30% height:1e9% margin:-1e9px padding:1e9% \
        font-size:0 line-height:0 letter-spacing:-99px text-indent:-1e9px word-break:break-all \
        white-space:pre overflow-wrap:anywhere table-layout:fixed border-collapse:collapse \
        aspect-ratio:1e-3 flex:1e8 grid-area:-99/99 width:calc(1px/0) content:'a'";
    let pages: Vec<_> =
        chromium::pages().iter().map(|it| std::fs::read_to_string(it).unwrap()).collect();
    let pieces: Vec<_> = pages.iter().flat_map(|page| page.split_inclusive('>')).collect();
    let declarations: Vec<_> = DECLARATIONS.split(' ').collect();
    let mut random = fastrand::Rng::with_seed(20);
    for _ in 0..std::env::var("LAYOUT_CASES").map_or(300, |count| count.parse().unwrap()) {
        let mut html = String::from("<style>");
        for _ in 0..8 {
            let selector = random
                .choice(["*", "div", "b", "span", "td", "tr", "table", "p", "img", "*::after"]);
            html += &format!("{}{{{}}}", selector.unwrap(), random.choice(&declarations).unwrap());
        }
        html += "</style>";
        for _ in 0..8 {
            html.extend(pieces[random.usize(..pieces.len())..].iter().take(8).copied());
        }
        for it in lay_out(&html).1.boxes() {
            let rect = it.rect;
            assert!(
                [rect.x, rect.y, rect.width, rect.height].iter().all(|it| it.is_finite()),
                "{html}"
            );
        }
    }
}
