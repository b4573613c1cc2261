//! Images, frames, media and controls. Nothing is fetched, so each has the size that the page
//! states, or else Chromium's default.

use std::rc::Rc;

use taffy::{AlignContent, Dimension, Size};

use super::builder::{Builder, Built};
use crate::dom::{Element, Namespace, Tag};
use crate::layout::boxes::BoxKind;
use crate::layout::look::Look;
use crate::layout::tree::{Baseline, Content, Id};
use crate::style::Display;
use crate::style::computed::{Float, Length};
use crate::style::render::{integer, option_label, shown_value};

const DEFAULT_SIZE: Size<f32> = Size { width: 300.0, height: 150.0 };
/// The side of the icon for an image that did not load.
const ICON: f32 = 16.0;
const SCROLL_BAR: f32 = 15.0;
/// What a drop-down adds to its widest option: padding and the arrow.
const DROP_DOWN: f32 = 20.0;

impl<'a> Builder<'a, '_> {
    /// Adds the whole box of an element whose children are not laid out. Says whether it is one.
    pub(super) fn replace(&mut self, element: Element<'a>, look: &Rc<Look>) -> Built<bool> {
        let count =
            |name, default| integer(element, name).filter(|&it| it > 0).unwrap_or(default) as f32;
        let (width, height, baseline) = match element.html_tag() {
            Tag::Img => return self.image(element, look, None).map(|()| true),
            Tag::Input => return self.input(element, look).map(|()| true),
            Tag::Select => self.select(element, look)?,
            Tag::Textarea => (
                (average_width(look) * count("cols", 20)).ceil() + SCROLL_BAR,
                look.line_height() * count("rows", 2),
                Baseline::MarginEdge,
            ),
            Tag::Audio => (DEFAULT_SIZE.width, 54.0, Baseline::MarginEdge),
            Tag::Canvas if element.document().scripting() => {
                (count("width", 300), count("height", 150), Baseline::MarginEdge)
            }
            Tag::Embed if !element.has_attribute("src") && !element.has_attribute("type") => {
                return Ok(true);
            }
            Tag::Object if has_fallback(element) => return Ok(false),
            Tag::Embed | Tag::Iframe | Tag::Meter | Tag::Object | Tag::Progress | Tag::Video => {
                (DEFAULT_SIZE.width, DEFAULT_SIZE.height, Baseline::MarginEdge)
            }
            _ if element.namespace() == Namespace::Svg => {
                return self.drawing(element, look).map(|()| true);
            }
            _ => return Ok(false),
        };
        self.leaf(Some(element), look, Size { width, height }, baseline).map(|_| true)
    }

    fn leaf(
        &mut self,
        element: Option<Element<'a>>,
        look: &Rc<Look>,
        natural: Size<f32>,
        baseline: Baseline,
    ) -> Built<Id> {
        self.prepare_for(Display::Inline)?;
        let look = self.as_atom(look)?;
        let id = self.add(BoxKind::Replaced, element, look)?;
        self.tree.nodes[id].content = Content::Replaced(natural, baseline);
        self.settle_quirky_height(id)?;
        let style = self.restyle(id)?;
        (style.item_is_replaced, style.item_is_compressible_replaced, style.item_is_table) =
            (true, true, false);
        style.display = taffy::Display::FlowRoot;
        Ok(id)
    }

    /// A replaced element cannot be a part of a table: it is inline instead.
    fn as_atom(&mut self, look: &Rc<Look>) -> Built<Rc<Look>> {
        if look.style.display.is_block_level() || look.style.display.is_inline_level() {
            return Ok(look.clone());
        }
        let mut style = look.style.clone();
        style.display = Display::Inline;
        self.new_look(style)
    }

    /// Opens a box for content that the element makes itself.
    fn open_atom(&mut self, element: Element<'a>, look: &Rc<Look>) -> Built<Id> {
        self.prepare_for(Display::Inline)?;
        let look = self.as_atom(look)?;
        let id = self.add(BoxKind::Block, Some(element), look)?;
        self.enter(id)?;
        let style = self.restyle(id)?;
        (style.display, style.item_is_table) = (taffy::Display::FlowRoot, false);
        Ok(id)
    }

    /// An image that did not load keeps its stated size, or else shows an icon and its text.
    /// Spec: `#images-3`.
    fn image(&mut self, image: Element<'a>, look: &Rc<Look>, default_text: Option<&str>) -> Built {
        let (style, quirks) = (look.style.boxes(), self.tree.quirks);
        let side = |name| integer(image, name).filter(|&it| it > 0).map(|it| it as f32);
        let ratio = look.taffy.aspect_ratio.or_else(|| Some(side("width")? / side("height")?));
        let is_stated = |length: Length| length.of(Some(0.0)).is_some();
        let (has_width, has_height) = (is_stated(style.width), is_stated(style.height));
        let has_size =
            has_width && has_height || (has_width || has_height) && (quirks || ratio.is_some());
        if has_size && (quirks || image.attribute("alt").is_none_or(str::is_empty)) {
            let id = self.leaf(Some(image), look, Size::ZERO, Baseline::MarginEdge)?;
            let own = self.restyle(id)?;
            match (has_width, has_height) {
                (true, true) => {}
                (true, false) if quirks => own.size.height = own.size.width,
                (false, true) if quirks => own.size.width = own.size.height,
                _ => own.aspect_ratio = ratio,
            }
            return Ok(());
        }
        let text = image.attribute("alt").or(image.attribute("title")).or(default_text);
        let has_source = image.attribute("src").is_some_and(|it| !it.is_empty());
        let id = self.open_atom(image, look)?;
        if look.style.display == Display::Inline {
            self.restyle(id)?.size = Size::auto();
        }
        if text.map_or(has_source, |text| !text.is_empty()) {
            let mut icon = look.style.inherited();
            (icon.display, icon.float) = (Display::Block, Float::Left);
            let icon = self.new_look(icon)?;
            self.leaf(None, &icon, Size { width: ICON, height: ICON }, Baseline::MarginEdge)?;
        }
        self.text(text.unwrap_or_default())?;
        self.leave()
    }

    /// An outermost `svg`. Without a size, one that has a `viewBox` fills the width.
    fn drawing(&mut self, svg: Element<'a>, look: &Rc<Look>) -> Built {
        let view = svg.attribute("viewBox").unwrap_or_default().split([' ', ',', '\t', '\n']);
        let mut sides = view.filter_map(|number| number.parse::<f32>().ok()).skip(2);
        let ratio = sides
            .next()
            .zip(sides.next())
            .map(|(width, height)| width / height)
            .filter(|it| (1e-4..1e4).contains(it));
        let id = self.leaf(Some(svg), look, DEFAULT_SIZE, Baseline::MarginEdge)?;
        let style = self.restyle(id)?;
        style.aspect_ratio = style.aspect_ratio.or(ratio);
        if ratio.is_some() && style.size == Size::auto() {
            style.size.width = Dimension::percent(1.0);
        }
        Ok(())
    }

    fn input(&mut self, input: Element<'a>, look: &Rc<Look>) -> Built {
        let kind = input.attribute("type").unwrap_or_default().to_ascii_lowercase();
        let (width, height, baseline) = match &*kind {
            "image" => return self.image(input, look, input.attribute("value").or(Some("Submit"))),
            "button" | "reset" | "submit" => {
                let id = self.open_atom(input, look)?;
                let style = self.restyle(id)?;
                style.align_content = AlignContent::SAFE_CENTER;
                if style.size.width.is_auto() && look.style.display.is_block_level() {
                    style.size.width = Dimension::fit_content();
                }
                // Without a label it still has a line.
                self.text(
                    Some(&*shown_value(input)).filter(|it| !it.is_empty()).unwrap_or("\u{200b}"),
                )?;
                return self.leave();
            }
            "checkbox" | "radio" => (13.0, 13.0, Baseline::BorderEdge),
            "range" => (129.0, 16.0, Baseline::BorderEdge),
            "file" => (
                (34.0 * self.width_of("0", look)).ceil(),
                look.line_height() + 6.0,
                Baseline::Centered,
            ),
            _ => {
                let letters = integer(input, "size").filter(|&it| it > 0).unwrap_or(20) as f32;
                let width =
                    average_width(look) * (letters - 1.0) + (look.face.widest * look.em).round();
                let line = look.line_height().max(look.ascent + look.descent);
                (width.ceil(), line, Baseline::Centered)
            }
        };
        self.leaf(Some(input), look, Size { width, height }, baseline).map(drop)
    }

    fn select(&mut self, select: Element<'a>, look: &Look) -> Built<(f32, f32, Baseline)> {
        let mut widest = 0.0_f32;
        let mut nodes = select.descendants();
        while let Some(node) = nodes.next() {
            if let Some(option) = node.as_element().filter(|it| it.is(Tag::Option)) {
                let is_grouped = option.parent_element().is_some_and(|it| it.is(Tag::Optgroup));
                let indent = if is_grouped { 4.0 * look.face.space * look.em } else { 0.0 };
                widest = widest.max(indent + self.width_of(&option_label(option), look));
                nodes.skip_children();
            }
        }
        let line = look.ascent + look.descent + 2.0;
        let default_rows = if select.has_attribute("multiple") { 4 } else { 1 };
        Ok(match integer(select, "size").filter(|&it| it > 0).unwrap_or(default_rows) {
            1 => (widest.ceil() + DROP_DOWN, line, Baseline::Centered),
            rows => (widest + 4.0, rows as f32 * line, Baseline::MarginEdge),
        })
    }
}

/// The width that a text field allows for each letter.
fn average_width(look: &Look) -> f32 {
    let width = look.face.average_width * look.em;
    width.max(width.round())
}

/// Whether an `object` shows its children: it names nothing to embed, or a plug-in.
fn has_fallback(object: Element<'_>) -> bool {
    let has_children = object.children().any(|child| match child.as_element() {
        Some(element) => !element.is(Tag::Param),
        None => child.as_text().is_some_and(|text| !text.trim_ascii().is_empty()),
    });
    let is_plug_in = object.has_attribute("classid")
        || object.attribute("type").is_some_and(|it| it.starts_with("application/x-"));
    has_children && (is_plug_in || !object.has_attribute("data"))
}
