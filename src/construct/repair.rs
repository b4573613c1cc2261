//! The ways in which tree construction departs from the markup as written.

use std::fmt;

/// What tree construction did about markup that does not spell out a tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum RepairKind {
    /// The document does not start with a doctype, so it is in quirks mode.
    MissingDoctype,
    /// The doctype is not `<!DOCTYPE html>`.
    LegacyDoctype,
    /// A doctype that is not at the start was ignored.
    IgnoredDoctype,
    /// A start tag that may not stand here was ignored.
    IgnoredStartTag,
    /// An end tag that closes nothing was ignored.
    IgnoredEndTag,
    /// Text that may not stand here, or U+0000, was dropped or replaced.
    IgnoredText,
    /// The `/` of `/>` was ignored, so the element stays open.
    IgnoredSelfClosing,
    /// A start tag that may not stand here still made an element: `<meta>` between `</head>` and
    /// `<body>`, `<form>` straight inside `<table>`, `<image>` for `<img>`.
    MisplacedStartTag,
    /// A required start tag was supplied: the `<tr>` of `<table><td>`, the `<p>` of a lone `</p>`.
    MissingStartTag,
    /// An element was closed without its required end tag. The node is the element.
    UnclosedElement,
    /// A formatting element or a form overlaps what was opened in it, as in `<b><p></b>`. The node
    /// is the element.
    MisnestedTag,
    /// An element or text that may not stand in a table was moved before it. The node is the table.
    MovedOutOfTable,
    /// Content after `</body>` or `</html>` was moved into the body.
    ContentAfterBody,
    /// A start tag that may be left out was supplied: `<html>`, `<tbody>` and others. No error.
    OmittedStartTag,
    /// An end tag that may be left out was supplied: `</p>`, `</td>` and others. No error. The node
    /// is the element.
    OmittedEndTag,
}

impl RepairKind {
    /// Whether the markup is at fault, and did not merely leave out an optional tag.
    #[inline]
    pub fn is_error(self) -> bool {
        !matches!(self, Self::OmittedStartTag | Self::OmittedEndTag)
    }

    /// A code in the style of the standard's parse errors, such as `unclosed-element`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::MissingDoctype => "missing-doctype",
            Self::LegacyDoctype => "legacy-doctype",
            Self::IgnoredDoctype => "ignored-doctype",
            Self::IgnoredStartTag => "ignored-start-tag",
            Self::IgnoredEndTag => "ignored-end-tag",
            Self::IgnoredText => "ignored-text",
            Self::IgnoredSelfClosing => "non-void-html-element-start-tag-with-trailing-solidus",
            Self::MisplacedStartTag => "misplaced-start-tag",
            Self::MissingStartTag => "missing-start-tag",
            Self::UnclosedElement => "unclosed-element",
            Self::MisnestedTag => "misnested-tag",
            Self::MovedOutOfTable => "moved-out-of-table",
            Self::ContentAfterBody => "content-after-body",
            Self::OmittedStartTag => "omitted-start-tag",
            Self::OmittedEndTag => "omitted-end-tag",
        }
    }
}

impl fmt::Display for RepairKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}
