//! What the caller knows about the encoding, and what was chosen.

use std::fmt;

use encoding_rs::Encoding;

/// How the encoding is found.
///
/// ```
/// use nomhtml::encoding::{Detection, decode, for_label};
///
/// let detection = Detection { label: Some(for_label("koi8-r")?), ..Detection::default() };
/// assert_eq!(decode(b"\xc4\xc1", detection).text, "да");
/// # Ok::<(), nomhtml::encoding::UnknownLabel>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Detection {
    /// The encoding that the caller knows of, from an HTTP header for example. Only a byte order
    /// mark overrides it.
    pub label: Option<&'static Encoding>,
    /// Whether to guess when nothing names an encoding (the default), or to take windows-1252.
    pub guess: bool,
}

impl Default for Detection {
    fn default() -> Self {
        Self { label: None, guess: true }
    }
}

/// The encoding in which a document is read, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    /// The encoding.
    pub encoding: &'static Encoding,
    /// Why it was chosen.
    pub reason: Reason,
}

/// Why an encoding was chosen. An earlier reason overrides a later one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The document starts with a byte order mark.
    ByteOrderMark,
    /// The caller named it in [`Detection::label`].
    Label,
    /// A `<meta>` element declares it.
    Meta,
    /// The document starts with an XML declaration that names it, or is written in it.
    XmlDeclaration,
    /// Nothing names an encoding, and this one fits the bytes best.
    Guess,
    /// Nothing names an encoding, and guessing is off.
    Default,
}

impl Reason {
    pub(super) fn chooses(self, encoding: &'static Encoding) -> Choice {
        Choice { encoding, reason: self }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::ByteOrderMark => "byte-order-mark",
            Self::Label => "label",
            Self::Meta => "meta",
            Self::XmlDeclaration => "xml-declaration",
            Self::Guess => "guess",
            Self::Default => "default",
        })
    }
}

/// The encoding that a label of the Encoding Standard names, in any case.
///
/// ```
/// use nomhtml::encoding::for_label;
///
/// assert_eq!(for_label("Latin1").unwrap().name(), "windows-1252");
/// assert!(for_label("klingon").is_err());
/// ```
///
/// # Errors
///
/// If the label is unknown, or is one of those that the standard refuses to decode, such as
/// `iso-2022-kr`.
pub fn for_label(label: &str) -> Result<&'static Encoding, UnknownLabel> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| UnknownLabel(label.into()))
}

/// A label that names no encoding that can be decoded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownLabel(pub String);

impl fmt::Display for UnknownLabel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "unknown encoding {:?}; use a label of the Encoding Standard, such as utf-8, \
             windows-1252, gbk or shift_jis",
            self.0
        )
    }
}

impl std::error::Error for UnknownLabel {}
