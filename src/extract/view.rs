//! The one place that decides what a reader sees of an element, with or without style sheets.

use std::marker::PhantomData;

use super::hints::{HintReader, Hints};
use super::inline_style::Display;
use crate::dom::{Element, Namespace, Node, Tag};
#[cfg(feature = "style")]
use crate::style::{Style, Styles};

/// The least `font-weight` that shows as bold.
pub(super) const BOLD_WEIGHT: f32 = 600.0;

/// How a page is looked at. By default what is hidden is left out, and style sheets do not count,
/// because pages often hide their body until a script runs.
#[derive(Clone, Copy, Debug, Default)]
pub struct View<'a> {
    keeps_hidden: bool,
    #[cfg(feature = "style")]
    styles: Option<&'a Styles>,
    lifetime: PhantomData<&'a ()>,
}

/// How an element that shows is laid out.
#[derive(Clone, Copy, Debug)]
#[repr(align(8))] // so that a copy is one move
pub(super) struct Look {
    pub flow: Flow,
    pub spacing: Spacing,
    /// False under `visibility: hidden`, which a descendant can undo.
    pub is_visible: bool,
    pub is_bold: bool,
    /// Whether every child is a block.
    has_items: bool,
    content: Content,
}

/// How an element stands among its siblings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Flow {
    Inline,
    /// `<br>`.
    Break,
    Cell,
    Block,
    /// A block with space above and below.
    Paragraph,
}

/// What happens to white space in text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spacing {
    Collapse,
    KeepLines,
    Keep,
}

/// Which of an element's children can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Content {
    All,
    Elements,
    /// That of a closed `details`. The others are hidden.
    Summary,
}

/// Why an element does not show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unseen {
    /// The page hides it.
    Hidden,
    /// It is never text for a reader: a script, or a fallback for an older browser.
    NotContent,
}

impl Look {
    /// What an element without a parent inherits.
    pub const INITIAL: Self = Self {
        flow: Flow::Inline,
        spacing: Spacing::Collapse,
        is_visible: true,
        is_bold: false,
        has_items: false,
        content: Content::All,
    };

    /// Whether text directly in the element shows.
    #[inline]
    pub fn shows_text(self) -> bool {
        self.is_visible && self.content == Content::All
    }

    fn set_flow(&mut self, flow: Flow) {
        self.flow = match (self.flow, flow) {
            (Flow::Break, _) | (Flow::Paragraph, Flow::Block) => self.flow,
            _ => flow,
        };
    }
}

impl<'a> View<'a> {
    /// Whether to keep what the page hides. Scripts and fallbacks are left out all the same.
    #[must_use]
    pub fn keep_hidden(mut self, keep: bool) -> Self {
        self.keeps_hidden = keep;
        self
    }

    /// Takes what is hidden, and what is a block, from `styles`, which must be the document's own.
    #[cfg(feature = "style")]
    #[must_use]
    pub fn with_styles(mut self, styles: &'a Styles) -> Self {
        self.styles = Some(styles);
        self
    }

    #[cfg(feature = "style")]
    pub(super) fn style(self, element: Element<'_>) -> Option<&'a Style> {
        Some(self.styles?.get(element))
    }

    /// How `element` shows inside a parent that looks like `parent`.
    #[inline(always)]
    pub(super) fn look(
        self,
        element: Element<'_>,
        parent: Look,
        hints: &mut HintReader,
    ) -> Result<Look, Unseen> {
        let inherited =
            Look { flow: Flow::Inline, has_items: false, content: Content::All, ..parent };
        let mut look = match element.namespace() {
            Namespace::Html => html_look(element, inherited),
            Namespace::Svg => svg_look(element, parent, inherited),
            Namespace::MathMl => math_look(element, inherited),
        }
        .ok_or(Unseen::NotContent)?;

        let is_displayed = self.apply_style(element, parent, hints, &mut look);
        if !is_displayed && element.is(Tag::Dialog) && !element.has_attribute("open") {
            return Err(Unseen::NotContent);
        }
        if self.keeps_hidden {
            look.is_visible = true;
            return Ok(look);
        }
        let is_folded = parent.content == Content::Summary && !is_first_summary(element);
        if !is_displayed || is_folded {
            return Err(Unseen::Hidden);
        }
        if element.is(Tag::Details) && !element.has_attribute("open") {
            look.content = Content::Summary;
        }
        Ok(look)
    }

    /// Changes `look` as the element's style says, and returns whether it is displayed.
    #[inline(always)]
    fn apply_style(
        self,
        element: Element<'_>,
        parent: Look,
        hints: &mut HintReader,
        look: &mut Look,
    ) -> bool {
        #[cfg(feature = "style")]
        if let Some(style) = self.style(element) {
            let is_until_found = hints.of(element).is_some_and(|hints| hints.is_until_found);
            return apply_computed(element, style, look) && !is_until_found;
        }
        if parent.has_items {
            look.set_flow(Flow::Block);
        }
        let is_displayed = !element.is(Tag::Dialog) || element.has_attribute("open");
        match hints.of(element) {
            None => is_displayed,
            Some(hints) => apply_hints(hints, parent, look, is_displayed),
        }
    }
}

fn apply_hints(hints: Hints, parent: Look, look: &mut Look, mut is_displayed: bool) -> bool {
    let style = hints.style;
    is_displayed &= !hints.is_hidden;
    match style.display.value {
        Some(Display::None) => is_displayed = false,
        Some(Display::Box { flow, has_items }) => {
            look.set_flow(flow);
            (is_displayed, look.has_items) = (true, has_items);
        }
        None => {}
    }
    if parent.has_items || [style.floats.value, style.is_absolute.value].contains(&Some(true)) {
        look.set_flow(Flow::Block);
    }
    look.is_visible = style.is_visible.value.unwrap_or(look.is_visible);
    look.is_bold = style.is_bold.value.unwrap_or(look.is_bold);
    look.spacing = style.spacing.value.unwrap_or(look.spacing);
    is_displayed && !hints.is_until_found
}

#[cfg(feature = "style")]
fn apply_computed(element: Element<'_>, style: &Style, look: &mut Look) -> bool {
    use crate::style::{Display, Visibility};

    match style.display {
        Display::None => {}
        Display::TableCell => look.set_flow(Flow::Cell),
        Display::Contents => look.set_flow(Flow::Inline),
        // A browser reads these as lines, though they are not laid out as blocks.
        _ if element.is(Tag::Option) || !element.is_html() => {}
        display if display.is_inline_level() => look.set_flow(Flow::Inline),
        _ => look.set_flow(Flow::Block),
    }
    look.is_visible = style.visibility == Visibility::Visible;
    look.is_bold = style.font_weight.0 >= BOLD_WEIGHT;
    look.spacing = match style.white_space {
        value if value.preserves_spaces() => Spacing::Keep,
        value if value.preserves_breaks() => Spacing::KeepLines,
        _ => Spacing::Collapse,
    };
    !style.display.is_none() && !style.hides_contents()
}

fn is_first_summary(element: Element<'_>) -> bool {
    let is_summary = |node: Node<'_>| node.as_element().is_some_and(|it| it.is(Tag::Summary));
    is_summary(element.node()) && !element.previous_siblings().any(is_summary)
}

/// The look that a browser gives an HTML element by its name; `None` if it is not content.
#[inline(always)]
fn html_look(element: Element<'_>, mut look: Look) -> Option<Look> {
    use Tag::*;
    match element.tag() {
        Audio | Canvas | Datalist | Head | Iframe | Meter | Noembed | Noframes | Noscript
        | Progress | Rp | Script | Style | Template | Textarea | Title | Video => return None,
        Address | Article | Aside | Body | Caption | Center | Dd | Details | Dialog | Dir | Div
        | Dl | Dt | Fieldset | Figcaption | Footer | Form | Header | Hgroup | Hr | Html
        | Legend | Li | Main | Menu | Nav | Ol | Optgroup | Option | Search | Section | Summary
        | Table | Tbody | Tfoot | Thead | Tr | Ul => look.flow = Flow::Block,
        Blockquote | Figure | H1 | H2 | H3 | H4 | H5 | H6 | P => look.flow = Flow::Paragraph,
        Listing | Plaintext | Pre | Xmp => {
            (look.flow, look.spacing) = (Flow::Paragraph, Spacing::Keep);
        }
        Td | Th => look.flow = Flow::Cell,
        Br => look.flow = Flow::Break,
        B | Strong => look.is_bold = true,
        Nobr => look.spacing = Spacing::Collapse,
        Select => look.content = Content::Elements,
        _ => {}
    }
    Some(look)
}

/// In a drawing, characters show only inside `text` and `foreignObject`.
fn svg_look(element: Element<'_>, parent: Look, mut look: Look) -> Option<Look> {
    match element.name() {
        "desc" | "metadata" | "script" | "style" | "title" => return None,
        _ if is_spare_alternative(element) => return None,
        "text" | "foreignObject" => look.flow = Flow::Block,
        "a" | "textPath" | "tspan" => look.content = parent.content,
        _ => look.content = Content::Elements,
    }
    Some(look)
}

/// Each token of a formula is a block, so that `<mn>1</mn><mn>2</mn>` does not read as twelve.
fn math_look(element: Element<'_>, mut look: Look) -> Option<Look> {
    match element.name() {
        "annotation" | "annotation-xml" | "mphantom" => return None,
        _ if is_spare_alternative(element) => return None,
        "mi" | "mn" | "mo" | "ms" | "mtext" => look.flow = Flow::Block,
        _ => look.content = Content::Elements,
    }
    Some(look)
}

/// Whether the element's parent shows only its first child, and this is another.
fn is_spare_alternative(element: Element<'_>) -> bool {
    let chooses = |parent: Element<'_>| matches!(parent.name(), "switch" | "semantics" | "maction");
    element.parent_element().is_some_and(chooses) && element.previous_element().is_some()
}
