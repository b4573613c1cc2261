//! Lays out a table whose width is known: the heights of its rows, and the place of every part.
//!
//! Spec: `css-tables-3/#height-distribution`.

use std::ops::Range;

use taffy::{Dimension, LayoutInput, LayoutOutput, MaybeMath, MaybeResolve, Point, Rect, Size};

use super::columns::{Weight, automatic, fixed, spread};
use super::plan::{Cell, Plan};
use crate::layout::flow::{given, output};
use crate::layout::look::resolve_sum;
use crate::layout::tree::{Content, Id, Tree};
use crate::style::computed::Length;
use crate::style::{Display, Visibility};

/// A start and a size.
type Span = (f32, f32);

/// Where each column or row starts, and its size.
struct Tracks {
    starts: Vec<f32>,
    sizes: Vec<f32>,
}

impl Tracks {
    /// Each that `is_spaced` has `gap` before it.
    fn new(sizes: Vec<f32>, from: f32, gap: f32, is_spaced: impl Fn(usize) -> bool) -> Self {
        let mut end = f64::from(from);
        let starts = sizes.iter().enumerate().map(|(at, &size)| {
            let start = end + if is_spaced(at) { f64::from(gap) } else { 0.0 };
            end = start + f64::from(size);
            start as f32
        });
        Self { starts: starts.collect(), sizes }
    }

    fn span(&self, range: Range<usize>) -> Option<Span> {
        let (first, last) = (range.clone().next()?, range.end - 1);
        Some((self.starts[first], self.starts[last] - self.starts[first] + self.sizes[last]))
    }
}

/// What a row asks for, besides its height.
#[derive(Clone, Copy, Default)]
struct Row {
    is_stated: bool,
    share: f32,
    is_shown: bool,
    starts_span: bool,
    baseline: Option<f32>,
}

/// A cell's content, as first laid out.
struct Filling {
    insets: Rect<f32>,
    size: Size<f32>,
    /// From the cell's top, if the cell is aligned by it.
    baseline: Option<f32>,
    /// It holds a percentage of the cell's height, so it is laid out again once that is known.
    is_provisional: bool,
}

impl Filling {
    /// How far it moves down to meet the baseline of its row.
    fn drop_in(&self, row: &Row) -> f32 {
        self.baseline.zip(row.baseline).map_or(0.0, |(own, row)| row - own)
    }
}

fn exactly(width: f32, height: Option<f32>) -> LayoutInput {
    let size = Size { width: Some(width), height };
    LayoutInput { known_dimensions: size, ..given(size, width.into()) }
}

impl Tree<'_> {
    pub fn lay_out_table(&mut self, id: Id, inputs: LayoutInput) -> LayoutOutput {
        let Content::Table(plan) = &self[id].content else { return LayoutOutput::HIDDEN };
        let (plan, look, whole) = (plan.clone(), self.look(id), inputs.parent_size);
        self.affords(100 * (plan.cells.len() + plan.rows.len()) + 30 * plan.columns.len(), 0);
        let width = inputs.known_dimensions.width.unwrap_or(0.0);
        let insets = plan.collapsed.unwrap_or(look.insets(whole.width));
        let room = (width - insets.horizontal_axis_sum() - plan.gaps()).max(0.0);
        let (columns, gap) = (&plan.columns, plan.spacing);
        let widths =
            if plan.is_fixed { fixed(columns, room) } else { automatic(columns, room, true) };
        let lefts = Tracks::new(widths, insets.left, gap.width, |at| columns[at].is_used);

        let (style, around) = (&look.taffy, insets.vertical_axis_sum());
        let outer =
            |it: Dimension| Some(look.outer(it.maybe_resolve(whole.height, resolve_sum)?, around));
        let stated = outer(style.size.height).maybe_min(outer(style.max_size.height.into()));
        let least = stated.unwrap_or(0.0).maybe_max(outer(style.min_size.height.into()));
        let top = self.stack_captions(&plan, "top", width, 0.0);
        let least = inputs.known_dimensions.height.map_or(least, |height| height - top);

        let fill = |cell| self.fill_cell(cell, &lefts, width, stated.is_some());
        let fillings: Vec<_> = plan.cells.iter().map(fill).collect();
        let (mut heights, rows) = self.row_heights(&plan, &fillings);
        let shown = rows.iter().filter(|row| row.is_shown).count();
        let around = around + if shown == 0 { 0.0 } else { (shown + 1) as f32 * gap.height };
        self.stretch_groups(&plan, &mut heights, &rows, least - around);
        heights.iter_mut().zip(&rows).for_each(|(height, row)| *height *= f32::from(row.is_shown));
        let height = around + heights.iter().map(|&it| f64::from(it)).sum::<f64>() as f32;
        let tops = Tracks::new(heights, top + insets.top, gap.height, |at| rows[at].is_shown);

        let across = lefts.span(0..columns.len()).unwrap_or((insets.left, room));
        let down = tops.span(0..rows.len()).unwrap_or((top + insets.top, 0.0));
        for (node, range) in &plan.column_boxes {
            self.put(*node, lefts.span(range.clone()).unwrap_or((across.0, 0.0)), down);
        }
        self.place_rows(&plan, &tops, across, down.0);
        for (cell, filling) in plan.cells.iter().zip(&fillings) {
            let (x, width) = lefts.span(cell.columns()).unwrap_or_default();
            self.put(
                cell.node,
                (x - across.0, width),
                (0.0, tops.span(cell.rows()).unwrap_or_default().1),
            );
            self.align_cell(cell.node, filling, &rows[cell.rows().start]);
        }
        let height = self.stack_captions(&plan, "bottom", width, top + height.max(least));
        let bottom = || tops.sizes[0] - fillings.first().map_or(0.0, |it| it.insets.bottom);
        output(width, height, rows.first().map(|row| down.0 + row.baseline.unwrap_or_else(bottom)))
    }

    /// Puts the captions of one side under one another from `y`, and gives where they end.
    fn stack_captions(&mut self, plan: &Plan, side: &str, width: f32, mut y: f32) -> f32 {
        for &caption in &plan.captions {
            let look = self.look(caption);
            if look.caption_side == side {
                let margin = look.margin(Some(width));
                let mut inputs = exactly(width - margin.horizontal_axis_sum(), None);
                inputs.known_dimensions.width.take_if(|_| look.width != Length::AUTO);
                let size = self.lay_out(caption, inputs, None).size;
                self.put(caption, (margin.left, size.width), (y + margin.top, size.height));
                y += size.height + margin.vertical_axis_sum();
            }
        }
        y
    }

    fn fill_cell(&mut self, cell: &Cell, lefts: &Tracks, whole: f32, has_height: bool) -> Filling {
        let (id, insets) = (cell.node, self.cell_insets(cell, Some(whole)));
        let has_share = |child| self.taffy(child).size.height.into_raw().uses_percentage();
        let has_height = has_height || self[id].look.height.of(None).is_some();
        let is_provisional = has_height && self.children(id).any(has_share);
        let width = lefts.span(cell.columns()).unwrap_or_default().1 - insets.horizontal_axis_sum();
        let mut inputs = exactly(width.max(0.0), None);
        if is_provisional {
            inputs.run_mode = taffy::RunMode::ComputeSize;
        }
        let LayoutOutput { size, baselines, .. } = self.lay_out(id, inputs, None);
        let is_aligned = !self[id].children.is_empty() && self.share_above(id).is_none();
        let baseline = is_aligned.then_some(insets.top + baselines.first.unwrap_or(size.height));
        Filling { insets, size, baseline, is_provisional }
    }

    /// How much of a cell's free height is above its content, unless it is aligned by its baseline.
    fn share_above(&self, cell: Id) -> Option<f32> {
        match self[cell].look.style.vertical_align.0 {
            Length::Keyword("top") => Some(0.0),
            Length::Keyword("middle" | "-webkit-baseline-middle") => Some(0.5),
            Length::Keyword("bottom") => Some(1.0),
            _ => None,
        }
    }

    fn row_heights(&self, plan: &Plan, fillings: &[Filling]) -> (Vec<f32>, Vec<Row>) {
        let (mut heights, mut rows, mut spanning) = (Vec::new(), Vec::new(), Vec::new());
        for (node, cells) in &plan.rows {
            let (look, fillings) = (&self[*node].look, &fillings[cells.clone()]);
            let baseline = fillings.iter().filter_map(|it| it.baseline).reduce(f32::max);
            let is_shown = look.style.visibility != Visibility::Collapse;
            let mut row = Row { baseline, is_shown, ..Row::default() };
            let mut height = look.height.or_zero(None);
            row.note(look.height);
            for (cell, filling) in plan.cells[cells.clone()].iter().zip(fillings) {
                let (look, insets) = (&self[cell.node].look, filling.insets.vertical_axis_sum());
                // In quirks mode a cell's height is that of its border box.
                let stated =
                    look.outer(look.height.or_zero(None), f32::from(!self.quirks) * insets);
                let needed = stated.max(filling.drop_in(&row) + filling.size.height + insets);
                if cell.area.rows > 1 {
                    row.starts_span = true;
                    spanning.push((cell.rows(), needed));
                } else {
                    row.note(look.height);
                    height = height.max(needed);
                }
            }
            heights.push(height);
            rows.push(row);
        }
        // Inner spans come first, then upper ones.
        spanning.sort_by_key(|(span, _)| (span.end, std::cmp::Reverse(span.start)));
        for (span, needed) in spanning.into_iter().filter(|it| self.affords(10 * it.0.len(), 0)) {
            let gaps = (span.len() - 1) as f32 * plan.spacing.height;
            stretch_rows(&mut heights[span.clone()], &rows[span], needed - gaps, true);
        }
        (heights, rows)
    }

    /// Makes the rows as high as `wanted` in all. The table's bodies take what is extra.
    fn stretch_groups(&self, plan: &Plan, heights: &mut [f32], rows: &[Row], wanted: f32) {
        let groups: Vec<_> = plan.groups.iter().filter(|it| !it.1.is_empty()).cloned().collect();
        let mut totals: Vec<f32> =
            groups.iter().map(|it| heights[it.1.clone()].iter().sum()).collect();
        let extra = (wanted - totals.iter().sum::<f32>()).max(0.0);
        let is_body = |at: usize| self[groups[at].0].look.style.display == Display::TableRowGroup;
        spread(&mut totals, extra, &[&|at, it| is_body(at).then_some(it), &|_, it| Some(it)]);
        for ((_, range), total) in groups.into_iter().zip(totals) {
            stretch_rows(&mut heights[range.clone()], &rows[range], total, false);
        }
    }

    fn place_rows(&mut self, plan: &Plan, tops: &Tracks, across: Span, mut y: f32) {
        for (group, rows) in &plan.groups {
            let (top, height) = tops.span(rows.clone()).unwrap_or((y, 0.0));
            self.put(*group, across, (top, height));
            for at in rows.clone() {
                self.put(plan.rows[at].0, (0.0, across.1), (tops.starts[at] - top, tops.sizes[at]));
            }
            y = top + height;
        }
    }

    /// Moves the content of a cell that has its size.
    fn align_cell(&mut self, id: Id, filling: &Filling, row: &Row) {
        let Filling { insets, size: Size { width, mut height }, .. } = *filling;
        let room = (self[id].size.height - insets.vertical_axis_sum()).max(0.0);
        if filling.is_provisional {
            self.lay_out(id, exactly(width, Some(room)), None);
            let bottoms = self.children(id).map(|it| self[it].location.y + self[it].size.height);
            height = bottoms.fold(height, f32::max);
        }
        let free = (room - height).max(0.0);
        let drop = self.share_above(id).map_or(filling.drop_in(row), |share| share * free);
        self[id].shift = Point { x: insets.left, y: insets.top + drop };
    }

    fn put(&mut self, id: Id, (x, width): Span, (y, height): Span) {
        (self[id].location, self[id].size) = (Point { x, y }, Size { width, height });
    }
}

impl Row {
    fn note(&mut self, height: Length) {
        self.is_stated |= height.of(Some(0.0)).is_some();
        self.share = self.share.max(height.share().unwrap_or(0.0));
    }
}

/// Makes rows as high as `wanted` in all, for a cell that spans them or for their group.
fn stretch_rows(heights: &mut [f32], rows: &[Row], wanted: f32, for_cell: bool) {
    let extra = (wanted - heights.iter().sum::<f32>()).max(0.0);
    let lack =
        |at: usize, height: f32| f32::from(!for_cell) * (rows[at].share * wanted - height).max(0.0);
    let lacking = (0..rows.len()).map(|at| lack(at, heights[at])).sum::<f32>().min(extra);
    spread(heights, lacking, &[&|at, height| Some(lack(at, height))]);
    let are_empty = heights.iter().all(|&it| it == 0.0);
    let choices: [Weight<'_>; _] = [
        &|at, _| (for_cell && at > 0 && rows[at].starts_span).then_some(1.0),
        &|at, height| (!rows[at].is_stated && height > 0.0).then_some(height),
        &|at, _| (for_cell && are_empty && at + 1 == rows.len()).then_some(1.0),
        &|at, _| (!for_cell && !rows[at].is_stated).then_some(1.0),
        &|_, height| Some(height),
    ];
    spread(heights, extra - lacking, &choices);
}
