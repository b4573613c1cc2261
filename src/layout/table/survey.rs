//! Finds a table's parts, puts its cells in columns, and learns how wide the columns want to be.
//!
//! Spec: `css-tables-3/#computing-column-measures`.

use std::rc::Rc;

use taffy::{MaybeMath, Rect, Size};

use super::columns::{ENDLESS, span, width_for_shares};
use super::plan::{Cell, Column, Plan, Widths};
use crate::dom::Tag;
use crate::dom::grid::{Area, Placer};
use crate::layout::boxes::BoxKind;
use crate::layout::look::{borders, floor_64, paddings};
use crate::layout::tree::{Content, Id, Tree};
use crate::style::Display;
use crate::style::computed::Length;

impl Tree<'_> {
    /// Gives the table its plan, and returns its widths.
    pub fn plan_table(&mut self, id: Id) -> Widths {
        let look = self.look(id);
        let has_width = !matches!(look.width, Length::Keyword("auto" | "max-content"));
        let mut plan =
            Plan { is_fixed: look.table_layout == "fixed" && has_width, ..Plan::default() };
        if self
            .gather_cells(id, &mut plan)
            .and_then(|()| self.gather_columns(id, &mut plan))
            .is_none()
        {
            return Widths::default();
        } else if look.border_collapse == "collapse" {
            self.collapse_borders(id, &mut plan);
        } else if !plan.columns.is_empty() {
            let spacing = Size { width: look.border_spacing.0, height: look.border_spacing.1 };
            plan.spacing = spacing.map(|it| (it.or_zero(None) + 0.01).floor());
        }
        self.measure_columns(&mut plan);

        let around =
            plan.gaps() + plan.collapsed.unwrap_or(look.insets(None)).horizontal_axis_sum();
        let least = |it: &Column| if plan.is_fixed && it.is_pixels() { it.max } else { it.min };
        let min = around + plan.columns.iter().map(least).sum::<f32>();
        let min = plan.captions.iter().fold(min, |min, &it| min.max(self.outer_widths(it).min));
        let mut max = around + plan.columns.iter().map(|it| it.max).sum::<f32>();
        plan.widest = max.max(around + width_for_shares(&plan.columns));
        if plan.is_fixed && look.width.share().is_some() {
            max = ENDLESS;
        } else if !self.is_sized_by_a_grid(id) {
            max = plan.widest;
        }
        self[id].content = Content::Table(Rc::new(plan));
        Widths { min, max }
    }

    /// Inside a cell, a flex item or a grid item, percentages do not make a table ask for more room.
    fn is_sized_by_a_grid(&self, mut id: Id) -> bool {
        while id != 0 && !self.taffy(id).position.is_out_of_flow() && self.affords(5, 0) {
            id = self[id].container;
            if matches!(self[id].kind, BoxKind::Cell | BoxKind::Flex | BoxKind::Grid) {
                return true;
            }
        }
        false
    }

    /// `None` if the budget is spent.
    fn gather_cells(&self, id: Id, plan: &mut Plan) -> Option<()> {
        let of_kind = |kind| Vec::from_iter(self.children(id).filter(|&it| self[it].kind == kind));
        plan.captions = of_kind(BoxKind::Block);
        let mut groups = of_kind(BoxKind::RowGroup);
        let first = |kind| groups.iter().copied().find(|&it| self[it].look.style.display == kind);
        let (head, foot) = (first(Display::TableHeaderGroup), first(Display::TableFooterGroup));
        groups.sort_by_key(|&group| (Some(group) != head, Some(group) == foot));

        let (mut placer, mut areas, mut nodes) = (Placer::new(u64::MAX), Vec::new(), Vec::new());
        for group in groups {
            let (first_row, first_cell, mut rows) = (plan.rows.len(), areas.len(), Vec::new());
            for row in self.children(group) {
                let start = areas.len();
                for cell in self.children(row) {
                    let element = self[cell].element.filter(|it| it.is(Tag::Td) || it.is(Tag::Th));
                    let attribute = |name| element?.attribute(name);
                    areas.push(Area::requested(attribute("rowspan"), attribute("colspan")));
                    nodes.push(cell);
                }
                plan.rows.push((row, start..areas.len()));
                rows.push(start as u32..areas.len() as u32);
            }
            let spans = areas[first_cell..].iter().map(|it| rows.len().min(it.rows as usize));
            self.charge(10 * spans.sum::<usize>(), (areas.len() - first_cell) * 64).ok()?;
            placer.place_group(&mut areas, &rows).ok()?;
            plan.groups.push((group, first_row..plan.rows.len()));
        }
        let cell = |(node, area)| Cell { node, area, border: borders(&self[node].look, 0.0) };
        plan.cells = nodes.into_iter().zip(areas).map(cell).collect();
        Some(())
    }

    /// In the automatic layout, columns after the last that is used are dropped.
    fn gather_columns(&self, id: Id, plan: &mut Plan) -> Option<()> {
        let (columns, is_fixed) = (&mut plan.columns, plan.is_fixed);
        for outer in self.children(id).filter(|&it| self[it].kind == BoxKind::Column) {
            let (start, is_alone) = (columns.len(), self[outer].children.is_empty());
            for node in self.children(outer).chain(is_alone.then_some(outer)) {
                let look = &self[node].look;
                let stated =
                    look.width.of(None).or(self[outer].look.width.of(None).filter(|_| !is_fixed));
                let (min, share) =
                    (look.min_width.or_zero(None), look.width.share().filter(|&it| it > 0.0));
                let (max, is_stated) = (stated.unwrap_or(0.0).max(min), stated.is_some());
                let is_used = is_fixed || max > 0.0 || share.is_some();
                let column = Column { min, max, share, share_insets: 0.0, is_stated, is_used };
                let span = self[node].element.and_then(|it| it.attribute("span"));
                let count = Area::requested(None, span).columns as usize;
                self.charge(20 * count, 2 * count * size_of::<Column>()).ok()?;
                plan.column_boxes.push((node, columns.len()..columns.len() + count));
                columns.resize(columns.len() + count, column);
            }
            plan.column_boxes.extend((!is_alone).then_some((outer, start..columns.len())));
        }
        let needed = |it: &Cell| if is_fixed { it.columns().end } else { it.columns().start + 1 };
        let stated = columns.iter().rposition(|it| it.is_used).map_or(0, |last| last + 1);
        let count = plan.cells.iter().map(needed).fold(stated, usize::max);
        self.charge(20 * count, 2 * count * size_of::<Column>()).ok()?;
        columns.resize(count, Column { is_used: is_fixed, ..Column::default() });
        for Cell { area, .. } in &mut plan.cells {
            area.columns = area.columns.min(count as u32 - area.column);
        }
        for (_, range) in &mut plan.column_boxes {
            *range = range.start.min(count)..range.end.min(count);
        }
        Some(())
    }

    fn measure_columns(&mut self, plan: &mut Plan) {
        // The fixed layout looks at the first row only.
        let row = if plan.is_fixed { plan.rows.first() } else { plan.rows.last() };
        let (mut asked, mut spanning) = (vec![Column::default(); plan.columns.len()], Vec::new());
        for cell in &plan.cells[..row.map_or(0, |row| row.1.end)] {
            let wish = self.cell_wish(cell, plan.is_fixed);
            asked[cell.columns().start].is_used = true;
            match cell.area.columns {
                1 => asked[cell.columns().start].merge(wish),
                _ => spanning.push((cell.columns(), wish)),
            }
        }
        for (column, cells) in plan.columns.iter_mut().zip(asked) {
            if !plan.is_fixed || column.is_auto() {
                column.merge(cells);
            }
        }
        spanning.sort_by_key(|(columns, _)| (columns.len(), columns.start));
        for (columns, wish) in spanning.into_iter().filter(|it| self.affords(40 * it.0.len(), 0)) {
            span(&mut plan.columns[columns], wish, plan.spacing.width, plan.is_fixed);
        }
        let mut left = if plan.is_fixed { f32::INFINITY } else { 1.0 };
        for share in plan.columns.iter_mut().filter_map(|it| it.share.as_mut()) {
            *share = share.min(left);
            left -= *share;
        }
    }

    fn cell_wish(&mut self, cell: &Cell, is_fixed: bool) -> Column {
        let (look, insets) =
            (self.look(cell.node), self.cell_insets(cell, None).horizontal_axis_sum());
        let outer = |width: Length| Some(look.outer(floor_64(width.of(None)?), insets));
        let [stated, least, most] = [look.width, look.min_width, look.max_width].map(outer);
        let content = self.content_widths(cell.node);
        // In quirks mode, `nowrap` makes a stated width the least.
        let nowrap = || self[cell.node].element.is_some_and(|it| it.has_attribute("nowrap"));
        let min = (content.min + insets).maybe_max(stated.filter(|_| self.quirks && nowrap()));
        let min = (f32::from(!is_fixed) * min).maybe_clamp(least, most);
        let max = stated.unwrap_or(content.max + insets).maybe_clamp(least, most).max(min);
        let share_insets = f32::from(is_fixed && look.box_sizing == "content-box") * insets;
        let (share, is_stated) = (look.width.share(), stated.is_some());
        Column { min, max, share, share_insets, is_stated, is_used: true }
    }

    pub(super) fn cell_insets(&self, cell: &Cell, whole: Option<f32>) -> Rect<f32> {
        cell.border + paddings(&self[cell.node].look).map(|it| floor_64(it.or_zero(whole)))
    }
}
