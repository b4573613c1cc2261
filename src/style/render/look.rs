//! What is known of an element that shows.

use crate::style::computed::{Display, FontWeight, Length, ListStyle, WhiteSpace};
use crate::style::properties::Style;

/// How an element that shows is laid out.
#[derive(Clone, Copy, Debug)]
#[repr(align(8))] // so that a copy is one move
pub(crate) struct Look {
    pub flow: Flow,
    pub role: Role,
    pub spacing: Spacing,
    /// False under `visibility: hidden`, which a descendant can undo.
    pub is_visible: bool,
    pub is_bold: bool,
    pub is_italic: bool,
    pub list_style: ListStyle,
    pub(super) content: Content,
}

/// How an element stands among its siblings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flow {
    Inline,
    /// `<br>`.
    Break,
    Cell,
    Block,
    /// A block with space above and below.
    Paragraph,
}

/// What a reader makes of an element, besides its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Plain,
    Raised,
    Lowered,
    Struck,
    /// A box of its own within the line.
    Button,
    /// An `input`, a `select` or a `textarea`.
    Control,
    Image,
    /// The reading of a ruby.
    Gloss,
    /// Any MathML element.
    Formula,
    List,
    /// A list's item that counts.
    Item,
    Row,
}

/// What happens to white space in text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spacing {
    Collapse,
    /// It collapses, and none is left at either end.
    Trim,
    KeepLines,
    Keep,
}

/// Which of an element's children can show. Text does in the first four.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Content {
    All,
    /// All, and each is a block, as in a flex or grid container.
    Items,
    /// Not its own, but those that a shadow host assigns to this slot.
    Slotted,
    /// The root of the walk, whatever it says, and none of its siblings.
    Root,
    Elements,
    /// The first that applies, as in SVG's `switch`.
    Alternative,
    /// The summary of a closed `details`. The others are hidden.
    Summary,
    Nothing,
}

impl Look {
    /// What an element without a parent inherits.
    pub const INITIAL: Self = Self {
        flow: Flow::Inline,
        role: Role::Plain,
        spacing: Spacing::Collapse,
        is_visible: true,
        is_bold: false,
        is_italic: false,
        list_style: ListStyle::Bullet,
        content: Content::All,
    };

    /// The look of a child of which nothing is said.
    #[inline(always)]
    pub(super) fn inherited(self) -> Self {
        Self { flow: Flow::Inline, role: Role::Plain, content: Content::All, ..self }
    }

    /// Whether text directly in the element takes room.
    #[inline(always)]
    pub(super) fn holds_text(self) -> bool {
        self.content <= Content::Root
    }

    pub(super) fn set_flow(&mut self, flow: Flow) {
        self.flow = match (self.flow, flow) {
            (Flow::Break, _) | (Flow::Paragraph, Flow::Block) => self.flow,
            _ => flow,
        };
    }

    /// Applies `vertical-align` and `text-decoration`, unless the element has a role already.
    pub(super) fn set_marks(&mut self, shift: Option<Role>, is_struck: bool) {
        if self.role == Role::Plain {
            self.role = shift.or(is_struck.then_some(Role::Struck)).unwrap_or(Role::Plain);
        }
    }

    pub(super) fn set_display(&mut self, display: Display) {
        use Display::*;
        self.set_flow(match display {
            None => return,
            Inline | Contents => Flow::Inline,
            Block => Flow::Block,
            TableCell => Flow::Cell,
            _ if display.is_inline_level() => Flow::Inline,
            _ => Flow::Block,
        });
        let has_marker = matches!(
            display,
            ListItem | InlineListItem | FlowRootListItem | InlineFlowRootListItem
        );
        if self.role == Role::Item && !has_marker {
            self.role = Role::Plain;
        }
        let has_items =
            matches!(display, Flex | InlineFlex | Grid | InlineGrid | WebkitBox | WebkitInlineBox);
        if has_items && self.content == Content::All {
            self.content = Content::Items;
        }
    }
}

impl From<WhiteSpace> for Spacing {
    fn from(value: WhiteSpace) -> Self {
        match (value.preserves_spaces(), value.preserves_breaks()) {
            (true, _) => Self::Keep,
            (_, true) => Self::KeepLines,
            _ => Self::Collapse,
        }
    }
}

pub(super) fn is_bold(weight: FontWeight) -> bool {
    weight.0 >= 600.0
}

impl Role {
    /// The role that a style gives to an element that has none by its name.
    pub(super) fn of_shift(style: &Style) -> Option<Self> {
        match style.vertical_align.0 {
            Length::Keyword("super") => Some(Self::Raised),
            Length::Keyword("sub") => Some(Self::Lowered),
            _ => None,
        }
    }
}
