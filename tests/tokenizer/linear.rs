//! Ten times the input is about ten times the work, however it is fed.

use nomhtml::tokenizer::Config;

/// An opening, and a piece to repeat in which `{}` stands for a number that keeps names distinct.
const SHAPES: &[(&str, &str)] = &[
    ("", "text "),
    ("", "<"),
    ("", "&"),
    ("", "</>"),
    ("", "\r\n"),
    ("", "\0"),
    ("", "&amp"),
    ("&", "a"),
    ("&#", "0"),
    ("&#x", "f"),
    ("<!--", "a"),
    ("<!--", " >"),
    ("<!--", "-"),
    ("<!--", "<!--!"),
    ("<!", "a"),
    ("<script>", "a"),
    ("<script>", "</scrip"),
    ("<script><!--", "<script>-</script>"),
    ("<title>", "</titl>"),
    ("<plaintext>", "<>"),
    ("<", "a"),
    ("</a", " b='>'"),
    ("<a", " "),
    ("<a", "/"),
    ("<a ", "B"),
    ("<a b", " "),
    ("<a b=", "c"),
    ("<a b=\"", ">"),
    ("<a b='", "&amp;>"),
    ("<a", " a{}=\">\""),
    ("<a", " a=\">\""),
    ("<!DOCTYPE ", "a"),
    ("<!DOCTYPE a", " "),
    ("<!DOCTYPE a PUBLIC '", "b"),
    ("<!DOCTYPE a b", "c"),
    ("<?", "a"),
    ("<?a ", "?"),
    ("<?xml ", "a"),
];

#[test]
fn work_is_linear() {
    let detailed =
        Config { convert_charrefs: false, errors: true, positions: true, ..Config::default() };
    for (opening, piece) in SHAPES {
        let input = |count: usize| {
            let pieces = (0..count).map(|number| piece.replace("{}", &format!("{number:05}")));
            format!("{opening}{}", pieces.collect::<String>())
        };
        let (small, large) = (input(3_000), input(30_000));
        for config in [Config::default(), detailed.clone()] {
            for size in [1, 7, 300, usize::MAX] {
                let work =
                    |html| crate::feed(html, size, config.clone(), &mut |_| ()).unwrap().work();
                let (small_work, large_work) = (work(&small), work(&large));
                let case = format!(
                    "{opening}{piece}… in chunks of {size}: {small_work}, then {large_work}"
                );
                assert!(large_work >= large.len() as u64, "{case}");
                assert!(large_work <= 12 * small_work, "{case}");
            }
        }
    }
}
