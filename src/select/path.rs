//! From an element back to a selector that finds it.

use std::fmt::Write;

use cssparser::serialize_identifier;

use crate::dom::{Element, Tag};

/// Writes, for any element of a document, a selector that matches it alone.
///
/// It keeps the last path, so for elements in document order the time follows what is written.
///
/// ```
/// use nomhtml::{dom::Document, select::{Paths, Selector}};
///
/// let document = Document::parse("<h1>Parts</h1><p><b>hinge</b>")?;
/// let bold = Selector::parse("b")?.first(document.root()).unwrap();
/// assert_eq!(Paths::default().of(bold), "html > body > p:nth-child(2) > b:nth-child(1)");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Paths<'d> {
    text: String,
    /// From the root down.
    steps: Vec<Step<'d>>,
}

#[derive(Clone, Copy, Debug)]
struct Step<'d> {
    element: Element<'d>,
    /// Among its parent's elements, from 1.
    place: usize,
    /// Where it starts in the text.
    start: usize,
}

impl<'d> Paths<'d> {
    /// The element's path from the root.
    pub fn of(&mut self, element: Element<'d>) -> &str {
        let mut chain: Vec<_> =
            std::iter::successors(Some(element), |it| it.parent_element()).collect();
        chain.reverse();
        let pairs = chain.iter().zip(&self.steps);
        let shared = pairs.take_while(|(element, step)| **element == step.element).count();
        let last_sibling = self.steps.get(shared).copied();
        self.text.truncate(last_sibling.map_or(self.text.len(), |step| step.start));
        self.steps.truncate(shared);
        for &element in &chain[shared..] {
            let mut place = 1;
            for sibling in element.previous_siblings().filter_map(|it| it.as_element()) {
                if let Some(known) = last_sibling.filter(|step| step.element == sibling) {
                    place += known.place;
                    break;
                }
                place += 1;
            }
            self.push(element, place).expect("writing to a string cannot fail");
        }
        &self.text
    }

    fn push(&mut self, element: Element<'d>, place: usize) -> std::fmt::Result {
        self.steps.push(Step { element, place, start: self.text.len() });
        if !self.text.is_empty() {
            self.text.push_str(" > ");
        }
        serialize_identifier(element.name(), &mut self.text)?;
        match element.html_tag() {
            Tag::Html | Tag::Head | Tag::Body => Ok(()),
            _ => write!(self.text, ":nth-child({place})"),
        }
    }
}
