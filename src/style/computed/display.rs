//! `display`, `visibility`, and the properties that bear on them.

use super::keywords::keywords;

keywords! {
    /// A computed `display`.
    #[non_exhaustive]
    pub enum Display {
        None = "none",
        Contents = "contents",
        Block = "block",
        Inline = "inline",
        FlowRoot = "flow-root",
        InlineBlock = "inline-block",
        ListItem = "list-item",
        InlineListItem = "inline list-item",
        FlowRootListItem = "flow-root list-item",
        InlineFlowRootListItem = "inline flow-root list-item",
        Flex = "flex",
        InlineFlex = "inline-flex",
        Grid = "grid",
        InlineGrid = "inline-grid",
        WebkitBox = "-webkit-box",
        WebkitInlineBox = "-webkit-inline-box",
        Table = "table",
        InlineTable = "inline-table",
        TableCaption = "table-caption",
        TableCell = "table-cell",
        TableColumn = "table-column",
        TableColumnGroup = "table-column-group",
        TableFooterGroup = "table-footer-group",
        TableHeaderGroup = "table-header-group",
        TableRow = "table-row",
        TableRowGroup = "table-row-group",
        BlockRuby = "block ruby",
        Ruby = "ruby",
        RubyText = "ruby-text",
        BlockMath = "block math",
        Math = "math",
    }
}

/// Each inner layout, with the block-level and the inline-level value that have it.
pub(in crate::style) const LEVELS: [(&str, Display, Display); 10] = [
    ("flow", Display::Block, Display::Inline),
    ("flow-root", Display::FlowRoot, Display::InlineBlock),
    ("flow list-item", Display::ListItem, Display::InlineListItem),
    ("flow-root list-item", Display::FlowRootListItem, Display::InlineFlowRootListItem),
    ("flex", Display::Flex, Display::InlineFlex),
    ("grid", Display::Grid, Display::InlineGrid),
    ("-webkit-box", Display::WebkitBox, Display::WebkitInlineBox),
    ("table", Display::Table, Display::InlineTable),
    ("ruby", Display::BlockRuby, Display::Ruby),
    ("math", Display::BlockMath, Display::Math),
];

impl Display {
    /// Whether the element and all inside it are left out.
    pub fn is_none(self) -> bool {
        self == Self::None
    }

    /// Whether the box takes lines of its own. The parts of a table are not block-level.
    pub fn is_block_level(self) -> bool {
        LEVELS.iter().any(|&(_, block, _)| block == self)
    }

    /// Whether the box sits within a line.
    pub fn is_inline_level(self) -> bool {
        self == Self::RubyText || LEVELS.iter().any(|&(_, _, inline)| inline == self)
    }

    pub(in crate::style) fn blockified(self) -> Self {
        match self {
            Self::None | Self::Contents => self,
            Self::InlineBlock => Self::Block,
            _ => self.levels().map_or(Self::Block, |(block, _)| block),
        }
    }

    pub(in crate::style) fn inlinified(self) -> Self {
        match self {
            Self::Block => Self::InlineBlock,
            _ => self.levels().map_or(self, |(_, inline)| inline),
        }
    }

    fn levels(self) -> Option<(Self, Self)> {
        let mut pairs = LEVELS.iter().map(|&(_, block, inline)| (block, inline));
        pairs.find(|&(block, inline)| self == block || self == inline)
    }
}

keywords! {
    /// A computed `visibility`.
    pub enum Visibility {
        Visible = "visible",
        Hidden = "hidden",
        Collapse = "collapse",
    }
}

keywords! {
    pub(crate) enum ContentVisibility {
        Visible = "visible",
        Auto = "auto",
        Hidden = "hidden",
    }
}

keywords! {
    pub(crate) enum Float {
        None = "none",
        Left = "left",
        Right = "right",
        InlineStart = "inline-start",
        InlineEnd = "inline-end",
    }
}

keywords! {
    pub(crate) enum Position {
        Static = "static",
        Relative = "relative",
        Sticky = "sticky",
        Absolute = "absolute",
        Fixed = "fixed",
    }
}

keywords! {
    /// `appearance`: whether a control is drawn as the system draws it.
    pub(in crate::style) enum Appearance {
        None = "none",
        Auto = "auto",
    }
}

keywords! {
    pub(in crate::style) enum BoxOrient {
        Horizontal = "horizontal",
        Vertical = "vertical",
        InlineAxis = "inline-axis",
        BlockAxis = "block-axis",
    }
}

keywords! {
    /// All that matters of `-webkit-line-clamp`: whether there is one.
    pub(in crate::style) enum LineClamp {
        None = "none",
        Lines = "lines",
    }
}
