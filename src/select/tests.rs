//! What needs the matcher's insides: its count of steps, and its two ways of working.

use super::*;

/// The elements that match, and how many steps it took to find them.
fn run(selector: &str, document: &Document, debt: usize) -> (Vec<usize>, u64) {
    let selector = Selector::parse(selector).unwrap();
    let mut select = document.select(&selector);
    select.matcher.memo.spend(debt);
    let found = select.by_ref().map(|element| element.id().index()).collect();
    (found, select.matcher.memo.tally.steps - debt as u64)
}

const FAR_REACHING: &[&str] = &[
    "x div",
    "body div",
    "x div div div",
    "div:has(x)",
    "div:has(div x)",
    "div:has(p) div",
    ":has(> x) > *",
    ":has(~ x)",
    ":has(+ * ~ * x)",
    "x ~ *",
    "x ~ * ~ * ~ *",
    "x + * > *",
    ":not(x *)",
    ":nth-child(2n)",
    ":nth-last-child(2n of div)",
    ":nth-of-type(3n)",
    ":only-of-type",
    ":nth-child(2n of :nth-last-child(odd of x ~ *))",
    ":lang(en)",
    ".x > *",
    ":empty ~ *",
    ":contains('t t')",
    ":contains('t') p",
    ":disabled",
    ":checked",
    ":read-write",
];

#[test]
fn steps_grow_linearly_with_the_document() {
    let shapes: [fn(usize) -> String; 6] = [
        |n| "<div>".repeat(n) + "<p>",
        |n| "<div></div>".repeat(n),
        |n| "<div><i></i>".repeat(n),
        |n| format!("<select>{}", "<option>".repeat(n)),
        |n| format!("<p class='{}'>{}", "a ".repeat(16 * n), "<i></i>".repeat(n)),
        |n| format!("<i></i>{}<p>{}", "<!---->".repeat(n), "<i></i>".repeat(n)),
    ];
    for (shape, page) in shapes.iter().enumerate() {
        let documents = [2000, 20_000].map(|n| Document::parse(&page(n)).unwrap());
        for selector in FAR_REACHING {
            let [small, large] = documents.each_ref().map(|it| run(selector, it, 0).1);
            assert!(
                large <= 12 * small,
                "{selector} on shape {shape}: {small} steps, then {large}"
            );
        }
    }
}

#[test]
fn remembering_never_changes_an_answer() {
    let pieces =
        ["<div>", "</div>", "<p>", "<x class=x>", "</x>", "<i lang=en>", "</i>", "t", "<!---->"];
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..200 {
        let page: String = (0..60).map(|_| random.choice(pieces).unwrap()).collect();
        let document = Document::parse(&page).unwrap();
        for source in FAR_REACHING {
            let selector = Selector::parse(source).unwrap();
            let forgetful = document.root().elements().filter(|element| {
                let mut matcher = Matcher::new(document.root());
                (0..1000).for_each(|_| matcher.memo.earn());
                matcher.matches_any(&selector.patterns, *element)
            });
            let expected: Vec<_> = forgetful.map(|element| element.id().index()).collect();
            for debt in [0, 500, 1 << 30] {
                assert_eq!(run(source, &document, debt).0, expected, "{source} on {page}");
            }
        }
    }
}
