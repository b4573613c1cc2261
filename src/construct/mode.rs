//! Which rules the next token goes by.

use crate::tokenizer::Span;

/// Spec: `#the-insertion-mode`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    Initial,
    BeforeHtml,
    BeforeHead,
    InHead,
    InHeadNoscript,
    AfterHead,
    InBody,
    Text,
    InTable,
    InTableText,
    InCaption,
    InColumnGroup,
    InTableBody,
    InRow,
    InCell,
    InTemplate,
    AfterBody,
    InFrameset,
    AfterFrameset,
    AfterAfterBody,
    AfterAfterFrameset,
}

impl Mode {
    /// Whether the mode has an entry for white space that differs from that for other characters.
    #[inline(always)]
    pub fn tells_space_apart(self) -> bool {
        !matches!(self, Self::InBody | Self::InCell | Self::Text)
    }
}

/// White space may stay in a table, but any other character takes the whole run out of it. So only
/// white space has to wait: from the first other character on, the outcome is known.
///
/// Spec: `#concept-pending-table-char-tokens`.
#[derive(Clone, Debug, Default)]
pub(super) struct PendingTableText {
    pub space: String,
    pub span: Span,
    pub leaves_table: bool,
}
