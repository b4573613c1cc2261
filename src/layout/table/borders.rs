//! Collapsed borders: of those that meet at an edge the widest is drawn, half on each side.
//!
//! Spec: `CSS2/#collapsing-borders`.

use std::ops::Range;

use taffy::Rect;

use super::plan::Plan;
use crate::layout::look::borders;
use crate::layout::tree::{Id, Tree};

/// `border-style: hidden` beats any width.
const HIDDEN: f32 = f32::INFINITY;

/// The widths of the edge above each slot and of the edge to its left, with a row and a column more.
struct Edges {
    above: Vec<f32>,
    left: Vec<f32>,
    stride: usize,
}

impl Edges {
    /// Calls `visit` for each edge along each side of an area.
    fn around(
        &mut self,
        rows: Range<usize>,
        columns: Range<usize>,
        sides: &mut Rect<f32>,
        visit: impl Fn(&mut f32, &mut f32),
    ) {
        for column in columns.clone() {
            visit(&mut self.above[rows.start * self.stride + column], &mut sides.top);
            visit(&mut self.above[rows.end * self.stride + column], &mut sides.bottom);
        }
        for row in rows {
            visit(&mut self.left[row * self.stride + columns.start], &mut sides.left);
            visit(&mut self.left[row * self.stride + columns.end], &mut sides.right);
        }
    }

    fn halves(&mut self, rows: Range<usize>, columns: Range<usize>) -> Rect<f32> {
        let mut sides = Rect::ZERO;
        self.around(rows, columns, &mut sides, |edge, side| {
            *side = if *edge == HIDDEN { *side } else { side.max(*edge / 2.0) }
        });
        sides
    }
}

impl Tree<'_> {
    /// Sets the borders of the table and its cells.
    pub(super) fn collapse_borders(&self, table: Id, plan: &mut Plan) {
        let (height, width) = (plan.rows.len(), plan.columns.len());
        let count = (height + 1).saturating_mul(width + 1);
        let sides: usize =
            plan.cells.iter().map(|cell| cell.rows().len() + cell.columns().len()).sum();
        if !self
            .affords(count.saturating_mul(10).saturating_add(10 * sides), count.saturating_mul(8))
        {
            return;
        }
        let mut edges =
            Edges { above: vec![0.0; count], left: vec![0.0; count], stride: width + 1 };
        let cells = plan.cells.iter().map(|cell| (cell.node, cell.rows(), cell.columns()));
        let rows = plan.rows.iter().enumerate().map(|(at, row)| (row.0, at..at + 1, 0..width));
        let groups = plan
            .groups
            .iter()
            .filter(|it| !it.1.is_empty())
            .map(|(node, rows)| (*node, rows.clone(), 0..width));
        let columns = plan
            .column_boxes
            .iter()
            .filter(|it| !it.1.is_empty())
            .map(|(node, columns)| (*node, 0..height, columns.clone()));
        for (node, rows, columns) in
            cells.chain(rows).chain(groups).chain(columns).chain([(table, 0..height, 0..width)])
        {
            let mut sides = borders(&self[node].look, HIDDEN);
            edges.around(rows, columns, &mut sides, |edge, side| *edge = edge.max(*side));
        }
        plan.cells
            .iter_mut()
            .for_each(|cell| cell.border = edges.halves(cell.rows(), cell.columns()));
        plan.collapsed = Some(edges.halves(0..height, 0..width));
    }
}
