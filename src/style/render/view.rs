//! The one place that decides what shows of an element, with or without style sheets.

use super::attributes::{AttributeReader, Stated};
use super::defaults::{self, Presence};
use super::look::{Content, Flow, Look, Role, Spacing, is_bold};
use crate::dom::{Element, Namespace, Tag};
use crate::style::computed::{ContentVisibility, Decoration, Display, FontStyle, Visibility};
use crate::style::properties::Style;
use crate::style::styles::Styles;

/// How a page is looked at. By default what is hidden is left out, and style sheets do not count,
/// because pages often hide their body until a script runs.
#[derive(Clone, Copy, Debug, Default)]
pub struct View<'a> {
    keeps_hidden: bool,
    /// Whether it is of every box, as the render tree is, and not only of what is read.
    pub(super) is_of_boxes: bool,
    styles: Option<&'a Styles>,
    removed: Option<&'a ElementSet>,
    pub(super) chosen: Option<&'a ElementSet>,
}

/// Some elements of one document, for [`View::only`] and [`View::without`]. Collect it from an
/// iterator, such as the matches of a selector.
#[derive(Clone, Debug, Default)]
pub struct ElementSet {
    /// A bit for each node.
    words: Vec<u64>,
}

impl ElementSet {
    /// Whether `element` is in the set.
    #[inline]
    pub fn contains(&self, element: Element<'_>) -> bool {
        let index = element.id().index();
        self.words.get(index / 64).is_some_and(|word| word >> (index % 64) & 1 == 1)
    }

    /// Whether the set has no elements.
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }
}

impl<'d> FromIterator<Element<'d>> for ElementSet {
    fn from_iter<I: IntoIterator<Item = Element<'d>>>(elements: I) -> Self {
        let mut words = Vec::new();
        for index in elements.into_iter().map(|element| element.id().index()) {
            words.resize(words.len().max(index / 64 + 1), 0);
            words[index / 64] |= 1 << (index % 64);
        }
        Self { words }
    }
}

/// Why an element does not show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unseen {
    /// The page hides it.
    Hidden,
    /// It is never text for a reader: a script, or a fallback for an older browser.
    NotContent,
}

impl<'a> View<'a> {
    /// Whether to keep what the page hides. Scripts and fallbacks are left out all the same.
    #[must_use]
    pub fn keep_hidden(mut self, keep: bool) -> Self {
        self.keeps_hidden = keep;
        self
    }

    /// Takes what is hidden, and what is a block, from `styles`, which must be the document's own.
    #[must_use]
    pub fn with_styles(mut self, styles: &'a Styles) -> Self {
        self.styles = Some(styles);
        self
    }

    /// Reads the page as if these elements, and all that is in them, were not there.
    #[must_use]
    pub fn without(mut self, elements: &'a ElementSet) -> Self {
        self.removed = Some(elements);
        self
    }

    /// Reads only these elements, each as a block. One inside another is read once, and one that the
    /// page hides stays hidden.
    #[must_use]
    pub fn only(mut self, elements: &'a ElementSet) -> Self {
        self.chosen = Some(elements);
        self
    }

    pub(super) fn of_boxes(styles: &'a Styles) -> Self {
        Self { is_of_boxes: true, ..Self::default().with_styles(styles) }
    }

    /// The computed style, if there are styles and the cascade reached the element.
    #[inline]
    pub(crate) fn style(self, element: Element<'_>) -> Option<&'a Style> {
        let styles = self.styles?;
        let style = styles.get(element);
        (!std::ptr::eq(style, styles.get(element.document().root()))).then_some(style)
    }

    /// How `element` shows inside a parent that looks like `parent`. The look is set even if it
    /// does not show.
    #[inline(always)]
    pub(super) fn look<'d>(
        &self,
        element: Element<'d>,
        parent: Look,
        attributes: &mut AttributeReader<'d>,
        look: &mut Look,
    ) -> Result<(), Unseen> {
        *look = parent.inherited();
        let presence = defaults::apply(element, parent, !self.is_of_boxes, look);
        if presence == Presence::Undrawn
            || presence == Presence::Apparatus && !self.is_of_boxes
            || parent.content == Content::Alternative && !defaults::is_first_alternative(element)
            || self.removed.is_some_and(|removed| removed.contains(element))
        {
            return Err(Unseen::NotContent);
        }

        let mut is_displayed = presence == Presence::Shown;
        let computed = self.style(element);
        let mut is_until_found = false;
        if let Some(stated) = attributes.of(element) {
            is_until_found = stated.is_until_found && !self.is_of_boxes;
            if computed.is_none() {
                is_displayed = apply_stated(element, stated, is_displayed, look);
            }
            let is_lifted = stated.style.is_relative && stated.style.lifts;
            look.set_marks((is_lifted && look.flow == Flow::Inline).then_some(Role::Raised), false);
        }
        match computed {
            Some(style) => is_displayed = self.apply_computed(element, style, look),
            None if parent.content == Content::Items => look.set_flow(Flow::Block),
            None => {}
        }

        if !is_displayed && presence != Presence::Shown {
            return Err(Unseen::NotContent);
        }
        if self.keeps_hidden {
            look.is_visible = true;
            return Ok(());
        }
        let is_folded = parent.content == Content::Summary && !defaults::is_first_summary(element);
        if !is_displayed || is_folded || is_until_found {
            return Err(Unseen::Hidden);
        }
        if element.is(Tag::Details) && !element.has_attribute("open") {
            look.content = look.content.max(Content::Summary);
        }
        Ok(())
    }

    /// Changes `look` as the cascade says, and returns whether the element is displayed.
    fn apply_computed(&self, element: Element<'_>, style: &Style, look: &mut Look) -> bool {
        if takes_display(element) {
            look.set_display(style.display);
        }
        look.is_visible = style.visibility == Visibility::Visible;
        look.is_bold = is_bold(style.font_weight);
        look.is_italic = style.font_style != FontStyle::Normal;
        look.list_style = style.list_style_type;
        look.set_marks(
            Role::of_shift(style),
            style.text_decoration_line == Decoration::LineThrough,
        );
        if look.spacing != Spacing::Trim {
            look.spacing = style.white_space.into();
        }
        let hides_contents = style.content_visibility == ContentVisibility::Hidden
            && style.display != Display::Inline;
        if hides_contents && self.is_of_boxes {
            look.content = Content::Nothing;
        }
        !style.display.is_none() && (!hides_contents || self.is_of_boxes)
    }
}

/// The parts of a drawing or a formula are placed by rules of their own.
fn takes_display(element: Element<'_>) -> bool {
    element.namespace() == Namespace::Html || matches!(element.tag(), Tag::Svg | Tag::Math)
}

/// Changes `look` as the attributes say, and returns whether the element is displayed.
fn apply_stated(element: Element<'_>, stated: Stated, by_default: bool, look: &mut Look) -> bool {
    let style = stated.style;
    if let Some(display) = style.display.filter(|_| takes_display(element)) {
        look.set_display(display);
    }
    if style.floats || style.is_absolute {
        look.set_flow(Flow::Block);
    }
    look.is_visible = style.is_visible.unwrap_or(look.is_visible);
    look.is_bold = style.is_bold.unwrap_or(look.is_bold);
    look.is_italic = style.is_italic.unwrap_or(look.is_italic);
    look.spacing = style.spacing.unwrap_or(look.spacing);
    look.list_style = style.list_style.unwrap_or(look.list_style);
    look.set_marks(style.shift, style.is_struck);
    let hides_contents = style.hides_contents
        && (look.flow != Flow::Inline || style.display.is_some_and(|it| it != Display::Inline));
    let is_displayed = style.display.map_or(by_default && !stated.is_hidden, |it| !it.is_none());
    is_displayed && !hides_contents
}
