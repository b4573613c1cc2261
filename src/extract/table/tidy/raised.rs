//! Hangs a footnote's raised mark, in a cell of its own, on the name or value that it follows. No
//! later step sees it, so a raised `1` is never taken for an amount.

use super::join::WIDEST_GAP;
use super::kind::{Kind, LONGEST_SIGNS};
use super::sheet::Sheet;
use crate::extract::table::amount::trim;
use crate::extract::table::model::Cell;

impl Sheet<'_> {
    pub fn hang_raised_marks(&mut self) {
        let table = self.table;
        let is_mark = |cell: Cell<'_>| {
            cell.is_raised()
                && !cell.has_tables()
                && cell.text().len() <= LONGEST_SIGNS
                && trim(cell.text()).starts_with(|c: char| c.is_alphanumeric() || "([".contains(c))
        };
        if !table.cells().any(is_mark) {
            return;
        }
        // In a column that has a name or values, a mark is a value too.
        let column = |cell: usize| table.data.areas[cell].column as usize;
        let mut has_values = vec![false; table.width()];
        for (at, cell) in table.cells().enumerate() {
            has_values[column(at)] |=
                !matches!(self.kinds[at], Kind::Empty | Kind::Closer) && !is_mark(cell);
        }
        for row in &table.data.rows {
            let mut owner = None;
            for cell in row.clone() {
                let at = cell as usize;
                match (self.kinds[at], owner) {
                    (Kind::Empty, _) => {}
                    (Kind::Tables | Kind::Picture, _) => owner = None,
                    (_, Some(owner))
                        if cell - owner <= WIDEST_GAP + 1
                            && !has_values[column(at)]
                            && is_mark(Cell::new(table, at)) =>
                    {
                        self.kinds[at] = Kind::Empty;
                        self.marks.insert(owner, (cell - owner) as u16);
                    }
                    (Kind::Currency | Kind::Opener, _) => owner = None,
                    _ => owner = Some(cell),
                }
            }
        }
    }
}
