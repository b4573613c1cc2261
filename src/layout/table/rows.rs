//! Lays out a table whose width is known: the heights of its rows, and the place of every part.
//!
//! Spec: `css-tables-3/#height-distribution`.

use std::ops::Range;

use taffy::{
    AvailableSpace, Baselines, BoxSizing, LayoutInput, LayoutOutput, MaybeMath, MaybeResolve,
    Point, RunMode, Size,
};

use super::columns::{automatic, fixed, spread};
use super::plan::{Cell, Plan};
use crate::layout::flow::given;
use crate::layout::look::resolve_sum;
use crate::layout::tree::{Content, Id, Tree};
use crate::style::computed::Length;
use crate::style::{Display, Visibility};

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

    /// The start and the size of a run of them.
    fn span(&self, range: Range<usize>) -> Option<(f32, f32)> {
        let (first, last) = (range.clone().next()?, range.end - 1);
        Some((self.starts[first], self.starts[last] - self.starts[first] + self.sizes[last]))
    }
}

/// What a row asks for, besides its height.
#[derive(Clone, Copy, Default)]
struct Row {
    is_stated: bool,
    share: Option<f32>,
    starts_span: bool,
    baseline: Option<f32>,
}

/// A cell's content, as first laid out.
#[derive(Clone, Copy)]
struct Filling {
    height: f32,
    /// From the cell's top, if the cell is aligned by it.
    baseline: Option<f32>,
    /// It holds a percentage of the cell's height, so it is laid out again once that is known.
    is_provisional: bool,
}

impl Tree<'_> {
    pub(in crate::layout) fn lay_out_table(&mut self, id: Id, inputs: LayoutInput) -> LayoutOutput {
        let Content::Table(plan) = &self.nodes[id].content else { return LayoutOutput::HIDDEN };
        let (plan, look) = (plan.clone(), self.look(id));
        if !self.affords(100 * (plan.cells.len() + plan.rows.len()) + 30 * plan.columns.len(), 0) {
            return LayoutOutput::HIDDEN;
        }
        let width = inputs.known_dimensions.width.unwrap_or(0.0);
        let insets = plan.collapsed.unwrap_or(look.insets(inputs.parent_size.width));
        let room = (width - insets.horizontal_axis_sum() - plan.gaps()).max(0.0);
        let widths = if plan.is_fixed {
            fixed(&plan.columns, room)
        } else {
            automatic(&plan.columns, room, true)
        };
        let columns =
            Tracks::new(widths, insets.left, plan.spacing.width, |at| plan.columns[at].is_used);

        let extra = if look.taffy.box_sizing == BoxSizing::ContentBox {
            insets.vertical_axis_sum()
        } else {
            0.0
        };
        let whole = inputs.parent_size.height;
        let stated = look
            .taffy
            .size
            .height
            .maybe_resolve(whole, resolve_sum)
            .maybe_min(look.taffy.max_size.height.maybe_resolve(whole, resolve_sum));
        let least = stated
            .unwrap_or(0.0)
            .maybe_max(look.taffy.min_size.height.maybe_resolve(whole, resolve_sum))
            + extra;

        let top = self.stack_captions(&plan, "top", width, 0.0);
        let fillings: Vec<_> = plan
            .cells
            .iter()
            .map(|cell| self.fill_cell(cell, &columns, width, stated.is_some()))
            .collect();
        let (mut heights, rows) = self.row_heights(&plan, &fillings, width);
        let is_shown: Vec<_> = plan
            .rows
            .iter()
            .map(|row| self.nodes[row.0].look.style.visibility != Visibility::Collapse)
            .collect();
        let gaps = match is_shown.iter().filter(|&&it| it).count() {
            0 => 0.0,
            count => (count + 1) as f32 * plan.spacing.height,
        };
        let least = inputs.known_dimensions.height.map_or(least, |height| height - top);
        self.stretch_groups(&plan, &mut heights, &rows, least - insets.vertical_axis_sum() - gaps);
        heights
            .iter_mut()
            .zip(&is_shown)
            .for_each(|(height, &is_shown)| *height *= f32::from(is_shown));
        let grid_height = heights.iter().map(|&it| f64::from(it)).sum::<f64>() as f32
            + gaps
            + insets.vertical_axis_sum();
        let tops = Tracks::new(heights, top + insets.top, plan.spacing.height, |at| is_shown[at]);

        let across = columns.span(0..plan.columns.len()).unwrap_or((insets.left, room));
        self.place_parts(&plan, &columns, &tops, across, top + insets.top);
        for (cell, filling) in plan.cells.iter().zip(fillings) {
            self.place_cell(
                cell,
                filling,
                rows[cell.rows().start].baseline,
                &columns,
                &tops,
                width,
            );
        }
        let height = self.stack_captions(&plan, "bottom", width, top + grid_height.max(least));
        let baseline =
            rows.first().map(|row| tops.starts[0] + row.baseline.unwrap_or(tops.sizes[0]));
        LayoutOutput {
            baselines: Baselines::from_first(baseline),
            ..LayoutOutput::from_outer_size(Size { width, height })
        }
    }

    /// Puts the captions of one side under one another from `y`, and gives where they end.
    fn stack_captions(&mut self, plan: &Plan, side: &str, width: f32, mut y: f32) -> f32 {
        for &caption in &plan.captions {
            let look = self.look(caption);
            if look.style.boxes().caption_side == side {
                let margin = look.margin(Some(width));
                let room = width - margin.horizontal_axis_sum();
                let mut inputs = given(
                    Size { width: Some(width), height: None },
                    AvailableSpace::Definite(room),
                );
                inputs.known_dimensions.width = look.taffy.size.width.is_auto().then_some(room);
                let size = self.lay_out(caption, inputs, None).size;
                self.put(caption, (margin.left, size.width), (y + margin.top, size.height));
                y += size.height + margin.vertical_axis_sum();
            }
        }
        y
    }

    fn cell_inputs(
        &self,
        cell: &Cell,
        columns: &Tracks,
        whole: f32,
        height: Option<f32>,
    ) -> LayoutInput {
        let outer = columns.span(cell.columns()).unwrap_or_default().1;
        let width = (outer - self.cell_insets(cell, Some(whole)).horizontal_axis_sum()).max(0.0);
        let size = Size { width: Some(width), height };
        LayoutInput { known_dimensions: size, ..given(size, AvailableSpace::Definite(width)) }
    }

    fn fill_cell(
        &mut self,
        cell: &Cell,
        columns: &Tracks,
        whole: f32,
        table_has_height: bool,
    ) -> Filling {
        let node = &self.nodes[cell.node];
        let is_provisional = (table_has_height
            || node.look.style.boxes().height.of(None).is_some())
            && node
                .children
                .iter()
                .any(|&child| self.taffy(child).size.height.into_raw().uses_percentage());
        let is_aligned = !node.children.is_empty()
            && !matches!(
                node.look.style.vertical_align.0,
                Length::Keyword("top" | "middle" | "bottom" | "-webkit-baseline-middle")
            );
        let run_mode = if is_provisional { RunMode::ComputeSize } else { RunMode::PerformLayout };
        let output = self.lay_out(
            cell.node,
            LayoutInput { run_mode, ..self.cell_inputs(cell, columns, whole, None) },
            None,
        );
        let baseline = is_aligned.then(|| {
            self.cell_insets(cell, Some(whole)).top
                + output.baselines.first.unwrap_or(output.size.height)
        });
        Filling { height: output.size.height, baseline, is_provisional }
    }

    fn row_heights(&self, plan: &Plan, fillings: &[Filling], whole: f32) -> (Vec<f32>, Vec<Row>) {
        let (mut heights, mut rows, mut spanning) = (Vec::new(), Vec::new(), Vec::new());
        for (node, cells) in &plan.rows {
            let stated = self.nodes[*node].look.style.boxes().height;
            let baseline =
                fillings[cells.clone()].iter().filter_map(|it| it.baseline).reduce(f32::max);
            let (mut row, mut height) =
                (Row { baseline, ..Row::default() }, stated.of(None).unwrap_or(0.0));
            row.note(stated);
            for (cell, filling) in plan.cells[cells.clone()].iter().zip(&fillings[cells.clone()]) {
                let style = self.nodes[cell.node].look.style.boxes();
                let insets = self.cell_insets(cell, Some(whole)).vertical_axis_sum();
                let lowered = filling.baseline.zip(baseline).map_or(0.0, |(own, row)| row - own);
                // In quirks mode a cell's height is that of its border box.
                let added =
                    if self.quirks || style.box_sizing == "border-box" { 0.0 } else { insets };
                let needed = (lowered + filling.height + insets)
                    .maybe_max(style.height.of(None).map(|it| it + added));
                if cell.area.rows > 1 {
                    row.starts_span = true;
                    spanning.push((cell.rows(), needed));
                } else {
                    row.note(style.height);
                    height = height.max(needed);
                }
            }
            heights.push(height);
            rows.push(row);
        }
        // Inner spans come first, then upper ones.
        spanning.sort_by_key(|(span, _)| (span.end, std::cmp::Reverse(span.start)));
        for (span, needed) in spanning {
            if self.affords(10 * span.len(), 0) {
                let gaps = (span.len() - 1) as f32 * plan.spacing.height;
                stretch_rows(&mut heights[span.clone()], &rows[span], needed - gaps, true);
            }
        }
        (heights, rows)
    }

    /// Makes the rows as high as their groups ask, and as `wanted` in all. Bodies take what is extra.
    fn stretch_groups(&self, plan: &Plan, heights: &mut [f32], rows: &[Row], wanted: f32) {
        let style = |at: usize| &self.nodes[plan.groups[at].0].look.style;
        let own = |at: usize| {
            heights[plan.groups[at].1.clone()]
                .iter()
                .sum::<f32>()
                .maybe_max(style(at).boxes().height.of(None))
        };
        let mut totals: Vec<_> = (0..plan.groups.len()).map(own).collect();
        let extra = (wanted - totals.iter().sum::<f32>()).max(0.0);
        let has_rows = |at: usize| !plan.groups[at].1.is_empty();
        let _ = spread(&mut totals, extra, |at, total| {
            (has_rows(at) && style(at).display == Display::TableRowGroup).then_some(total)
        }) || spread(&mut totals, extra, |at, total| has_rows(at).then_some(total));
        for ((_, range), total) in plan.groups.iter().zip(totals) {
            stretch_rows(&mut heights[range.clone()], &rows[range.clone()], total, false);
        }
    }

    /// Places the groups, rows and column boxes. `across` is where the columns are.
    fn place_parts(
        &mut self,
        plan: &Plan,
        columns: &Tracks,
        tops: &Tracks,
        across: (f32, f32),
        mut y: f32,
    ) {
        let down = tops.span(0..plan.rows.len()).unwrap_or((y, 0.0));
        for (node, range) in &plan.column_boxes {
            self.put(*node, columns.span(range.clone()).unwrap_or((across.0, 0.0)), down);
        }
        for (group, rows) in &plan.groups {
            let (top, height) = tops.span(rows.clone()).unwrap_or((y, 0.0));
            self.put(*group, across, (top, height));
            for at in rows.clone() {
                self.put(plan.rows[at].0, (0.0, across.1), (tops.starts[at] - top, tops.sizes[at]));
            }
            y = top + height;
        }
    }

    fn place_cell(
        &mut self,
        cell: &Cell,
        filling: Filling,
        row_baseline: Option<f32>,
        columns: &Tracks,
        tops: &Tracks,
        whole: f32,
    ) {
        let (x, width) = columns.span(cell.columns()).unwrap_or_default();
        let (_, height) = tops.span(cell.rows()).unwrap_or_default();
        let insets = self.cell_insets(cell, Some(whole));
        let inner = (height - insets.vertical_axis_sum()).max(0.0);
        let mut free = (inner - filling.height).max(0.0);
        if filling.is_provisional {
            self.lay_out(cell.node, self.cell_inputs(cell, columns, whole, Some(inner)), None);
            let bottom = |child: Id| self.nodes[child].location.y + self.nodes[child].size.height;
            free = (inner
                - self.children(cell.node).into_iter().map(bottom).fold(filling.height, f32::max))
            .max(0.0);
        }
        let lowered = match self.nodes[cell.node].look.style.vertical_align.0 {
            Length::Keyword("middle" | "-webkit-baseline-middle") => free / 2.0,
            Length::Keyword("bottom") => free,
            _ => filling.baseline.zip(row_baseline).map_or(0.0, |(own, row)| row - own),
        };
        self.put(cell.node, (x - columns.starts[0], width), (0.0, height));
        self.nodes[cell.node].shift = Point { x: insets.left, y: insets.top + lowered };
    }

    fn put(&mut self, id: Id, (x, width): (f32, f32), (y, height): (f32, f32)) {
        (self.nodes[id].location, self.nodes[id].size) = (Point { x, y }, Size { width, height });
    }
}

impl Row {
    fn note(&mut self, height: Length) {
        self.is_stated |= height.of(Some(0.0)).is_some();
        if let Length::Share(share) = height {
            self.share = Some(share.maybe_max(self.share));
        }
    }
}

/// Makes rows as high as `wanted` in all, for a cell that spans them or for their group.
fn stretch_rows(heights: &mut [f32], rows: &[Row], wanted: f32, is_for_cell: bool) {
    let mut extra = wanted - heights.iter().sum::<f32>();
    if extra <= 0.0 {
        return;
    }
    let lack = |at: usize, height: f32| {
        Some(rows[at].share? * wanted - height).filter(|&it| it > 0.0 && !is_for_cell)
    };
    let lacking = heights
        .iter()
        .enumerate()
        .filter_map(|(at, &height)| lack(at, height))
        .sum::<f32>()
        .min(extra);
    spread(heights, lacking, lack);
    extra -= lacking;
    let (last, are_empty) = (rows.len().saturating_sub(1), heights.iter().all(|&it| it == 0.0));
    let _ = spread(heights, extra, |at, _| {
        (is_for_cell && at > 0 && rows[at].starts_span).then_some(1.0)
    }) || spread(heights, extra, |at, height| {
        (!rows[at].is_stated && height > 0.0).then_some(height)
    }) || spread(heights, extra, |at, _| {
        (is_for_cell && are_empty && at == last).then_some(1.0)
    }) || spread(heights, extra, |at, _| {
        (!is_for_cell && !rows[at].is_stated).then_some(1.0)
    }) || spread(heights, extra, |_, height| Some(height));
}
