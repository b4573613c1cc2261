//! Layout, through the library. The fonts come from a crate, so no test needs the system's.

mod bounds;
mod chromium;
mod fonts;
mod picture;
#[path = "../common/recorded.rs"]
mod recorded;

use std::sync::LazyLock;

use dejavu::sans;
use nomhtml::dom::Document;
use nomhtml::layout::{Fonts, Layout};
use nomhtml::style::Options;

static FONTS: LazyLock<Fonts> = LazyLock::new(|| {
    Fonts::from_bytes([sans::regular(), sans::bold(), sans::oblique(), sans::bold_oblique()])
        .unwrap()
});

fn lay_out(html: &str) -> (Document, Layout) {
    let document = Document::parse(html).unwrap();
    let layout = Layout::compute(&document, &Options::default(), &FONTS).unwrap();
    (document, layout)
}
