//! What a run hands to its threads.

use std::fmt;
use std::sync::Arc;

use crate::Case;
use crate::generate::Focus;

#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    pub seed: u64,
    pub focus: Focus,
    pub live: bool,
    pub known_too: bool,
    pub stops_at_first: bool,
}

/// Work for one thread.
pub struct Batch {
    pub inputs: Box<dyn Iterator<Item = Input> + Send>,
    pub is_page_in_parts: bool,
}

/// One input under one set of options, cut in one or more ways.
#[derive(Debug)]
pub struct Input {
    pub cases: Vec<Case>,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub enum Origin {
    Named(Arc<str>),
    Generated { seed: u64, index: u64 },
}

impl Batch {
    pub fn named(name: String, items: impl Iterator<Item = Vec<Case>> + Send + 'static) -> Self {
        let origin = Origin::Named(name.into());
        let inputs = items.map(move |cases| Input { cases, origin: origin.clone() });
        Self { inputs: Box::new(inputs), is_page_in_parts: false }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(name) => f.write_str(name),
            Self::Generated { seed, index } => write!(f, "seed {seed}, case {index}"),
        }
    }
}
