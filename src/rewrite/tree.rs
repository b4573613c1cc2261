//! Tree construction without nodes, which also tells when each element closes.

use std::cell::Cell;

use super::options::Options;
use crate::construct::{NewElement, Place, RepairKind, TreeBuilder, TreeSink};
use crate::tokenizer::{
    Comment, Doctype, EndTag, Feedback, Instruction, LimitError, Span, StartTag, State, Text,
    name_key,
};

const NOSCRIPT: u64 = name_key("noscript");

/// Numbers the elements from 1. A formatting element keeps its number when it is reopened.
pub(super) type Serial = u64;

#[derive(Clone, Debug, Default)]
pub(super) struct Elements {
    pub count: u64,
    /// The element that the latest start tag opened, if it opened one and left it open.
    pub opened: Option<Serial>,
    /// Whether `closed` is kept up.
    pub lists_closed: Cell<bool>,
    /// The elements that the latest token closed.
    pub closed: Vec<Serial>,
}

impl TreeSink for Elements {
    type Node = Serial;

    const BUILDS_NODES: bool = false;

    fn document(&self) -> Serial {
        0
    }

    #[inline]
    fn node_count(&self) -> u64 {
        self.count
    }

    #[inline]
    fn insert_element(&mut self, _: Place<Serial>, element: NewElement<'_>, _: Span) -> Serial {
        self.count += 1;
        if element.attributes.is_some() {
            self.opened = Some(self.count);
        }
        self.count
    }

    fn clone_element(&mut self, element: Serial, _: Span) -> Serial {
        self.count += 1;
        element
    }

    #[inline]
    fn close(&mut self, element: Serial, _: Option<RepairKind>, _: Span) {
        self.opened.take_if(|opened| *opened == element);
        if self.lists_closed.get() {
            self.closed.push(element);
        }
    }

    fn reset(&mut self) {
        *self = Self::default();
    }
}

/// A browser's feedback. It never hears of the end of the input, so that it can read a page in parts.
#[derive(Clone, Debug)]
pub(super) struct Tree {
    pub builder: TreeBuilder<Elements>,
    /// How the text after the latest tag is read.
    pub state: State,
    /// Whether a browser that runs scripts is in the raw text of a `noscript` here.
    pub is_in_noscript: bool,
}

impl Tree {
    pub fn new(options: &Options) -> Self {
        let mut builder =
            TreeBuilder::with_sink(Elements::default(), None, options.scripting, options.limits);
        builder.keep_implied(options.implied);
        Self {
            builder: builder.with_syntax(options.syntax),
            state: State::Data,
            is_in_noscript: false,
        }
    }

    #[inline]
    pub fn elements(&self) -> &Elements {
        self.builder.sink()
    }

    pub fn elements_mut(&mut self) -> &mut Elements {
        self.builder.sink_mut()
    }

    #[inline(always)]
    fn next_token(&mut self) -> &mut TreeBuilder<Elements> {
        self.elements_mut().closed.clear();
        &mut self.builder
    }
}

impl Feedback for Tree {
    #[inline(always)]
    fn start_tag(&mut self, tag: &StartTag<'_>, key: u64) -> Result<State, LimitError> {
        self.elements_mut().opened = None;
        self.is_in_noscript |= key == NOSCRIPT && tag.name == "noscript";
        self.state = self.next_token().start_tag(tag, key)?;
        Ok(self.state)
    }

    #[inline(always)]
    fn end_tag(&mut self, tag: &EndTag<'_>, key: u64) -> Result<(), LimitError> {
        self.state = State::Data;
        self.is_in_noscript &= key != NOSCRIPT || tag.name != "noscript";
        self.next_token().end_tag(tag, key)
    }

    #[inline(always)]
    fn text(&mut self, text: &Text<'_>, has_nul: bool) -> Result<(), LimitError> {
        self.next_token().text(text, has_nul)
    }

    fn comment(&mut self, comment: &Comment<'_>) -> Result<(), LimitError> {
        self.next_token().comment(comment)
    }

    fn doctype(&mut self, doctype: &Doctype<'_>) -> Result<(), LimitError> {
        self.next_token().doctype(doctype)
    }

    fn instruction(&mut self, instruction: &Instruction<'_>) -> Result<(), LimitError> {
        self.next_token().instruction(instruction)
    }

    #[inline]
    fn allows_cdata(&self) -> bool {
        self.builder.allows_cdata()
    }
}
