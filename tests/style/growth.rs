//! What selectors and the cascade charge: in proportion to the page where that can be done, and
//! past the budget where it cannot.

use nomhtml::dom::Document;
use nomhtml::select::Selector;
use nomhtml::style::{Options, Styles};
use nomhtml::{Budget, Limit, LimitError, Limits};

type Job<'a> = &'a dyn Fn(&Budget) -> Option<LimitError>;
type Shape = fn(usize) -> String;

fn numbered(pattern: &str, n: usize) -> String {
    (0..n).map(|number| pattern.replace('%', &number.to_string())).collect()
}

fn sheet(css: &str, body: &str) -> String {
    format!("<style>{css}</style>{body}")
}

fn reopened(attributes: &str, n: usize) -> String {
    format!("<p><b {attributes}>{}", "<p>x".repeat(n))
}

fn style(page: &str, budget: &Budget) -> Result<Styles, LimitError> {
    Styles::compute_within(&Document::parse(page).unwrap(), &Options::default(), budget)
}

fn count(selector: &str, page: &str, budget: &Budget) -> Result<usize, LimitError> {
    let (selector, document) = (Selector::parse(selector).unwrap(), Document::parse(page).unwrap());
    selector.select_within(document.root(), budget).try_fold(0, |count, it| it.map(|_| count + 1))
}

#[track_caller]
fn assert_linear(shape: Shape, job: impl Fn(&str, &Budget)) {
    let [small, large] = [400, 4000].map(|n| {
        let budget = Budget::unlimited();
        job(&shape(n), &budget);
        budget.spent()
    });
    let is_linear = large.work <= 16 * small.work && large.memory <= 16 * small.memory + 20_000;
    assert!(is_linear, "{}: {small:?}, then {large:?}", shape(2));
}

#[test]
fn repetition_does_not_multiply_the_cascade() {
    let shapes: [Shape; 10] = [
        |n| sheet(&format!("*{{{}}}", numbered("--v%:1;", n)), &"<div>".repeat(n)),
        |n| sheet(&format!("*{{--a:1;{}}}", numbered("--v%:var(--a) x;", n)), &"<div>".repeat(n)),
        |n| sheet(&"*{color:red}".repeat(n), &"<div>".repeat(n)),
        |n| sheet(&format!("{}p{{{}}}", "p,".repeat(n), "--a:;b{}".repeat(n)), "<p>"),
        |n| {
            sheet(
                &format!(":root{{--a:{}}}*{{font:1px var(--a) a}}", "a,".repeat(n)),
                &"<div>".repeat(n),
            )
        },
        |n| {
            sheet(
                &format!("[a*='{}y' i]{{color:red}}", "x".repeat(n)),
                &format!("<p a={}>", "x".repeat(2 * n)),
            )
        },
        |n| sheet(&numbered(".c%{color:red}", n), &format!("<p class='{}'>", numbered("c% ", n))),
        |n| sheet("b[a1]:not([x]){color:red}", &reopened(&numbered("a% ", n), n)),
        |n| sheet(".c1{color:red}", &reopened(&format!("class='{}'", numbered("c% ", n)), n)),
        |n| reopened(&format!("style='{}'", "color:red;".repeat(n)), n),
    ];
    for shape in shapes {
        assert_linear(shape, |page, budget| drop(style(page, budget).unwrap()));
    }
}

#[test]
fn repetition_does_not_multiply_a_query() {
    let shapes: [Shape; 4] = [
        |n| reopened(&numbered("a% ", n), n),
        |n| reopened(&format!("class='{}'", numbered("c% ", n)), n),
        |n| "<div>a".repeat(n) + "<i>",
        |n| "<div>".repeat(n) + &"a".repeat(10 * n) + "<i>",
    ];
    for shape in shapes {
        for selector in ["[x]", "[class*=y i]", ".c1", ":contains('aab')", ":contains('aab') i"] {
            assert_linear(shape, |page, budget| _ = count(selector, page, budget).unwrap());
        }
    }
}

#[test]
fn a_rule_for_each_element_is_refused_soon_after_the_budget_ends() {
    let limits = Limits { work_per_byte: 8, ..Limits::default() };
    let (list, deep) = (numbered(":has([a^='%']),", 2000) + "x", "<div>".repeat(5000) + "<p a>");
    let nested = format!(":root:is({list})");
    let jobs: [Job<'_>; 3] = [
        &|budget| count(&list, &deep, budget).err(),
        &|budget| count(&nested, &deep, budget).err(),
        &|budget| style(&sheet(&format!("{list}{{color:red}}"), &deep), budget).err(),
    ];
    for job in jobs {
        let budget = Budget::new(&limits, 0);
        assert_eq!(job(&budget).map(|error| error.limit), Some(Limit::Work));
        assert!(budget.spent().work < 2 * budget.allowed().work, "{:?}", budget.spent());
    }
}

#[test]
fn scopes_that_differ_at_each_level_are_refused() {
    let [odd, even] = ["--v%:1;", "--v%:2;"].map(|it| numbered(it, 500));
    let page = sheet(&format!("div{{{odd}}}span{{{even}}}"), &"<div><span>".repeat(500));
    let budget = Budget::new(&Limits { memory_per_byte: 4, ..Limits::default() }, 0);
    assert_eq!(style(&page, &budget).unwrap_err().limit, Limit::Memory);
}
