//! The kinds of text, as events and feedback name them.

use crate::grammar::text::Content;

/// How text is read: the standard's tokenizer states in which a document or an element can start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum State {
    /// Markup and references count.
    #[default]
    Data,
    /// References count, and only the matching end tag: `<title>` and `<textarea>`.
    Rcdata,
    /// Only the matching end tag counts: `<style>`, `<iframe>` and others.
    Rawtext,
    /// As `Rawtext`, but `<!--` and `<script>` can hide the end tag.
    ScriptData,
    /// Nothing counts, up to the end of the input: `<plaintext>`.
    Plaintext,
    /// Only `]]>` counts: a CDATA section in SVG or MathML.
    Cdata,
}

impl From<State> for Content {
    #[inline]
    fn from(state: State) -> Self {
        match state {
            State::Data => Self::Data,
            State::Rcdata => Self::Rcdata,
            State::Rawtext => Self::Rawtext,
            State::ScriptData => Self::Script,
            State::Plaintext => Self::Plaintext,
            State::Cdata => Self::Cdata,
        }
    }
}

impl From<Content> for State {
    #[inline]
    fn from(content: Content) -> Self {
        match content {
            Content::Data => Self::Data,
            Content::Rcdata => Self::Rcdata,
            Content::Rawtext => Self::Rawtext,
            Content::Script | Content::EscapedScript | Content::DoubleEscapedScript => {
                Self::ScriptData
            }
            Content::Plaintext => Self::Plaintext,
            Content::Cdata => Self::Cdata,
        }
    }
}
