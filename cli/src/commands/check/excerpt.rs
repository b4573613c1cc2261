//! A finding as a compiler would print it.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use nomhtml::Span;
use nomhtml::dom::Document;
use nomhtml::extract::Finding;

/// How many bytes are shown on each side of a finding, and of the finding itself. The renderer
/// gets no more than this, so a finding costs the same on a line of any length.
const REACH: usize = 40;
const LINE_ENDS: [char; 2] = ['\n', '\r'];

pub fn render(
    renderer: &Renderer,
    file: &str,
    document: &Document,
    finding: &Finding<'_>,
) -> String {
    let position = document.position(finding.span.start);
    let line = position.line as usize;
    let origin = Origin::path(file).line(line).char_column(position.column as usize);
    let (text, marked) = excerpt(document.source(), finding.span);
    let snippet = Snippet::source(text).line_start(line);

    let title = Level::ERROR.primary_title(finding.fault.to_string());
    let heading = title.id(finding.fault.code()).element(origin);
    let mut group = Group::with_level(Level::ERROR)
        .element(snippet.annotation(AnnotationKind::Primary.span(marked)));
    if let Some((span, what)) = finding.related {
        let at = document.position(span.start);
        let note = format!("{what} at line {}, column {}", at.line, at.column);
        group = group.element(Level::NOTE.message(note));
    }
    // Rendered as one, the snippet would count the column from the start of the excerpt.
    [heading, group].map(|part| renderer.render(&[part])).join("\n")
}

/// The part of a line around `span`, and where in it the span lies.
fn excerpt(source: &str, span: Span) -> (String, Range<usize>) {
    let (before, rest) = source.split_at(source.floor_char_boundary(span.start as usize));
    // A byte order mark is no part of the line.
    let before = before.strip_prefix('\u{FEFF}').unwrap_or(before);
    let near = &before[before.ceil_char_boundary(before.len().saturating_sub(REACH))..];
    let (opening, before) = match near.rsplit_once(LINE_ENDS) {
        Some((_, line)) => ("", line),
        None => (if near.len() < before.len() { "..." } else { "" }, near),
    };

    let marked = span.range().len().min(REACH);
    let near = &rest[..rest.floor_char_boundary(marked + REACH)];
    let (rest, closing) = match near.split_once(LINE_ENDS) {
        Some((line, _)) => (line, ""),
        None => (near, if near.len() < rest.len() { "..." } else { "" }),
    };

    let start = opening.len() + before.len();
    let end = start + rest.floor_char_boundary(marked);
    (format!("{opening}{before}{rest}{closing}"), start..end)
}
