//! The screen, and sheets from outside the page.

/// What styles depend on besides the document.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Options {
    /// The text of more style sheets. They count as if linked at the end of the page, in order.
    pub sheets: Vec<String>,
    /// The screen's width in CSS pixels: 1280 by default.
    pub width: u32,
    /// The screen's height in CSS pixels: 720 by default.
    pub height: u32,
    /// Whether `@media print` applies, in place of `@media screen`.
    pub print: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { sheets: Vec::new(), width: 1280, height: 720, print: false }
    }
}
