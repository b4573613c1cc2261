//! Events in the form in which different tokenizers can be compared.

use std::fmt;

use nomhtml::Event;
use serde::{Deserialize, Serialize};

/// One event, without its place in the source. As JSON it is what `nomhtml tokens` prints.
///
/// ```
/// use nomhtml_harness::Token;
///
/// let token: Token = serde_json::from_str(r#"{"type":"text","data":"a & b"}"#).unwrap();
/// assert_eq!(token, Token::text("a & b"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Token {
    /// `<!DOCTYPE name PUBLIC "public id" "system id">`.
    Doctype {
        /// The name, in lower case.
        name: Option<String>,
        /// The public identifier.
        public_id: Option<String>,
        /// The system identifier.
        system_id: Option<String>,
        /// The standard's force-quirks flag.
        #[serde(default)]
        force_quirks: bool,
    },
    /// `<a href=/x>`.
    StartTag {
        /// The name, in lower case.
        name: String,
        /// Names and values in source order. No value is `""`.
        #[serde(default, with = "attributes")]
        attrs: Vec<(String, String)>,
        /// Whether the tag ends in `/>`.
        #[serde(default)]
        self_closing: bool,
    },
    /// `</a>`.
    EndTag {
        /// The name, in lower case.
        name: String,
    },
    /// Characters, in pieces of any size.
    Text {
        /// The characters, decoded.
        data: String,
    },
    /// A reference in text. It is compared as the text that it stands for.
    Charref {
        /// The reference as written.
        source: String,
        /// What it stands for.
        data: String,
    },
    /// `<!-- c -->`.
    Comment {
        /// What lies between the delimiters.
        data: String,
    },
    /// A processing instruction, `<?target data?>`.
    Pi {
        /// The target.
        target: String,
        /// What follows the target.
        data: String,
    },
    /// A parse error.
    Error {
        /// The standard's code.
        code: String,
        /// The line, from 1; 0 if unknown.
        #[serde(default)]
        line: u64,
        /// The column, from 1; 0 if unknown.
        #[serde(default)]
        column: u64,
    },
}

impl Token {
    /// A text token.
    pub fn text(data: impl Into<String>) -> Self {
        Self::Text { data: data.into() }
    }

    /// The token's `type` in JSON.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Doctype { .. } => "doctype",
            Self::StartTag { .. } => "start_tag",
            Self::EndTag { .. } => "end_tag",
            Self::Text { .. } => "text",
            Self::Charref { .. } => "charref",
            Self::Comment { .. } => "comment",
            Self::Pi { .. } => "pi",
            Self::Error { .. } => "error",
        }
    }
}

/// Adds text to a stream, joining it to any text at the stream's end.
pub fn push_text(tokens: &mut Vec<Token>, text: &str) {
    match tokens.last_mut() {
        Some(Token::Text { data }) => data.push_str(text),
        _ if text.is_empty() => {}
        _ => tokens.push(Token::text(text)),
    }
}

/// A stream as it is compared: references become text, adjacent text is merged, and empty text
/// and errors are dropped.
pub fn normalize(tokens: impl IntoIterator<Item = Token>) -> Vec<Token> {
    let mut merged = Vec::new();
    for token in tokens {
        match token {
            Token::Text { data } | Token::Charref { data, .. } => push_text(&mut merged, &data),
            Token::Error { .. } => {}
            markup => merged.push(markup),
        }
    }
    merged
}

impl From<&Event<'_>> for Token {
    fn from(event: &Event<'_>) -> Self {
        match event {
            Event::StartTag(tag) => Self::StartTag {
                name: tag.name.as_ref().into(),
                attrs: (tag.attributes.iter())
                    .map(|each| (each.name.into(), each.value.unwrap_or_default().into()))
                    .collect(),
                self_closing: tag.self_closing,
            },
            Event::EndTag(tag) => Self::EndTag { name: tag.name.as_ref().into() },
            Event::Text(text) => Self::text(&*text.data),
            Event::CharRef(reference) => Self::Charref {
                source: reference.source.as_ref().into(),
                data: reference.data.as_ref().into(),
            },
            Event::Comment(comment) => Self::Comment { data: comment.data.as_ref().into() },
            Event::Doctype(doctype) => Self::Doctype {
                name: doctype.name.as_deref().map(Into::into),
                public_id: doctype.public_id.as_deref().map(Into::into),
                system_id: doctype.system_id.as_deref().map(Into::into),
                force_quirks: doctype.force_quirks,
            },
            Event::Instruction(instruction) => Self::Pi {
                target: instruction.target.as_ref().into(),
                data: instruction.data.as_ref().into(),
            },
            Event::Error(error) => Self::Error {
                code: error.code.as_str().into(),
                line: error.position.line,
                column: error.position.column,
            },
        }
    }
}

/// One line, with every string quoted and escaped.
impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.kind())?;
        match self {
            Self::Doctype { name, public_id, system_id, force_quirks } => {
                for (label, part) in [("", name), ("public=", public_id), ("system=", system_id)] {
                    if let Some(part) = part {
                        write!(f, " {label}{part:?}")?;
                    }
                }
                f.write_str(if *force_quirks { " force-quirks" } else { "" })
            }
            Self::StartTag { name, attrs, self_closing } => {
                write!(f, " {name:?}")?;
                for (name, value) in attrs {
                    write!(f, " {name:?}={value:?}")?;
                }
                f.write_str(if *self_closing { " self-closing" } else { "" })
            }
            Self::EndTag { name: data } | Self::Text { data } | Self::Comment { data } => {
                write!(f, " {data:?}")
            }
            Self::Charref { source: label, data } | Self::Pi { target: label, data } => {
                write!(f, " {label:?} {data:?}")
            }
            Self::Error { code, line, column } => write!(f, " {code} {line}:{column}"),
        }
    }
}

/// Attributes as a JSON object, in which order and repeated names count and `null` is `""`.
mod attributes {
    use std::fmt;

    use serde::de::{MapAccess, Visitor};
    use serde::{Deserializer, Serializer};

    type Pairs = Vec<(String, String)>;

    pub fn serialize<S: Serializer>(pairs: &Pairs, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(pairs.iter().map(|(name, value)| (name, value)))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Pairs, D::Error> {
        deserializer.deserialize_map(InOrder)
    }

    struct InOrder;

    impl<'de> Visitor<'de> for InOrder {
        type Value = Pairs;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an object of attributes")
        }

        fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Pairs, M::Error> {
            let mut pairs = Pairs::new();
            while let Some((name, value)) = map.next_entry::<String, Option<String>>()? {
                pairs.push((name, value.unwrap_or_default()));
            }
            Ok(pairs)
        }
    }
}
