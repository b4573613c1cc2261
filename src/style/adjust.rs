//! What changes a computed value after the cascade: other properties, the parent, the element.

use super::computed::{
    Appearance, BoxOrient, Display, Float, LineClamp, Position, TextAlign, WhiteSpace,
};
use super::properties::Style;
use crate::dom::{Element, Namespace, Tag};

/// `container` is the `display` of the nearest ancestor that has a box; the root has none. Of the
/// element, only its name and whether it is in a `<details>` may be used: others like it share
/// the result.
pub(super) fn adjust(style: &mut Style, element: Element<'_>, container: Option<Display>) {
    style.white_space = WhiteSpace(style.white_space_collapse, style.text_wrap_mode);
    if element.is(Tag::Table)
        && let TextAlign::WebkitLeft | TextAlign::WebkitCenter | TextAlign::WebkitRight =
            style.text_align
    {
        style.text_align = TextAlign::Start;
    }
    // All but the summary of a <details> is laid out in a block of its own.
    let in_details = element.parent_element().is_some_and(|it| it.is(Tag::Details));
    let container =
        if in_details && !element.is(Tag::Summary) { Some(Display::Block) } else { container };
    settle_display(style, for_element(style, element), container);
}

/// The same for a `::before` or an `::after`.
pub(super) fn adjust_generated(style: &mut Style, container: Option<Display>) {
    style.white_space = WhiteSpace(style.white_space_collapse, style.text_wrap_mode);
    settle_display(style, style.display, container);
}

fn settle_display(style: &mut Style, display: Display, container: Option<Display>) {
    style.display = in_container(style, display, container);
    // An absolutely positioned box stays where it would have been, unless it is moved.
    if style.has_boxes() && style.display != display && display.is_inline_level() {
        style.boxes_mut().was_inline = true;
    }
}

fn for_element(style: &Style, element: Element<'_>) -> Display {
    use Display::*;
    let is_math = element.namespace() == Namespace::MathMl;
    let is_svg_block =
        element.namespace() == Namespace::Svg && matches!(element.name(), "foreignObject" | "text");
    let is_clamped = style.line_clamp == LineClamp::Lines
        && matches!(style.box_orient, BoxOrient::Vertical | BoxOrient::BlockAxis);
    let display = match style.display {
        Contents if cannot_be_unboxed(element) => None,
        Math if !is_math => Inline,
        BlockMath if !is_math => Block,
        WebkitBox if is_clamped => FlowRoot,
        WebkitInlineBox if is_clamped => InlineBlock,
        display if element.is(Tag::Legend) || is_svg_block => display.blockified(),
        display => display,
    };
    // A native control is one box, with no lines or cells of its own.
    match display {
        _ if style.appearance == Appearance::None => display,
        ListItem | Table => Block,
        Inline | InlineTable | TableCaption | TableCell | TableColumn | TableColumnGroup
        | TableFooterGroup | TableHeaderGroup | TableRow | TableRowGroup => InlineBlock,
        _ => display,
    }
}

/// Spec: `css-display-3/#unbox`.
fn cannot_be_unboxed(element: Element<'_>) -> bool {
    use Tag::*;
    match element.namespace() {
        Namespace::Html => matches!(
            element.tag(),
            Audio
                | Br
                | Canvas
                | Embed
                | Iframe
                | Img
                | Input
                | Meter
                | Object
                | Progress
                | Select
                | Textarea
                | Video
                | Wbr
        ),
        Namespace::Svg => !matches!(element.name(), "g" | "tspan" | "use"),
        Namespace::MathMl => true,
    }
}

fn in_container(style: &Style, display: Display, container: Option<Display>) -> Display {
    use Display::*;
    let floats = style.float != Float::None;
    let is_positioned = matches!(style.position, Position::Absolute | Position::Fixed);
    match container {
        Option::None if display == Contents => Block,
        Option::None | Some(Flex | InlineFlex | Grid | InlineGrid | Math | BlockMath) => {
            display.blockified()
        }
        _ if is_positioned => display.blockified(),
        Some(Ruby | BlockRuby | RubyText) if floats => display.blockified().inlinified(),
        Some(Ruby | BlockRuby | RubyText) => display.inlinified(),
        _ if floats => display.blockified(),
        _ => display,
    }
}
