//! An element's shading, by which a reader tells a table's header from its data.

use cssparser::match_ignore_ascii_case;

use super::attributes::Memo;
use super::inline::{FromDeclarations, InlineStyles};
use super::view::View;
use crate::dom::{Element, QuirksMode};
use crate::style::computed::Color;
use crate::style::properties::Style;

/// Reads backgrounds from the cascade or, without one, from attributes.
#[derive(Debug)]
pub(crate) struct Painter<'d, 'v> {
    view: View<'v>,
    elements: Memo<Option<Color>>,
    styles: InlineStyles<'d, Background>,
}

impl<'d, 'v> Painter<'d, 'v> {
    pub fn new(view: View<'v>) -> Self {
        Self { view, elements: Memo::default(), styles: InlineStyles::default() }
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
