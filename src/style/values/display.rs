//! `display`, `visibility`, and the properties that bear on them.

use cssparser::Parser;

use super::keywords::{Keyword, Plain, keywords};
use super::{Context, Parsed, Value, invalid, required, word};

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
const LEVELS: [(&str, Display, Display); 10] = [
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

impl Value for Display {
    fn parse(input: &mut Parser<'_>, _: &Context<'_>) -> Parsed<Self> {
        let (mut outer, mut inner, mut marker) = (None, None, None);
        // The three parts come in any order.
        for _ in 0..3 {
            outer = outer.or_else(|| word(input, "block inline"));
            inner = inner.or_else(|| word(input, "flow flow-root flex grid table ruby math"));
            marker = marker.or_else(|| word(input, "list-item"));
        }
        let layout = match (outer, inner, marker) {
            (None, None, None) => return single_keyword(input.expect_ident()?),
            (_, None | Some("flow"), Some(_)) => "flow list-item",
            (_, Some("flow-root"), Some(_)) => "flow-root list-item",
            (_, Some(_), Some(_)) => return invalid(),
            (_, inner, None) => inner.unwrap_or("flow"),
        };
        let &(_, block, inline) = required(LEVELS.iter().find(|level| level.0 == layout))?;
        Ok(match (outer, layout) {
            (Some("inline"), _) | (None, "ruby" | "math") => inline,
            _ => block,
        })
    }
}

fn single_keyword(name: &str) -> Parsed<Display> {
    cssparser::match_ignore_ascii_case! { name,
        "-webkit-flex" => Ok(Display::Flex),
        "-webkit-inline-flex" => Ok(Display::InlineFlex),
        _ => required(Display::named(name)),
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
    pub(in crate::style) enum Float {
        None = "none",
        Left = "left",
        Right = "right",
        InlineStart = "inline-start",
        InlineEnd = "inline-end",
    }
}

keywords! {
    pub(in crate::style) enum Position {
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

impl Value for Appearance {
    fn parse(input: &mut Parser<'_>, _: &Context<'_>) -> Parsed<Self> {
        const NATIVE: &str = "auto button checkbox listbox menulist menulist-button meter \
            progress-bar radio searchfield textarea textfield";
        match word(input, NATIVE) {
            Some(_) => Ok(Self::Auto),
            None => required(word(input, "none base-select")).map(|_| Self::None),
        }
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

impl Value for LineClamp {
    fn parse(input: &mut Parser<'_>, _: &Context<'_>) -> Parsed<Self> {
        match word(input, "none") {
            Some(_) => Ok(Self::None),
            None => required((input.expect_integer()? > 0).then_some(Self::Lines)),
        }
    }
}

impl Plain for BoxOrient {}
impl Plain for Visibility {}
impl Plain for ContentVisibility {}
impl Plain for Float {}
impl Plain for Position {}
