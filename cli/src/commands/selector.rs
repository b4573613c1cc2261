//! A selector as an argument, which several commands take.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anyhow::{Result, anyhow};
use nomhtml::select::Selector;

/// Parses a selector given on the command line. The error shows it, and points at the place.
pub fn parse_selector(source: &str) -> Result<Selector> {
    Selector::parse(source).map_err(|error| {
        let place = Snippet::source(source).annotation(AnnotationKind::Primary.span(error.span()));
        let excerpt = Renderer::plain().render(&[Group::with_level(Level::ERROR).element(place)]);
        anyhow!("invalid selector: {error}\n{excerpt}")
    })
}
