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
    /// Where the document is from, which makes a guess from little text much surer.
    pub domain: Domain,
}

impl Default for Detection {
    fn default() -> Self {
        Self { label: None, guess: true, domain: Domain::default() }
    }
}

/// The top-level domain of a document's address. By default it is unknown, which counts as `com`.
///
/// ```
/// use nomhtml::encoding::{Detection, Domain, decode};
///
/// let detection = Detection { domain: Domain::of("shop.example.uk"), ..Detection::default() };
/// assert_eq!(decode(b"<td>\xA312.50", detection).text, "<td>£12.50");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Domain {
    /// Room for the longest country's domain, which is in Punycode.
    label: [u8; 22],
    len: u8,
}

impl Domain {
    /// The last label of `host`, which is ASCII, as it is in a parsed URL.
    pub fn of(host: &str) -> Self {
        let last = host.trim_end_matches('.').rsplit('.').next().unwrap_or_default();
        let mut domain = Self::default();
        if let Some(label) = domain.label.get_mut(..last.len()).filter(|_| last.is_ascii()) {
            label.copy_from_slice(last.as_bytes());
            label.make_ascii_lowercase();
            domain.len = last.len() as u8;
        }
        domain
    }

    pub(super) fn top_level(&self) -> Option<&[u8]> {
        Some(&self.label[..usize::from(self.len)]).filter(|label| !label.is_empty())
    }
}

/// The encoding in which a document is read, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The encoding.
    pub encoding: &'static Encoding,
    /// Why it was chosen.
    pub reason: Reason,
}

/// Why an encoding was chosen. An earlier reason overrides a later one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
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
