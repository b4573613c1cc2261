//! The sets of elements that the standard's rules refer to.

use super::{Namespace, Tag};

/// An element's name and namespace as one small number. `name` is a tag, or a number after the tags
/// for an unknown name. The HTML elements with a tag come first.
#[inline(always)]
pub(super) const fn name_index(namespace: Namespace, name: usize) -> usize {
    if name < Tag::COUNT {
        namespace as usize * Tag::COUNT + name
    } else {
        name * NAMESPACES.len() + namespace as usize
    }
}

/// The reverse of [`name_index`].
pub(super) fn split_name_index(index: usize) -> (Namespace, usize) {
    if index < KNOWN_NAMES {
        (NAMESPACES[index / Tag::COUNT], index % Tag::COUNT)
    } else {
        (NAMESPACES[index % NAMESPACES.len()], index / NAMESPACES.len())
    }
}

pub(super) const NAMESPACES: [Namespace; 3] = [Namespace::Html, Namespace::Svg, Namespace::MathMl];

/// The [`name_index`] of every tag is below this.
const KNOWN_NAMES: usize = Tag::COUNT * NAMESPACES.len();

/// A set of elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Category {
    /// Spec: `#special`.
    Special,
    /// The elements that bound the default scope. Spec: `#has-an-element-in-scope`.
    Scope,
    ListItemScope,
    ButtonScope,
    TableScope,
    /// The elements at which `<li>`, `<dd>` and `<dt>` stop looking for an item to close.
    ListItemSearchEnd,
    Heading,
    /// Spec: `#generate-implied-end-tags`.
    ImpliedEndTag,
    /// The elements that may be closed without an end tag and without an error.
    OptionalEndTag,
    /// The parts of a table that may hold only other parts.
    TableStructure,
    /// Spec: `#reset-the-insertion-mode-appropriately`.
    DecidesMode,
    /// Every element of SVG and MathML.
    Foreign,
    /// Spec: `#formatting`.
    Formatting,
    /// The elements that only group others, and whose start tag only closes a paragraph.
    Block,
    ListItem,
    /// The void elements that reopen formatting elements, and close nothing.
    VoidInline,
}

impl Category {
    const ALL: [Self; 16] = [
        Self::Special,
        Self::Scope,
        Self::ListItemScope,
        Self::ButtonScope,
        Self::TableScope,
        Self::ListItemSearchEnd,
        Self::Heading,
        Self::ImpliedEndTag,
        Self::OptionalEndTag,
        Self::TableStructure,
        Self::DecidesMode,
        Self::Foreign,
        Self::Formatting,
        Self::Block,
        Self::ListItem,
        Self::VoidInline,
    ];

    #[rustfmt::skip]
    pub const fn has_html(self, tag: Tag) -> bool {
        use Tag::*;
        match self {
            // Browsers leave `search` out.
            Self::Special => matches!(tag,
                Address | Applet | Area | Article | Aside | Base | Basefont | Bgsound | Blockquote
                | Body | Br | Button | Caption | Center | Col | Colgroup | Dd | Details | Dir | Div
                | Dl | Dt | Embed | Fieldset | Figcaption | Figure | Footer | Form | Frame
                | Frameset | H1 | H2 | H3 | H4 | H5 | H6 | Head | Header | Hgroup | Hr | Html
                | Iframe | Img | Input | Keygen | Li | Link | Listing | Main | Marquee | Menu | Meta
                | Nav | Noembed | Noframes | Noscript | Object | Ol | P | Param | Plaintext | Pre
                | Script | Section | Select | Source | Style | Summary | Table | Tbody | Td
                | Template | Textarea | Tfoot | Th | Thead | Title | Tr | Track | Ul | Wbr | Xmp),
            Self::Scope => matches!(tag,
                Applet | Caption | Html | Marquee | Object | Select | Table | Td | Template | Th),
            Self::ListItemScope => Self::Scope.has_html(tag) || matches!(tag, Ol | Ul),
            Self::ButtonScope => Self::Scope.has_html(tag) || matches!(tag, Button),
            Self::TableScope => matches!(tag, Html | Table | Template),
            Self::ListItemSearchEnd =>
                Self::Special.has_html(tag) && !matches!(tag, Address | Div | P),
            Self::Heading => matches!(tag, H1 | H2 | H3 | H4 | H5 | H6),
            Self::ImpliedEndTag => matches!(tag,
                Dd | Dt | Li | Optgroup | Option | P | Rb | Rp | Rt | Rtc),
            Self::OptionalEndTag => Self::ImpliedEndTag.has_html(tag) || matches!(tag,
                Body | Caption | Colgroup | Head | Html | Tbody | Td | Tfoot | Th | Thead | Tr),
            Self::TableStructure => matches!(tag, Table | Tbody | Tfoot | Thead | Tr),
            Self::DecidesMode => Self::TableStructure.has_html(tag) || matches!(tag,
                Body | Caption | Colgroup | Frameset | Head | Html | Td | Template | Th),
            Self::Foreign => false,
            Self::Formatting => matches!(tag,
                A | B | Big | Code | Em | Font | I | Nobr | S | Small | Strike | Strong | Tt | U),
            Self::Block => matches!(tag,
                Address | Article | Aside | Blockquote | Center | Details | Dialog | Dir | Div | Dl
                | Fieldset | Figcaption | Figure | Footer | Header | Hgroup | Main | Menu | Nav | Ol
                | P | Search | Section | Summary | Ul),
            Self::ListItem => matches!(tag, Dd | Dt | Li),
            Self::VoidInline => matches!(tag, Area | Br | Embed | Img | Keygen | Wbr),
        }
    }

    const fn has(self, namespace: Namespace, tag: Tag) -> bool {
        use Tag::*;
        let is_boundary = match namespace {
            Namespace::Html => return self.has_html(tag),
            Namespace::Svg => matches!(tag, Desc | ForeignObject | Title),
            Namespace::MathMl => matches!(tag, AnnotationXml | Mi | Mn | Mo | Ms | Mtext),
        };
        match self {
            Self::Special
            | Self::Scope
            | Self::ListItemScope
            | Self::ButtonScope
            | Self::ListItemSearchEnd => is_boundary,
            Self::Foreign => true,
            _ => false,
        }
    }

    /// The [`name_index`] of each tag in the set.
    #[inline]
    pub fn members(self) -> &'static [u16] {
        let (members, len) = &TABLES.members[self as usize];
        &members[..*len]
    }
}

/// The sets that one element is in.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Categories(u32);

impl Categories {
    #[inline(always)]
    pub fn of(namespace: Namespace, tag: Tag) -> Self {
        TABLES.categories[name_index(namespace, tag as usize)]
    }

    #[inline(always)]
    pub fn contains(self, category: Category) -> bool {
        self.0 & (1 << category as u32) != 0
    }
}

impl Tag {
    /// Whether the HTML element with this tag is in the category.
    #[inline(always)]
    pub(super) fn is(self, category: Category) -> bool {
        Categories::of(Namespace::Html, self).contains(category)
    }

    /// Whether the attributes of this start tag can bear on which elements are open. Those of
    /// formatting elements are compared, but there are never two `a` to compare.
    #[cfg(feature = "rewrite")]
    pub(crate) fn has_attributes_that_count(self) -> bool {
        matches!(self, Self::AnnotationXml | Self::Input | Self::Template)
            || (self.is(Category::Formatting) && self != Self::A)
    }
}

/// [`Category::has`], worked out at compile time in both directions.
struct Tables {
    categories: [Categories; KNOWN_NAMES],
    members: [([u16; KNOWN_NAMES], usize); Category::ALL.len()],
}

static TABLES: Tables = {
    let mut tables = Tables {
        categories: [Categories(0); KNOWN_NAMES],
        members: [([0; KNOWN_NAMES], 0); Category::ALL.len()],
    };
    let mut pair = 0;
    while pair < KNOWN_NAMES * Category::ALL.len() {
        let (category, name) = (Category::ALL[pair / KNOWN_NAMES], pair % KNOWN_NAMES);
        if category.has(NAMESPACES[name / Tag::COUNT], Tag::ALL[name % Tag::COUNT]) {
            tables.categories[name].0 |= 1 << category as u32;
            let (members, len) = &mut tables.members[category as usize];
            members[*len] = name as u16;
            *len += 1;
        }
        pair += 1;
    }
    tables
};
