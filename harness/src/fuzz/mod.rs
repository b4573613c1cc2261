//! The bodies of the fuzz targets, here so that the tests and the command can run them too.
//!
//! An input is a document, then perhaps the byte 0xFF and bytes that choose its cuts and options.
//! So plain HTML files are seeds, and a dictionary applies. An input that starts with 0xFD instead
//! drives the generators that `check` uses.

mod bytes;
mod marks;
mod style;

use std::str::FromStr;

pub(crate) use bytes::decode_in_chunks;
use marks::END_OF_DOCUMENT;
pub use marks::GENERATED;

use crate::difference::Difference;
use crate::finding::Finding;
use crate::generate::{self, Focus};
use crate::property::Property;
use crate::subject::{Judgement, Subject};
use crate::{Case, guard};

/// A fuzz target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// Events, spans and errors against the references.
    Differential,
    /// Every way of feeding the input against reading it whole.
    Chunking,
    /// Raw references against converted ones, and against the reference.
    References,
    /// Bytes in any encoding, cut anywhere.
    Bytes,
    /// Trees against the reference's.
    Trees,
    /// Pages with style sheets.
    Style,
    /// Bytes in any encoding, copied and edited.
    Rewriting,
}

impl Target {
    /// Every target, with its name in `fuzz/`.
    pub const ALL: &[(Self, &str)] = &[
        (Self::Differential, "differential"),
        (Self::Chunking, "chunking"),
        (Self::References, "references"),
        (Self::Bytes, "bytes"),
        (Self::Trees, "trees"),
        (Self::Style, "style"),
        (Self::Rewriting, "rewriting"),
    ];

    /// Checks one input, for libFuzzer.
    ///
    /// # Panics
    ///
    /// On a finding, with the shrunk case in the message.
    pub fn fuzz(self, data: &[u8]) {
        if let Err(finding) = self.check(data) {
            panic!("{finding}");
        }
    }

    /// Checks one input. The error describes the finding.
    pub fn check(self, data: &[u8]) -> Result<(), String> {
        let Some(case) = self.case(data) else {
            let check = match self {
                Self::Bytes => bytes::check_decoding,
                Self::Rewriting => bytes::check_rewriting,
                _ => style::check,
            };
            let outcome = guard::catch(|| check(data));
            let outcome = outcome.unwrap_or_else(|panic| Err(Difference::new("panic", panic)));
            return outcome.map_err(|difference| difference.to_string());
        };
        let subject = Subject::Ours(self.properties());
        let Ok(Judgement::Failed(failure)) = subject.judge(&case, false) else {
            return Ok(());
        };
        let finding = Finding::new(failure.0, failure.1, format!("the fuzz target {self:?}"));
        Err(finding.shrunk(subject, false).to_string())
    }

    /// The case that an input stands for. Those of `Bytes`, `Style` and `Rewriting` are none.
    pub fn case(self, data: &[u8]) -> Option<Case> {
        let focus = match self {
            Self::Bytes | Self::Style | Self::Rewriting => return None,
            Self::Trees => Focus::Trees,
            _ => Focus::Tokens,
        };
        let mut case = match data {
            [GENERATED, choices @ ..] => generate::from_bytes(choices, focus),
            _ => {
                let end = data.iter().position(|&byte| byte == END_OF_DOCUMENT);
                let (document, rest) = data.split_at(end.unwrap_or(data.len()));
                let document = String::from_utf8_lossy(document).into();
                generate::around(document, rest.get(1..).unwrap_or_default(), focus)
            }
        };
        match self {
            Self::Differential => case.options.errors ^= true,
            Self::References => case.options.raw_charrefs = true,
            Self::Chunking if case.cuts.is_empty() => case = case.cut_every(1),
            _ => {}
        }
        Some(case)
    }

    fn properties(self) -> &'static [Property] {
        match self {
            Self::Differential => {
                &[Property::REFERENCE, Property::SPANS, Property::ERRORS, Property::CONTRACTS]
            }
            Self::References => Property::GRAMMAR,
            Self::Trees => &[Property::REFERENCE, Property::TREE, Property::TREE_CHUNKED],
            _ => &[
                Property::STREAMING,
                Property::SCANNERS,
                Property::REUSE,
                Property::PAUSE,
                Property::LIMITS,
                Property::PIECES,
                Property::INTERFACES,
            ],
        }
    }
}

impl FromStr for Target {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::ALL.iter().find(|(_, known)| *known == name);
        found.map(|(target, _)| *target).ok_or_else(|| {
            let names = Vec::from_iter(Self::ALL.iter().map(|(_, name)| *name));
            format!("the targets are {}", names.join(", "))
        })
    }
}
