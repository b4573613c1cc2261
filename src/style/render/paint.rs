//! An element's shading and alignment, by which a reader tells a table's header from its data.

use cssparser::match_ignore_ascii_case;

use super::attributes::Memo;
use super::inline::{FromDeclarations, InlineStyles};
use super::view::View;
use crate::dom::{Element, QuirksMode, Tag};
use crate::style::computed::{Color, TextAlign};
use crate::style::properties::Style;

/// What is said of an element itself. What it inherits is included only if there are styles.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Paint {
    /// `None` if it is transparent.
    pub background: Option<Color>,
    pub align: Option<Align>,
}

/// Where lines sit in their box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Align {
    Left,
    Center,
    Right,
}

/// Reads [`Paint`] from the cascade or, without one, from attributes.
#[derive(Debug)]
pub(crate) struct Painter<'d, 'v> {
    view: View<'v>,
    elements: Memo<Paint>,
    styles: InlineStyles<'d, Declared>,
}

impl<'d, 'v> Painter<'d, 'v> {
    pub fn new(view: View<'v>) -> Self {
        Self { view, elements: Memo::default(), styles: InlineStyles::default() }
    }

    pub fn of(&mut self, element: Element<'d>) -> Paint {
        if let Some(style) = self.view.style(element) {
            return Paint::new(Some(style.background_color), align(style.text_align));
        }
        let centered = element.is(Tag::Center).then_some(Align::Center);
        if element.attributes().len() == 0 {
            return Paint::new(None, centered);
        }
        self.elements.get(element, || {
            let (mut background, mut align, mut css) = (None, centered, "");
            for attribute in element.attributes() {
                match attribute.name {
                    "bgcolor" => background = Color::from_attribute(attribute.value),
                    // That of a table or an image places the box, not its lines.
                    "align" if !matches!(element.tag(), Tag::Table | Tag::Img) => {
                        align = align_attribute(attribute.value);
                    }
                    "style" => css = attribute.value,
                    _ => {}
                }
            }
            let quirks = element.document().quirks_mode() == QuirksMode::Quirks;
            let declared = self.styles.read(css, quirks).unwrap_or_default();
            (Paint::new(declared.background.or(background), declared.align.or(align)), css.len())
        })
    }
}

impl Paint {
    fn new(background: Option<Color>, align: Option<Align>) -> Self {
        Self { background: background.filter(|color| color.to_rgba8()[3] > 0), align }
    }
}

fn align(value: TextAlign) -> Option<Align> {
    match value {
        TextAlign::Start => None,
        TextAlign::Left | TextAlign::WebkitLeft | TextAlign::Justify => Some(Align::Left),
        TextAlign::Center | TextAlign::WebkitCenter => Some(Align::Center),
        TextAlign::End | TextAlign::Right | TextAlign::WebkitRight => Some(Align::Right),
    }
}

fn align_attribute(value: &str) -> Option<Align> {
    match_ignore_ascii_case! { value,
        "left" | "justify" => Some(Align::Left),
        "center" | "middle" => Some(Align::Center),
        "right" => Some(Align::Right),
        _ => None,
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Declared {
    background: Option<Color>,
    align: Option<Align>,
}

#[derive(Clone, Copy)]
enum Aspect {
    Background,
    Align,
}

impl FromDeclarations for Declared {
    type Aspect = Aspect;

    fn aspects(property: &str) -> &'static [Aspect] {
        match_ignore_ascii_case! { property,
            "background" | "background-color" => &[Aspect::Background],
            "text-align" => &[Aspect::Align],
            _ => &[],
        }
    }

    fn take(&mut self, aspect: Aspect, style: Option<&Style>) {
        match aspect {
            Aspect::Background => self.background = style.map(|it| it.background_color),
            Aspect::Align => self.align = style.and_then(|it| align(it.text_align)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dom::Document;
    use crate::style::{Options, Styles};

    #[test]
    fn attributes_give_the_paint_that_the_cascade_does() {
        for (attributes, background, align) in [
            ("", None, None),
            ("bgcolor=ff0000 align=RIGHT", Some([255, 0, 0, 255]), Some(Align::Right)),
            ("bgcolor=red style='background:none;text-align:center'", None, Some(Align::Center)),
            ("style='BACKGROUND: url(a) #00f'", Some([0, 0, 255, 255]), None),
        ] {
            let document = Document::parse(&format!("<table><td {attributes}>")).unwrap();
            let styles = Styles::compute(&document, &Options::default());
            for view in [View::default(), View::default().with_styles(&styles)] {
                let paint = Painter::new(view).of(document.root().elements().last().unwrap());
                let found = (paint.background.map(Color::to_rgba8), paint.align);
                assert_eq!(found, (background, align), "{attributes}");
            }
        }
    }
}
