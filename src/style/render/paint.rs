//! An element's shading and emphasis, by which a reader tells a table's header from its data.

use cssparser::match_ignore_ascii_case;

use super::attributes::Memo;
use super::inline::{FromDeclarations, InlineStyles};
use super::view::View;
use crate::dom::{Element, QuirksMode, Tag};
use crate::style::computed::{Color, Decoration, FontStyle};
use crate::style::properties::Style;

/// Reads backgrounds from the cascade or, without one, from attributes.
#[derive(Debug)]
pub(crate) struct Painter<'d, 'v> {
    view: View<'v>,
    elements: Memo<Option<Color>>,
    styles: InlineStyles<'d, Background>,
    emphases: InlineStyles<'d, Emphasis>,
}

impl<'d, 'v> Painter<'d, 'v> {
    pub fn new(view: View<'v>) -> Self {
        let (elements, styles, emphases) = Default::default();
        Self { view, elements, styles, emphases }
    }

    /// Whether the element's name or its own `style` underlines it, or sets it in italics.
    pub fn is_emphasised(&mut self, element: Element<'d>) -> bool {
        let quirks = element.document().quirks_mode() == QuirksMode::Quirks;
        let declared = element.attribute("style").and_then(|css| self.emphases.read(css, quirks));
        matches!(element.html_tag(), Tag::Em | Tag::I | Tag::U) || declared.is_some_and(|it| it.0)
    }

    /// The element's own background; `None` if it is transparent.
    pub fn background(&mut self, element: Element<'d>) -> Option<Color> {
        let color = match self.view.style(element) {
            Some(style) => Some(style.background_color),
            None if element.attributes().len() == 0 => None,
            None => self.elements.get(element, || {
                let css = element.attribute("style").unwrap_or_default();
                let quirks = element.document().quirks_mode() == QuirksMode::Quirks;
                let declared = self.styles.read(css, quirks).and_then(|Background(color)| color);
                let stated = || Color::from_attribute(element.attribute("bgcolor")?);
                (declared.or_else(stated), css.len())
            }),
        };
        color.filter(|color| color.to_rgba8()[3] > 0)
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Background(Option<Color>);

impl FromDeclarations for Background {
    type Aspect = ();

    fn aspects(property: &str) -> &'static [()] {
        match_ignore_ascii_case! { property,
            "background" | "background-color" => &[()],
            _ => &[],
        }
    }

    fn take(&mut self, (): (), style: Option<&Style>) {
        self.0 = style.map(|style| style.background_color);
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Emphasis(bool);

impl FromDeclarations for Emphasis {
    type Aspect = ();

    fn aspects(property: &str) -> &'static [()] {
        match_ignore_ascii_case! { property,
            "font" | "font-style" | "text-decoration" | "text-decoration-line" => &[()],
            _ => &[],
        }
    }

    fn take(&mut self, (): (), style: Option<&Style>) {
        self.0 |= style.is_some_and(|it| {
            it.font_style != FontStyle::Normal || it.text_decoration_line == Decoration::Underline
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dom::Document;
    use crate::style::{Options, Styles};

    #[test]
    fn attributes_give_the_background_that_the_cascade_does() {
        for (attributes, expected) in [
            ("", None),
            ("bgcolor=ff0000", Some([255, 0, 0, 255])),
            ("bgcolor=red style=background:none", None),
            ("style='BACKGROUND: url(a) #00f'", Some([0, 0, 255, 255])),
        ] {
            let document = Document::parse(&format!("<table><td {attributes}>")).unwrap();
            let styles = Styles::compute(&document, &Options::default());
            for view in [View::default(), View::default().with_styles(&styles)] {
                let cell = document.root().elements().last().unwrap();
                let found = Painter::new(view).background(cell).map(Color::to_rgba8);
                assert_eq!(found, expected, "{attributes}");
            }
        }
    }
}
