//! Serialises events in the shape that `nomhtml tokens` prints.

use serde::{Serialize, Serializer};

use super::{Attributes, Event};

/// An event is a map whose `type` is `doctype`, `start_tag`, `end_tag`, `text`, `charref`,
/// `comment`, `pi` or `error`. If positions are on, all but errors also have `start`, `end`, `line`
/// and `column`.
///
/// ```
/// let event = nomhtml::events("<A href=/x hidden>").next().unwrap()?;
/// assert_eq!(
///     serde_json::to_string(&event).unwrap(),
///     r#"{"type":"start_tag","name":"a","attrs":{"href":"/x","hidden":null},"self_closing":false}"#
/// );
/// # Ok::<(), nomhtml::LimitError>(())
/// ```
impl Serialize for Event<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let content = Content::from(self);
        let span = self.span();
        let place = match (self, self.position()) {
            (Event::Error(_), _) | (_, None) => return content.serialize(serializer),
            (_, Some(position)) => Placed {
                content,
                start: span.start,
                end: span.end,
                line: position.line,
                column: position.column,
            },
        };
        place.serialize(serializer)
    }
}

/// A map from name to value, in source order. An attribute without a value maps to nothing (`null`).
impl Serialize for Attributes<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter().map(|each| (each.name, each.value)))
    }
}

#[derive(Serialize)]
struct Placed<'a> {
    #[serde(flatten)]
    content: Content<'a>,
    start: u64,
    end: u64,
    line: u64,
    column: u64,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Content<'a> {
    Doctype {
        name: Option<&'a str>,
        public_id: Option<&'a str>,
        system_id: Option<&'a str>,
        force_quirks: bool,
    },
    StartTag {
        name: &'a str,
        attrs: &'a Attributes<'a>,
        self_closing: bool,
    },
    EndTag {
        name: &'a str,
    },
    Text {
        data: &'a str,
    },
    Charref {
        source: &'a str,
        data: &'a str,
    },
    Comment {
        data: &'a str,
    },
    Pi {
        target: &'a str,
        data: &'a str,
    },
    Error {
        code: &'a str,
        line: u64,
        column: u64,
    },
}

impl<'a> From<&'a Event<'_>> for Content<'a> {
    fn from(event: &'a Event<'_>) -> Self {
        match event {
            Event::Doctype(doctype) => Self::Doctype {
                name: doctype.name.as_deref(),
                public_id: doctype.public_id.as_deref(),
                system_id: doctype.system_id.as_deref(),
                force_quirks: doctype.force_quirks,
            },
            Event::StartTag(tag) => Self::StartTag {
                name: &tag.name,
                attrs: &tag.attributes,
                self_closing: tag.self_closing,
            },
            Event::EndTag(tag) => Self::EndTag { name: &tag.name },
            Event::Text(text) => Self::Text { data: &text.data },
            Event::CharRef(reference) => {
                Self::Charref { source: &reference.source, data: &reference.data }
            }
            Event::Comment(comment) => Self::Comment { data: &comment.data },
            Event::Instruction(instruction) => {
                Self::Pi { target: &instruction.target, data: &instruction.data }
            }
            Event::Error(error) => Self::Error {
                code: error.code.as_str(),
                line: error.position.line,
                column: error.position.column,
            },
        }
    }
}
