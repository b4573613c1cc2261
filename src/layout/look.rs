//! A computed style in the terms that layout uses: taffy's style, and the measures of its font.

use std::ops::Deref;
use std::str::FromStr;

use taffy::{
    AlignContent, AlignItems, CalcHandle, Dimension, GridAutoTracks, GridTemplateArea,
    GridTemplateAreas, GridTemplateTracks, LengthPercentage, LengthPercentageAuto, Line, Overflow,
    Point, Rect, ResolveOrZero, Size,
};

use super::typesetter::{Face, Typesetter};
use crate::style::computed::{Float, Length, Position, Text};
use crate::style::{BoxStyle, Display, FontStyle, Style, TextAlign};

/// The size that percentages are of, where it is known.
pub(super) type Whole = Size<Option<f32>>;

/// Boxes that are styled alike share one.
#[derive(Clone)]
pub(super) struct Look {
    pub style: Style,
    pub taffy: taffy::Style,
    pub face: Face,
    /// The size that text is set at.
    pub em: f32,
    /// How far the font reaches above and below the baseline.
    pub ascent: f32,
    pub descent: f32,
    /// The same for a line of it, whose height is `line-height`.
    pub above: f32,
    pub below: f32,
}

impl Look {
    /// The rounding here is Chromium's, so that lines have its heights and end at its words.
    pub fn new(style: Style, typesetter: &mut Typesetter) -> Self {
        let names = style.boxes().font_names.0.as_deref().unwrap_or("serif");
        let face =
            typesetter.face(names, style.font_weight.0, style.font_style != FontStyle::Normal);
        let px = style.font_size.px();
        let em = floor_64((px * 100.0).floor() / 100.0);
        let (ascent, descent) = ((face.ascent * em).round(), (face.descent * em).round());
        let line_height = match style.boxes().line_height.of(Some(px)) {
            Some(height) => floor_64(height + 0.001),
            None => ascent + descent + (face.line_gap * em).round(),
        };
        let above = ascent + ((line_height - ascent - descent) / 2.0).floor();
        let taffy = for_taffy(&style);
        Self { style, taffy, face, em, ascent, descent, above, below: line_height - above }
    }

    pub fn line_height(&self) -> f32 {
        self.above + self.below
    }

    /// `auto` is 0 here. Percentages are of `whole`, the container's width.
    pub fn margin(&self, whole: Option<f32>) -> Rect<f32> {
        self.taffy.margin.resolve_or_zero(whole, resolve_sum)
    }

    /// Border and padding.
    pub fn insets(&self, whole: Option<f32>) -> Rect<f32> {
        self.taffy.border.resolve_or_zero(whole, resolve_sum)
            + self.taffy.padding.resolve_or_zero(whole, resolve_sum)
    }

    /// The size of the border box, given one that the style states.
    pub fn outer(&self, stated: f32, insets: f32) -> f32 {
        if self.box_sizing == "content-box" { stated + insets } else { stated.max(insets) }
    }

    pub fn clips(&self) -> bool {
        self.taffy.overflow.y.is_scroll_container()
    }

    /// How far `position: relative` moves the box.
    pub fn offset(&self, whole: Whole) -> Point<f32> {
        if self.style.position != Position::Relative {
            return Point::ZERO;
        }
        let along = |start: Length, end: Length, of| start.of(of).unwrap_or(-end.or_zero(of));
        let x = along(self.left, self.right, whole.width);
        Point { x, y: along(self.top, self.bottom, whole.height) }
    }
}

impl Deref for Look {
    type Target = BoxStyle;

    fn deref(&self) -> &BoxStyle {
        self.style.boxes()
    }
}

impl BoxStyle {
    /// The length of the text that describes a grid, and an item's place in one.
    pub(super) fn grid_text_len(&self) -> usize {
        let rows = [&self.grid_template_rows, &self.grid_auto_rows, &self.grid_template_areas];
        let columns = [&self.grid_template_columns, &self.grid_auto_columns];
        let starts = [&self.grid_row_start, &self.grid_column_start];
        let ends = [&self.grid_row_end, &self.grid_column_end];
        rows.iter().chain(&columns).chain(&starts).chain(&ends).map(|it| it.as_str().len()).sum()
    }
}

/// Browsers keep lengths in 64ths of a pixel.
pub(super) fn floor_64(length: f32) -> f32 {
    (length * 64.0).trunc() / 64.0
}

/// Each side's value of a property of `BoxStyle`.
macro_rules! sides {
    ($style:expr, $top:ident $right:ident $bottom:ident $left:ident) => {
        Rect { top: $style.$top, right: $style.$right, bottom: $style.$bottom, left: $style.$left }
    };
}

/// The widths of the borders. One that is `hidden` counts as this wide.
pub(super) fn borders(it: &BoxStyle, hidden: f32) -> Rect<f32> {
    let widths =
        sides!(it, border_top_width border_right_width border_bottom_width border_left_width);
    let lines =
        sides!(it, border_top_style border_right_style border_bottom_style border_left_style);
    let side = |width: Length, line| match line {
        "none" => 0.0,
        "hidden" => hidden,
        _ => width.or_zero(None),
    };
    let (top, bottom) = (side(widths.top, lines.top), side(widths.bottom, lines.bottom));
    Rect {
        top,
        bottom,
        left: side(widths.left, lines.left),
        right: side(widths.right, lines.right),
    }
}

pub(super) fn paddings(it: &BoxStyle) -> Rect<Length> {
    sides!(it, padding_top padding_right padding_bottom padding_left)
}

/// Taffy hands a `calc()` back to be resolved. Ours is two numbers, which fit in the handle, but
/// for three low bits that taffy keeps.
pub(super) fn resolve_sum(handle: CalcHandle, whole: f32) -> f32 {
    let bits = handle.to_bits();
    f32::from_bits((bits >> 32) as u32) + f32::from_bits(bits as u32) * whole
}

fn definite(length: Length) -> Option<LengthPercentage> {
    Some(match length {
        Length::Px(px) | Length::Quirky(px) => LengthPercentage::length(floor_64(px)),
        Length::Share(share) => LengthPercentage::percent(share),
        Length::Sum(px, share) => {
            let bits = u64::from(px.to_bits()) << 32 | u64::from(share.to_bits() & !0b111);
            LengthPercentage::calc(CalcHandle::from_bits(bits.max(0b1000)))
        }
        Length::Keyword(_) => return None,
    })
}

fn or_zero(length: Length) -> LengthPercentage {
    definite(length).unwrap_or(LengthPercentage::length(0.0))
}

fn or_auto(length: Length) -> LengthPercentageAuto {
    definite(length).map_or(LengthPercentageAuto::auto(), Into::into)
}

fn dimension(length: Length) -> Dimension {
    match length {
        Length::Keyword(word) => word.parse().unwrap_or(Dimension::auto()),
        _ => or_zero(length).into(),
    }
}

fn for_taffy(style: &Style) -> taffy::Style {
    use Display::*;
    let it = style.boxes();
    let text_align = match style.text_align {
        TextAlign::WebkitCenter => taffy::TextAlign::LegacyCenter,
        TextAlign::WebkitRight => taffy::TextAlign::LegacyRight,
        _ => taffy::TextAlign::Auto,
    };
    let plain =
        taffy::Style { display: taffy::Display::Block, text_align, ..taffy::Style::DEFAULT };
    if style.display == TableCell {
        // The table gives a cell its size and its insets.
        return plain;
    }
    let is_seen = [it.overflow_x, it.overflow_y].iter().all(|it| matches!(*it, "visible" | "clip"));
    let overflow = if is_seen { Overflow::Visible } else { Overflow::Hidden };
    let is_out_of_flow = matches!(style.position, Position::Absolute | Position::Fixed);
    let mut taffy = taffy::Style {
        display: match style.display {
            Flex | InlineFlex => taffy::Display::Flex,
            Grid | InlineGrid => taffy::Display::Grid,
            Block | ListItem | Inline => taffy::Display::Block,
            _ => taffy::Display::FlowRoot,
        },
        item_is_table: matches!(style.display, Table | InlineTable),
        box_sizing: read(it.box_sizing),
        overflow: Point { x: overflow, y: overflow },
        position: match style.position {
            Position::Static | Position::Sticky => taffy::Position::Static,
            Position::Relative => taffy::Position::Relative,
            Position::Absolute | Position::Fixed => taffy::Position::Absolute,
        },
        float: match style.float {
            Float::Left | Float::InlineStart if !is_out_of_flow => taffy::Float::Left,
            Float::Right | Float::InlineEnd if !is_out_of_flow => taffy::Float::Right,
            _ => taffy::Float::None,
        },
        clear: read(it.clear),
        inset: sides!(it, top right bottom left).map(or_auto),
        margin: sides!(it, margin_top margin_right margin_bottom margin_left).map(or_auto),
        padding: paddings(it).map(or_zero),
        border: borders(it, 0.0).map(LengthPercentage::length),
        size: Size { width: it.width, height: it.height }.map(dimension),
        min_size: Size { width: it.min_width, height: it.min_height }.map(or_auto),
        max_size: Size { width: it.max_width, height: it.max_height }.map(or_auto),
        aspect_ratio: Some(it.aspect_ratio).filter(|&ratio| ratio > 0.0),
        align_self: aligned(it.align_self),
        justify_self: aligned(it.justify_self),
        align_content: aligned(it.align_content).unwrap_or(AlignContent::NORMAL),
        flex_basis: dimension(it.flex_basis),
        flex_grow: it.flex_grow,
        flex_shrink: it.flex_shrink,
        grid_row: Line { start: given(&it.grid_row_start), end: given(&it.grid_row_end) },
        grid_column: Line { start: given(&it.grid_column_start), end: given(&it.grid_column_end) },
        ..plain
    };
    if matches!(style.display, Flex | InlineFlex | Grid | InlineGrid) {
        taffy.align_items = aligned(it.align_items).unwrap_or(AlignItems::NORMAL);
        taffy.justify_items = aligned(it.justify_items).unwrap_or(AlignItems::NORMAL);
        taffy.justify_content = aligned(it.justify_content).unwrap_or(AlignContent::NORMAL);
        taffy.gap = Size { width: it.column_gap, height: it.row_gap }.map(or_zero);
        (taffy.flex_direction, taffy.flex_wrap) = (read(it.flex_direction), read(it.flex_wrap));
    }
    if taffy.display == taffy::Display::Grid {
        let [rows, columns]: [GridTemplateTracks<_, _>; 2] =
            [&it.grid_template_rows, &it.grid_template_columns].map(given);
        (taffy.grid_template_rows, taffy.grid_template_row_names) = (rows.tracks, rows.line_names);
        (taffy.grid_template_columns, taffy.grid_template_column_names) =
            (columns.tracks, columns.line_names);
        taffy.grid_auto_rows = given::<GridAutoTracks>(&it.grid_auto_rows).0;
        taffy.grid_auto_columns = given::<GridAutoTracks>(&it.grid_auto_columns).0;
        taffy.grid_auto_flow = given(&it.grid_auto_flow);
        taffy.grid_template_areas = areas(it.grid_template_areas.as_str());
    }
    taffy
}

fn read<T: FromStr + Default>(text: &str) -> T {
    text.parse().unwrap_or_default()
}

fn given<T: FromStr + Default>(text: &Text) -> T {
    text.0.as_deref().map(read).unwrap_or_default()
}

fn aligned<T: FromStr>(word: &str) -> Option<T> {
    match word {
        "auto" | "normal" => None,
        "left" => "start".parse().ok(),
        "right" => "end".parse().ok(),
        _ => word.parse().ok(),
    }
}

/// Each name of `grid-template-areas` covers the rectangle from its first slot to its last.
fn areas(text: &str) -> Option<GridTemplateAreas<String>> {
    let (mut row_count, mut column_count) = (0, 0);
    let mut named = std::collections::BTreeMap::new();
    for (row, names) in (1..1000).zip(text.split('"').skip(1).step_by(2)) {
        for (column, name) in (1..1000).zip(names.split_ascii_whitespace()) {
            (row_count, column_count) = (row, column_count.max(column));
            let area = named.entry(name).or_insert_with(|| GridTemplateArea {
                name: name.to_owned(),
                row_start: row,
                row_end: 0,
                column_start: column,
                column_end: 0,
            });
            (area.row_end, area.column_end) = (row + 1, area.column_end.max(column + 1));
        }
    }
    let areas = named.into_values().filter(|area| !area.name.starts_with('.')).collect();
    (row_count > 0).then_some(GridTemplateAreas { areas, row_count, column_count })
}
