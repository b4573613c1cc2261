use std::io;

use nomhtml::rewrite::{Edit, Rewriter};

type Change = fn(&mut Edit<'_>);

/// The most memory that rewriting `start` and then `count` times 10 KB of `part` takes.
fn peak(start: &str, part: &str, count: usize, target: &str, change: Change) -> u64 {
    let chunk = part.repeat(10_000 / part.len());
    let measured = allocation_counter::measure(|| {
        let mut rewriter = Rewriter::new(io::sink(), |event, edit| {
            if crate::name(event) == target {
                change(edit);
            }
        });
        rewriter.feed(start.as_bytes()).unwrap();
        (0..count).for_each(|_| rewriter.feed(chunk.as_bytes()).unwrap());
        rewriter.close().unwrap();
    });
    measured.bytes_max
}

#[test]
fn memory_does_not_grow_with_the_page() {
    let cases: [(_, _, _, Change); 4] = [
        ("", "<a href=x>y</a>", "a", |edit| edit.set_attribute("href", "z")),
        ("<div>", "<p>y</p>", "div", |edit| edit.remove()),
        ("<ul>", "<li>y", "li", |edit| edit.rename("dd")),
        ("", "<script>y</script>", "p", |edit| edit.remove()),
    ];
    for (start, part, target, change) in cases {
        let [small, large] = [8, 80].map(|count| peak(start, part, count, target, change));
        assert!(large <= small + small / 2, "{part}: {small} and then {large} bytes");
    }
}

#[test]
fn a_page_whose_chunks_all_end_inside_scripts_is_not_kept() {
    let part = format!("{}</script><script>", "y".repeat(9_000));
    let held = peak("<meta charset=utf-8><script>", &part, 600, "p", |edit| edit.remove());
    assert!(held < 3 << 20, "{held} bytes");
}
