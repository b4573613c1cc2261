//! The shorthands of the properties that only layout needs, where one part is not one property.

use cssparser::Parser;

use super::boxes::{border_style, factor, grid_text, line_width, size};
use super::context::Context;
use super::parsed::{Parsed, fill, required, word};
use crate::style::computed::{Color, Length};
use crate::style::properties::Style;

/// `border`, or that of one side: the cascade takes the sides that it names.
pub(in crate::style) fn border(
    input: &mut Parser<'_>,
    context: &Context<'_>,
    style: &mut Style,
) -> Parsed<()> {
    let (mut width, mut line, mut color) = (None, None, None);
    while fill(&mut width, || input.try_parse(|it| line_width(it, context, false)).ok())
        || fill(&mut line, || border_style(input, context).ok())
        || fill(&mut color, || input.try_parse(|it| Color::parse_standard(it, context)).ok())
    {}
    let (wide, drawn) = (width.unwrap_or(Length::Px(3.0)), line.unwrap_or("none"));
    set_border(style, wide, [drawn; 2]);
    required((width.is_some() || line.is_some() || color.is_some()).then_some(()))
}

fn set_border(style: &mut Style, width: Length, [across, down]: [&'static str; 2]) {
    let it = style.boxes_mut();
    [it.border_top_width, it.border_right_width, it.border_bottom_width, it.border_left_width] =
        [width; 4];
    [it.border_top_style, it.border_bottom_style] = [across; 2];
    [it.border_left_style, it.border_right_style] = [down; 2];
}

/// What a cell takes from its table's `cellpadding`, `border` and `rules`, which it inherits.
pub(in crate::style) fn cell(
    input: &mut Parser<'_>,
    context: &Context<'_>,
    style: &mut Style,
) -> Parsed<()> {
    required(word(input, "auto").filter(|_| context.built_in))?;
    let table = context.style.boxes();
    match table.cell_rules {
        "all" => set_border(style, Length::Px(1.0), ["inset"; 2]),
        "rows" => set_border(style, Length::Px(1.0), ["solid", "none"]),
        "cols" => set_border(style, Length::Px(1.0), ["none", "solid"]),
        _ => {}
    }
    let it = style.boxes_mut();
    [it.padding_top, it.padding_right, it.padding_bottom, it.padding_left] =
        [table.cell_padding; 4];
    Ok(())
}

pub(in crate::style) fn flex(
    input: &mut Parser<'_>,
    context: &Context<'_>,
    style: &mut Style,
) -> Parsed<()> {
    let it = style.boxes_mut();
    if word(input, "none").is_some() {
        it.flex_shrink = 0.0;
        return Ok(());
    }
    let (mut factors, mut basis) = (None, None);
    let number = |input: &mut Parser<'_>| input.try_parse(|it| factor(it, context)).ok();
    while fill(&mut factors, || Some((number(input)?, number(input).unwrap_or(1.0))))
        || fill(&mut basis, || input.try_parse(|it| size(it, context)).ok())
    {}
    (it.flex_grow, it.flex_shrink) = factors.unwrap_or((1.0, 1.0));
    it.flex_basis = basis.unwrap_or(Length::Share(0.0));
    required((factors.is_some() || basis.is_some()).then_some(()))
}

/// `grid-template` and `grid`, as rows, a slash and columns. Areas may stand among the rows.
pub(in crate::style) fn grid_template(
    input: &mut Parser<'_>,
    context: &Context<'_>,
    style: &mut Style,
) -> Parsed<()> {
    let text = grid_text(input, context)?.to_string();
    let (rows, columns) = text.split_once('/').unwrap_or((&text, "none"));
    let it = style.boxes_mut();
    it.grid_template_columns = columns.into();
    it.grid_template_areas = rows.into();
    it.grid_template_rows = rows.into();
    if rows.contains('"') {
        let sizes = rows
            .split('"')
            .step_by(2)
            .skip(1)
            .map(|size| if size.trim().is_empty() { " auto " } else { size });
        it.grid_template_rows = sizes.collect::<String>().as_str().into();
    }
    Ok(())
}
