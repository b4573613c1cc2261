//! The growth check, by counts alone. There is one test, since the allocator counts for all threads.

use nomhtml_growth::{Allocator, Bounds, Layer, Page, Shape, Verdict, shape};

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

/// Keeps a copy of the page for each of its paragraphs, and charges for none.
fn hoard(page: Page<'_>) -> anyhow::Result<()> {
    let copies =
        page.html.matches("<p>").take(700).map(|_| Vec::<u8>::with_capacity(page.html.len()));
    std::hint::black_box(copies.collect::<Vec<_>>());
    Ok(())
}

fn charge_and_hoard(page: Page<'_>) -> anyhow::Result<()> {
    page.budget.memory((page.html.matches("<p>").count() * page.html.len()) as u64)?;
    hoard(page)
}

#[test]
fn a_planted_fault_is_found_and_the_layers_have_none() {
    let exceeds = |run| {
        let verdict =
            Bounds::BY_COUNTS.judge(&Layer { name: "planted", run }, &Shape::from("[[<p>x]]"));
        matches!(verdict, Verdict::Exceeds(_))
    };
    assert!(exceeds(hoard));
    assert!(!exceeds(charge_and_hoard));

    let found_before = Shape::from("<table><tr>[[<td colspan=1000>x]]");
    for shape in (0..60).map(|index| shape(1, index)).chain([found_before]) {
        for layer in Layer::ALL {
            if let Verdict::Exceeds(excess) = Bounds::BY_COUNTS.judge(layer, &shape) {
                panic!("{excess}");
            }
        }
    }
}
