//! How an element shows by its name alone.

use super::look::{Content, Flow, Look, Role, Spacing};
use crate::dom::{Element, Namespace, Tag};
use crate::style::computed::ListStyle;

/// Whether an element shows when its style says nothing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Presence {
    Shown,
    /// A closed dialog, which a style can open.
    Closed,
    /// A script or the like. A style can display it, but it is never what the page has to say.
    Apparatus,
    /// No style can make it show.
    Undrawn,
}

/// Changes an inherited `look` to that of `element`. A reader, as against the render tree, gets no
/// fallback for an older browser, and reads a control by its value.
#[inline(always)]
pub(super) fn apply(
    element: Element<'_>,
    parent: Look,
    is_read: bool,
    look: &mut Look,
) -> Presence {
    match element.namespace() {
        Namespace::Html => html(element, is_read, look),
        Namespace::Svg => svg(element, parent, look),
        Namespace::MathMl => math(element, look),
    }
}

/// How an element stands among its siblings when no style says otherwise; `None` if it is not read.
#[inline]
pub(crate) fn default_flow(element: Element<'_>) -> Option<Flow> {
    let mut look = Look::INITIAL;
    let is_shown = apply(element, Look::INITIAL, true, &mut look) == Presence::Shown;
    (is_shown && look.content != Content::Nothing).then_some(look.flow)
}

#[inline(always)]
fn html(element: Element<'_>, is_read: bool, look: &mut Look) -> Presence {
    use Tag::*;
    match element.tag() {
        Datalist | Head | Noembed | Noframes | Rp | Script | Style | Template | Title => {
            return Presence::Apparatus;
        }
        Noscript if is_read || element.document().scripting() => return Presence::Undrawn,
        Canvas if is_read || element.document().scripting() => look.content = Content::Nothing,
        Audio | Iframe | Meter | Progress | Video => look.content = Content::Nothing,
        Input | Select | Textarea if is_read => {
            (look.role, look.content) = (Role::Control, Content::Nothing);
        }
        Select => look.content = Content::Elements,
        Address | Article | Aside | Body | Caption | Center | Dd | Details | Div | Dl | Dt
        | Fieldset | Figcaption | Footer | Form | Header | Hgroup | Hr | Html | Legend | Main
        | Nav | Optgroup | Option | Search | Section | Summary | Table | Tbody | Tfoot | Thead => {
            look.flow = Flow::Block;
        }
        Dialog => {
            look.flow = Flow::Block;
            if !element.has_attribute("open") {
                return Presence::Closed;
            }
        }
        Blockquote | Figure | H1 | H2 | H3 | H4 | H5 | H6 | P => look.flow = Flow::Paragraph,
        Listing | Plaintext | Pre | Xmp => {
            (look.flow, look.spacing) = (Flow::Paragraph, Spacing::Keep);
        }
        Dir | Menu | Ul => {
            (look.flow, look.role) = (Flow::Block, Role::List);
            look.list_style = ListStyle::Bullet;
        }
        Ol => {
            (look.flow, look.role) = (Flow::Block, Role::List);
            look.list_style = list_type(element).unwrap_or(ListStyle::Decimal);
        }
        Li => {
            (look.flow, look.role) = (Flow::Block, Role::Item);
            look.list_style = list_type(element).unwrap_or(look.list_style);
        }
        Tr => (look.flow, look.role) = (Flow::Block, Role::Row),
        Td | Th => look.flow = Flow::Cell,
        Br => look.flow = Flow::Break,
        B | Strong => look.is_bold = true,
        Cite | Dfn | Em | I | Var => look.is_italic = true,
        Sup => look.role = Role::Raised,
        Sub => look.role = Role::Lowered,
        Del | S | Strike => look.role = Role::Struck,
        Button => look.role = Role::Button,
        Img => look.role = Role::Image,
        Rt => (look.role, look.spacing) = (Role::Gloss, Spacing::Trim),
        Nobr => look.spacing = Spacing::Collapse,
        _ => {}
    }
    Presence::Shown
}

#[inline]
fn list_type(element: Element<'_>) -> Option<ListStyle> {
    ListStyle::from_attribute(element.attribute("type")?)
}

/// In a drawing, characters show only inside `text` and `foreignObject`.
fn svg(element: Element<'_>, parent: Look, look: &mut Look) -> Presence {
    match element.name() {
        name if is_undrawn_svg(name) => return Presence::Undrawn,
        "text" | "foreignObject" => look.flow = Flow::Block,
        "a" | "textPath" | "tspan" if parent.holds_text() => {}
        "switch" => look.content = Content::Alternative,
        _ => look.content = Content::Elements,
    }
    Presence::Shown
}

fn is_undrawn_svg(name: &str) -> bool {
    matches!(name, "desc" | "metadata" | "script" | "style" | "title")
        || matches!(name, "clipPath" | "defs" | "filter" | "marker" | "mask" | "pattern" | "symbol")
        || matches!(name, "linearGradient" | "radialGradient")
}

fn math(element: Element<'_>, look: &mut Look) -> Presence {
    (look.role, look.content) = (Role::Formula, Content::Elements);
    match element.name() {
        "annotation" | "annotation-xml" => return Presence::Apparatus,
        "mi" | "mn" | "mo" | "ms" => (look.content, look.spacing) = (Content::All, Spacing::Trim),
        "mtext" => look.content = Content::All,
        "maction" | "semantics" => look.content = Content::Alternative,
        "mphantom" => look.is_visible = false,
        "mtr" | "mlabeledtr" => look.flow = Flow::Block,
        "mtd" => look.flow = Flow::Cell,
        "math"
            if element.attribute("display").is_some_and(|it| it.eq_ignore_ascii_case("block")) =>
        {
            look.flow = Flow::Block;
        }
        _ => {}
    }
    Presence::Shown
}

/// Whether this is the child that a `switch`, `semantics` or `maction` shows.
pub(super) fn is_first_alternative(element: Element<'_>) -> bool {
    applies(element) && !element.previous_siblings().filter_map(|it| it.as_element()).any(applies)
}

/// Whether an alternative's conditions hold, in a browser set to English.
fn applies(element: Element<'_>) -> bool {
    let is_known = |url: &str| [Namespace::Html.url(), Namespace::MathMl.url()].contains(&url);
    let is_english = |language: &str| {
        (language.trim_ascii().split('-').next()).is_some_and(|it| it.eq_ignore_ascii_case("en"))
    };
    !matches!(element.name(), "desc" | "metadata" | "title")
        && element.attribute("requiredExtensions").is_none_or(is_known)
        && element.attribute("systemLanguage").is_none_or(|list| list.split(',').any(is_english))
}

pub(super) fn is_first_summary(element: Element<'_>) -> bool {
    let is_summary = |element: Element<'_>| element.is(Tag::Summary);
    is_summary(element)
        && !element.previous_siblings().filter_map(|it| it.as_element()).any(is_summary)
}
