//! What a start tag's rule would test for, as bits, and how each element changes them.

use std::ops::BitOr;

use super::Tag;
use super::category::Category;
use crate::tokenizer::{State, name_key};

/// What may be true where a token stands. A fact that is set in error only costs time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Situation(u32);

impl Situation {
    pub const NONE: Self = Self(0);
    /// Each formatting element after the last marker, by its tag.
    pub const FORMATTING: Self = Self((2 << Tag::U as u32) - 2);

    pub const P_IN_SCOPE: Self = Self(1 << 15);
    /// A new `li`, `dd` or `dt` would find one to close.
    pub const ITEM_OPEN: Self = Self(1 << 16);
    pub const BUTTON_OPEN: Self = Self(1 << 17);
    pub const SELECT_OPEN: Self = Self(1 << 18);
    pub const SCRIPTING: Self = Self(1 << 19);
    pub const XHTML: Self = Self(1 << 20);
    /// A `frameset` could still replace the body.
    pub const FRAMESET_OK: Self = Self(1 << 21);
    /// The token ends in `/>`.
    pub const SELF_CLOSING: Self = Self(1);

    /// The current node is a heading.
    pub const AT_HEADING: Self = Self(1 << 22);
    /// The current node has an implied end tag.
    pub const AT_IMPLIED_END: Self = Self(1 << 23);

    // Exactly one of these places is set.
    /// In the body, a cell or a caption.
    pub const IN_BODY: Self = Self(1 << 24);
    pub const IN_HEAD: Self = Self(1 << 25);
    pub const IN_TABLE: Self = Self(1 << 26);
    pub const IN_SECTION: Self = Self(1 << 27);
    pub const IN_ROW: Self = Self(1 << 28);
    pub const IN_SVG: Self = Self(1 << 29);
    pub const IN_RAW_TEXT: Self = Self(1 << 30);
    /// Where no shortcut is taken.
    pub const ELSEWHERE: Self = Self(1 << 31);

    const PLACES: Self = Self(0xFF << 24);

    /// The formatting element with this tag.
    pub const fn formatting(tag: Tag) -> Self {
        Self(1 << tag as u32)
    }

    #[inline(always)]
    pub const fn has_any(self, facts: Self) -> bool {
        self.0 & facts.0 != 0
    }

    /// These facts, if the `condition` holds.
    #[inline(always)]
    pub const fn only_if(self, condition: bool) -> Self {
        Self(self.0 * condition as u32)
    }

    const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn but(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// The facts that come of the current node alone.
    #[inline(always)]
    pub const fn at(tag: Tag) -> Self {
        RULES[tag as usize].adds.but(Self(!(Self::AT_HEADING.0 | Self::AT_IMPLIED_END.0)))
    }
}

impl BitOr for Situation {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.and(other)
    }
}

/// When a start tag does nothing but insert its element, and what then holds inside it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rule {
    /// The [`exact_key`] of the name.
    pub key: u64,
    /// Any of these leaves the tag to the insertion modes.
    pub obstacles: Situation,
    ends: Situation,
    adds: Situation,
    pub is_void: bool,
    pub is_formatting: bool,
    /// How the tokenizer reads the element's content.
    pub state: State,
}

impl Rule {
    #[inline(always)]
    pub fn of(tag: Tag) -> &'static Self {
        &RULES[tag as usize]
    }

    /// The situation inside the element, given the one `outside`.
    #[inline(always)]
    pub fn inside(&self, outside: Situation) -> Situation {
        outside.but(self.ends) | self.adds
    }
}

/// The key of no name.
pub(super) const NO_KEY: u64 = u64::MAX;

/// A name's key if that identifies it, and otherwise [`NO_KEY`].
pub(super) const fn exact_key(key: u64) -> u64 {
    if key >> 56 == 0 { key } else { NO_KEY }
}

const fn rule(tag: Tag) -> Rule {
    use Situation as S;
    use Tag::*;
    let in_head = S::IN_BODY.and(S::IN_HEAD);
    let in_tables = S::IN_TABLE.and(S::IN_SECTION).and(S::IN_ROW);
    let is_formatting = Category::Formatting.has_html(tag);

    // Where the element may start, what its rule would test for there, and the place inside it.
    let (places, tests, inside) = match tag {
        Script | Style => (in_head.and(in_tables), S::XHTML, Some(S::IN_RAW_TEXT)),
        Title => (in_head, S::XHTML, Some(S::IN_RAW_TEXT)),
        Iframe => (S::IN_BODY, S::XHTML, Some(S::IN_RAW_TEXT)),
        Base | Link | Meta => (in_head, S::NONE, None),
        Param | Source | Track => (S::IN_BODY, S::NONE, None),
        _ if Category::VoidInline.has_html(tag) => (S::IN_BODY, S::NONE, None),
        Input => (S::IN_BODY, S::SELECT_OPEN, None),
        Hr => (S::IN_BODY, S::SELECT_OPEN.and(S::P_IN_SCOPE), None),
        Table => (S::IN_BODY, S::P_IN_SCOPE, Some(S::IN_TABLE)),
        Tbody | Tfoot | Thead => (S::IN_TABLE, S::NONE, Some(S::IN_SECTION)),
        Tr => (S::IN_SECTION, S::NONE, Some(S::IN_ROW)),
        Td | Th => (S::IN_ROW, S::NONE, Some(S::IN_BODY)),
        Svg => (S::IN_BODY, S::NONE, Some(S::IN_SVG)),
        _ => match tests_in_body(tag) {
            Some(tests) => (S::IN_BODY, tests, Some(S::IN_BODY)),
            None => (S::NONE, S::NONE, None),
        },
    };
    let (inside, is_void) = match inside {
        Some(place) => (place, false),
        None => (S::NONE, true),
    };
    // The content of `svg` may do so.
    let rules_out_frameset = Category::ListItem.has_html(tag)
        || Category::VoidInline.has_html(tag)
        || matches!(tag, Button | Hr | Iframe | Input | Select | Svg | Table);
    let tests = tests.and(S::FRAMESET_OK.only_if(rules_out_frameset));
    Rule {
        key: exact_key(name_key(tag.as_str())),
        obstacles: S::PLACES.but(places).and(tests).and(S::SELF_CLOSING.only_if(!is_void)),
        ends: (S::PLACES.and(S::AT_HEADING).and(S::AT_IMPLIED_END))
            .and(S::P_IN_SCOPE.only_if(Category::ButtonScope.has_html(tag)))
            .and(S::ITEM_OPEN.only_if(Category::ListItemSearchEnd.has_html(tag)))
            .and(S::FORMATTING.only_if(matches!(tag, Td | Th))),
        adds: (inside.and(S::P_IN_SCOPE.only_if(matches!(tag, P))))
            .and(S::ITEM_OPEN.only_if(Category::ListItem.has_html(tag)))
            .and(S::BUTTON_OPEN.only_if(matches!(tag, Button)))
            .and(S::SELECT_OPEN.only_if(matches!(tag, Select)))
            .and(S::AT_HEADING.only_if(Category::Heading.has_html(tag)))
            .and(S::AT_IMPLIED_END.only_if(Category::ImpliedEndTag.has_html(tag)))
            .and(if is_formatting { S::formatting(tag) } else { S::NONE }),
        is_void,
        is_formatting,
        state: match tag {
            Script => State::ScriptData,
            Style | Iframe => State::Rawtext,
            Title => State::Rcdata,
            _ => State::Data,
        },
    }
}

/// What "in body" tests for before it inserts the element, or `None` if it does more than that.
const fn tests_in_body(tag: Tag) -> Option<Situation> {
    use Situation as S;
    use Tag::*;
    Some(match tag {
        _ if Category::Block.has_html(tag) => S::P_IN_SCOPE,
        _ if Category::Heading.has_html(tag) => S::P_IN_SCOPE.and(S::AT_HEADING),
        _ if Category::ListItem.has_html(tag) => S::P_IN_SCOPE.and(S::ITEM_OPEN),
        Button => S::BUTTON_OPEN,
        Select => S::SELECT_OPEN,
        Noscript => S::SCRIPTING,
        _ if Category::ImpliedEndTag.has_html(tag) => S::AT_IMPLIED_END,
        Nobr | Image | Math => return None,
        _ if Category::Formatting.has_html(tag) => S::formatting(tag),
        _ if Category::Special.has_html(tag) => return None,
        _ => S::NONE,
    })
}

static RULES: [Rule; Tag::COUNT] = {
    let (mut rules, mut index) = ([rule(Tag::Other); Tag::COUNT], 1);
    rules[0].key = NO_KEY;
    while index < Tag::COUNT {
        rules[index] = rule(Tag::ALL[index]);
        index += 1;
    }
    rules
};
