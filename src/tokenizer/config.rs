//! The choices that a tokenizer is made with.

use super::limits::Limits;
use super::state::State;

/// What a [`Tokenizer`](super::Tokenizer) reports, and where it starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Config {
    /// Whether references in text are converted (the default) or are events of their own. Those in
    /// attribute values are always converted.
    pub convert_charrefs: bool,
    /// Whether parse errors are events. Off by default.
    pub errors: bool,
    /// Whether events have a line and column. Off by default; they always have a span.
    pub positions: bool,
    /// The state in which the input starts.
    pub initial_state: State,
    /// The name of the element whose end tag leaves `initial_state`.
    pub last_start_tag: Option<String>,
    /// The tokenizer keeps `token_bytes` and `attributes`; the layers above it keep the rest.
    pub limits: Limits,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            convert_charrefs: true,
            errors: false,
            positions: false,
            initial_state: State::Data,
            last_start_tag: None,
            limits: Limits::default(),
        }
    }
}
