//! Images, frames, media and controls. Nothing is fetched, so each has the size that the page
//! states, or else Chromium's default.

use std::rc::Rc;

use data_url::DataUrl;
use taffy::{Dimension, Size};

use super::builder::{Builder, Built, Of};
use crate::dom::{Element, Namespace, Tag};
use crate::layout::boxes::BoxKind;
use crate::layout::look::Look;
use crate::layout::tree::Baseline::{self, Centered, ContentEdge, MarginEdge};
use crate::layout::tree::{Content, Id};
use crate::style::Display;
use crate::style::render::{integer, option_label, shown_value};

/// The side of the icon for an image that did not load.
const ICON: f32 = 16.0;
const SCROLL_BAR: f32 = 15.0;
/// What a drop-down adds to its widest option: padding and the arrow.
const DROP_DOWN: f32 = 20.0;

/// A width, a height and a baseline.
type Natural = (f32, f32, Baseline);
const DEFAULT: Natural = (300.0, 150.0, MarginEdge);

impl<'a> Builder<'a, '_> {
    /// Adds the whole box of an element whose children are not laid out. Says whether it is one.
    pub(super) fn replace(&mut self, element: Element<'a>, look: &Rc<Look>) -> Built<bool> {
        let of = || Of { element: Some(element), look: look.clone() };
        let count = |name, default| positive(element, name).unwrap_or(default);
        let has = |name| element.has_attribute(name);
        let kind = element.is(Tag::Input).then(|| element.attribute("type")).flatten();
        let (line, letter) = (look.line_height(), look.face.average_width * look.em);
        let letter = letter.max(letter.round());
        let natural = match (element.html_tag(), &*kind.unwrap_or_default().to_ascii_lowercase()) {
            (Tag::Img, _) | (_, "image") => return self.image(element, of()).map(|()| true),
            (_, "button" | "reset" | "submit") => return self.button(element, of()).map(|()| true),
            (_, "checkbox" | "radio") => (13.0, 13.0, ContentEdge),
            (_, "range") => (129.0, 16.0, ContentEdge),
            (_, "file") => ((34.0 * self.width_of("0", look)).ceil(), line + 6.0, Centered),
            (Tag::Input, _) => {
                let width =
                    letter * (count("size", 20.0) - 1.0) + (look.face.widest * look.em).round();
                (width.ceil(), line.max(look.ascent + look.descent), Centered)
            }
            (Tag::Select, _) => self.select(element, look),
            (Tag::Textarea, _) => {
                let width = (letter * count("cols", 20.0)).ceil() + SCROLL_BAR;
                (width, line * count("rows", 2.0), MarginEdge)
            }
            (Tag::Audio, _) => (DEFAULT.0, 54.0, MarginEdge),
            (Tag::Canvas, _) if element.document().scripting() => {
                (count("width", DEFAULT.0), count("height", DEFAULT.1), MarginEdge)
            }
            (Tag::Embed, _) if !has("src") && !has("type") => return Ok(true),
            (Tag::Object, _) if shows_children(element) => return Ok(false),
            (
                Tag::Embed | Tag::Iframe | Tag::Object | Tag::Video | Tag::Meter | Tag::Progress,
                _,
            ) => DEFAULT,
            _ if element.namespace() != Namespace::Svg => return Ok(false),
            _ => return self.drawing(element, of()).map(|()| true),
        };
        self.leaf(of(), natural).map(|_| true)
    }

    /// Whatever its `display`, such a box is no part of a table, and keeps clear of floats.
    fn add_whole(&mut self, kind: BoxKind, of: Of<'a>) -> Built<Id> {
        self.prepare_for(Display::Inline)?;
        let id = self.add(kind, of)?;
        let style = self.restyle(id)?;
        (style.display, style.item_is_table) = (taffy::Display::FlowRoot, false);
        style.item_is_compressible_replaced = kind == BoxKind::Replaced;
        Ok(id)
    }

    fn leaf(&mut self, of: Of<'a>, (width, height, baseline): Natural) -> Built<&mut taffy::Style> {
        let id = self.add_whole(BoxKind::Replaced, of)?;
        self.tree[id].content = Content::Replaced(Size { width, height }, baseline);
        self.settle_quirky_height(id)?;
        self.restyle(id)
    }

    /// An image that did not load keeps its stated size, or else shows an icon and its text.
    /// Spec: `#images-3`.
    fn image(&mut self, image: Element<'a>, of: Of<'a>) -> Built {
        let (look, quirks) = (of.look.clone(), self.tree.quirks);
        let (source, alt) = (image.attribute("src").unwrap_or_default(), image.attribute("alt"));
        if let Some((width, height)) = embedded_size(source) {
            self.leaf(of, (width, height, MarginEdge))?.aspect_ratio.get_or_insert(width / height);
            return Ok(());
        }
        let stated = || Some(positive(image, "width")? / positive(image, "height")?);
        let ratio = look.taffy.aspect_ratio.or_else(stated);
        let has = [look.width, look.height].map(|length| length.of(Some(0.0)).is_some());
        let has_size = has == [true; 2] || has != [false; 2] && (quirks || ratio.is_some());
        if has_size && (quirks || alt.is_none_or(str::is_empty)) {
            let style = self.leaf(of, (0.0, 0.0, ContentEdge))?;
            match has {
                [true, true] => {}
                [true, false] if quirks => style.size.height = style.size.width,
                [false, true] if quirks => style.size.width = style.size.height,
                _ => style.aspect_ratio = ratio,
            }
            return Ok(());
        }
        let id = self.add_whole(BoxKind::Block, of)?;
        if look.style.display == Display::Inline {
            self.restyle(id)?.size = Size::auto();
        }
        self.enter(id)?;
        let label = || image.is(Tag::Input).then(|| image.attribute("value").unwrap_or("Submit"));
        let text = alt.or(image.attribute("title")).or_else(label);
        if !text.unwrap_or(source).is_empty() {
            let mut icon = self.anonymous(Display::Block)?;
            Rc::make_mut(&mut icon.look).taffy.float = taffy::Float::Left;
            self.tree.charge(100, size_of::<Look>())?;
            self.leaf(icon, (ICON, ICON, MarginEdge))?;
        }
        self.text(text.unwrap_or_default())?;
        self.leave()
    }

    /// An outermost `svg`. Without a size, one that has a `viewBox` fills the width.
    fn drawing(&mut self, svg: Element<'a>, of: Of<'a>) -> Built {
        let view = svg.attribute("viewBox").unwrap_or_default().split([' ', ',', '\t', '\n']);
        let view: Vec<f32> = view.filter_map(|number| number.parse().ok()).take(4).collect();
        let ratio =
            view.get(3).map(|height| view[2] / height).filter(|it| (1e-4..1e4).contains(it));
        let style = self.leaf(of, ratio.map_or(DEFAULT, |_| (0.0, 0.0, MarginEdge)))?;
        style.aspect_ratio = style.aspect_ratio.or(ratio);
        if ratio.is_some() && style.size == Size::auto() {
            style.size.width = Dimension::percent(1.0);
        }
        Ok(())
    }

    fn button(&mut self, input: Element<'a>, of: Of<'a>) -> Built {
        let id = self.add_whole(BoxKind::Block, of)?;
        self.adapt(id, Tag::Button)?;
        self.enter(id)?;
        // Without a label it still has a line.
        let label = shown_value(input);
        self.text(if label.is_empty() { "\u{200b}" } else { &label })?;
        self.leave()
    }

    fn select(&mut self, select: Element<'a>, look: &Look) -> Natural {
        let (mut widest, mut nodes) = (0.0_f32, select.descendants());
        while let Some(node) = nodes.next() {
            if let Some(option) = node.as_element().filter(|it| it.is(Tag::Option)) {
                let is_grouped = option.parent_element().is_some_and(|it| it.is(Tag::Optgroup));
                let indent = f32::from(is_grouped) * 4.0 * look.face.space * look.em;
                widest = widest.max(indent + self.width_of(&option_label(option), look));
                nodes.skip_children();
            }
        }
        let line = look.ascent + look.descent + 2.0;
        match positive(select, "size").or(select.has_attribute("multiple").then_some(4.0)) {
            None | Some(1.0) => (widest.ceil() + DROP_DOWN, line, Centered),
            Some(rows) => (widest + 4.0, rows * line, MarginEdge),
        }
    }
}

fn positive(element: Element<'_>, attribute: &str) -> Option<f32> {
    integer(element, attribute).filter(|&it| it > 0).map(|it| it as f32)
}

/// The size of an image that is in its own address.
fn embedded_size(source: &str) -> Option<(f32, f32)> {
    let size =
        imagesize::blob_size(&DataUrl::process(source).ok()?.decode_to_vec().ok()?.0).ok()?;
    (size.width > 0 && size.height > 0).then_some((size.width as f32, size.height as f32))
}

/// Whether an `object` has a fallback, and names nothing to embed but a plug-in.
fn shows_children(object: Element<'_>) -> bool {
    let has_text = object.children().any(|it| it.as_text().is_some_and(|it| it.trim_ascii() != ""));
    let kind = object.attribute("type").unwrap_or_default();
    let is_plug_in = object.has_attribute("classid") || kind.starts_with("application/x-");
    (has_text || object.child_elements().any(|it| !it.is(Tag::Param)))
        && (is_plug_in || !object.has_attribute("data"))
}
