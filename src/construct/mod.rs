//! The standard's tree construction, over a sink.

#![allow(dead_code, unused_variables)]

mod context;
mod namespace;
mod quirks;
mod repair;
mod sink;
mod tag;

pub use context::Context;
pub use namespace::{AttributeNamespace, Namespace};
pub use quirks::QuirksMode;
pub use repair::RepairKind;
pub use sink::{NewElement, NoNodes, Place, TreeSink};
pub use tag::Tag;

use crate::tokenizer::{Feedback, LimitError, Limits, StartTag, State};

/// The [`Feedback`] of a browser: tree construction that builds no nodes.
pub type Browser = TreeBuilder<NoNodes>;

/// Tree construction.
#[derive(Clone, Debug)]
pub struct TreeBuilder<S: TreeSink> {
    sink: S,
}

impl Browser {
    /// The feedback for a whole document. It keeps the limits on open elements and nodes.
    pub fn new(scripting: bool, limits: Limits) -> Self {
        Self::with_sink(NoNodes::default(), None, scripting, limits)
    }
}

impl<S: TreeSink> TreeBuilder<S> {
    /// Builds a document in `sink` or, given a `context`, a fragment.
    pub fn with_sink(sink: S, context: Option<Context>, scripting: bool, limits: Limits) -> Self {
        Self { sink }
    }

    /// The sink.
    pub fn sink(&self) -> &S {
        &self.sink
    }

    /// The sink, to change.
    pub fn sink_mut(&mut self) -> &mut S {
        &mut self.sink
    }

    /// Gives the sink back.
    pub fn into_sink(self) -> S {
        self.sink
    }

    /// Steps taken over the open and formatting elements. It grows linearly with the input.
    pub fn work(&self) -> u64 {
        todo!()
    }
}

impl<S: TreeSink> Feedback for TreeBuilder<S> {
    fn start_tag(&mut self, tag: &StartTag<'_>, key: u64) -> Result<State, LimitError> {
        todo!()
    }
}
