//! Which font text is set in, and what is said when there is none.

use dejavu::{sans, sans_mono};
use nomhtml::dom::Document;
use nomhtml::layout::{FontError, Fonts, Layout};
use nomhtml::style::Options;

fn width_of_text(html: &str, fonts: &Fonts) -> f32 {
    let document = Document::parse(html).unwrap();
    let layout = Layout::compute(&document, &Options::default(), fonts).unwrap();
    layout.boxes().iter().find(|it| it.text().is_some()).unwrap().rect.width.round()
}

#[test]
fn the_first_named_family_that_is_there_is_used_and_else_the_first_font() {
    let fonts = Fonts::from_bytes([sans::regular(), sans_mono::regular()]).unwrap();
    let width =
        |family| width_of_text(&format!("<p style=\"font: 16px {family}\">iiiiiiiiii"), &fonts);
    assert_eq!(width("Missing, 'dejavu sans mono', 'DejaVu Sans'"), 96.0);
    assert_eq!(width("Missing"), 44.0);
}

#[test]
fn a_letter_that_a_font_lacks_comes_from_the_next() {
    let alone = Fonts::from_bytes([sans::regular()]).unwrap();
    let second = Fonts::from_bytes([sans_mono::regular(), sans::regular()]).unwrap();
    let hebrew = "<p>ווווווווו";
    assert_eq!(width_of_text(hebrew, &second), width_of_text(hebrew, &alone));
}

#[test]
fn having_no_font_is_an_error_that_says_why() {
    assert!(matches!(Fonts::from_bytes(Vec::<Vec<u8>>::new()), Err(FontError::NoFont)));
    assert!(matches!(Fonts::from_bytes([b"<html>"]), Err(FontError::NotAFont(None))));
    let missing = Fonts::from_files(["no-such-font.ttf"]).unwrap_err();
    assert!(missing.to_string().starts_with("no-such-font.ttf: "), "{missing}");
}

#[test]
fn a_damaged_font_is_refused_or_used() {
    let whole = sans_mono::regular();
    for len in [12, 300, 1000, 30_000, whole.len() / 2, whole.len() - 10_000] {
        if let Ok(fonts) = Fonts::from_bytes([&whole[..len]]) {
            assert!(width_of_text("<p>some text", &fonts).is_finite());
        }
    }
}
