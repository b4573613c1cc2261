//! What changes a computed value after the cascade: other properties, the parent, the element.

use super::values::{Float, Position};
use super::{Display, Style, TextAlign, WhiteSpace};
use crate::dom::{Element, Namespace, Tag};

/// `container` is the `display` of the nearest ancestor that has a box; the root has none. Of the
/// element, only the name and namespace may be used: others of that name share the result.
pub(super) fn adjust(
    style: &mut Style,
    element: Element<'_>,
    parent: &Style,
    container: Option<Display>,
    quirks: bool,
) {
    style.white_space = WhiteSpace(style.white_space_collapse, style.text_wrap_mode);
    style.font_size = style
        .font_size
        .in_family(parent.font_family, style.font_family, quirks);
    if element.is(Tag::Table)
        && let TextAlign::WebkitLeft | TextAlign::WebkitCenter | TextAlign::WebkitRight =
            style.text_align
    {
        style.text_align = TextAlign::Start;
    }
    style.display = in_container(style, for_element(style.display, element), container);
}

fn for_element(display: Display, element: Element<'_>) -> Display {
    use Tag::*;
    let is_control = matches!(
        element.html_tag(),
        Button | Input | Meter | Progress | Select | Textarea
    );
    match display {
        Display::Contents if cannot_be_unboxed(element) => Display::None,
        Display::Math if element.namespace() != Namespace::MathMl => Display::Inline,
        Display::BlockMath if element.namespace() != Namespace::MathMl => Display::Block,
        Display::Inline if is_control => Display::InlineBlock,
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
    let out_of_flow = style.float != Float::None
        || matches!(style.position, Position::Absolute | Position::Fixed);
    match container {
        Option::None if display == Contents => Block,
        Option::None | Some(Flex | InlineFlex | Grid | InlineGrid | Math | BlockMath) => {
            display.blockified()
        }
        _ if out_of_flow => display.blockified(),
        Some(Ruby | BlockRuby | RubyText) => display.inlinified(),
        _ => display,
    }
}
