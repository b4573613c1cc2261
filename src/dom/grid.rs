//! Puts a table's cells in rows and columns, for extraction and layout alike. Nothing here knows of
//! documents or text.
//!
//! Time is linear in cells plus slots, however the cells overlap. That rests on one fact: a cell
//! starts in a free slot, so the cells that cover a row all start in different columns.

use std::ops::Range;

const MAX_COLUMN_SPAN: u32 = 1000;
const MAX_ROW_SPAN: u32 = 65534;

/// In a grid, a slot that no cell covers.
pub(crate) const EMPTY: u32 = u32::MAX;

/// The slots that a cell covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Area {
    pub row: u32,
    pub column: u32,
    pub rows: u32,
    pub columns: u32,
}

impl Area {
    /// The area that a cell's `rowspan` and `colspan` ask for, not yet placed.
    #[inline]
    pub fn requested(row_span: Option<&str>, column_span: Option<&str>) -> Self {
        Self {
            row: 0,
            column: 0,
            rows: match row_span.and_then(parse_span) {
                None => 1,
                Some(0) => u32::MAX,
                Some(rows) => rows.min(MAX_ROW_SPAN),
            },
            columns: (column_span.and_then(parse_span)).map_or(1, |n| n.clamp(1, MAX_COLUMN_SPAN)),
        }
    }

    fn end_column(self) -> u32 {
        self.column + self.columns
    }
}

/// The number that a span attribute starts with.
fn parse_span(value: &str) -> Option<u32> {
    let value = value.trim_ascii_start();
    let value = value.strip_prefix('+').unwrap_or(value);
    let digits = value.bytes().take_while(u8::is_ascii_digit).count();
    (digits > 0).then(|| value[..digits].parse().unwrap_or(u32::MAX))
}

/// The cell with this index would make the grid wider than allowed.
#[derive(Debug)]
pub(crate) struct TooWide(pub usize);

/// Places the cells of one table, row after row.
pub(crate) struct Placer {
    max_width: u32,
    width: u32,
    row: u32,
    /// The cells of earlier rows that cover this one, from left to right.
    above: Vec<usize>,
    below: Vec<usize>,
    overlaps: Vec<(usize, usize)>,
}

/// A table's slots.
#[derive(Debug, Default)]
pub(crate) struct Grid {
    pub width: usize,
    /// Row after row, the index of the cell that shows in each slot, or [`EMPTY`].
    pub slots: Vec<u32>,
    /// Each cell that runs into one from an earlier row, with the first that it meets.
    pub overlaps: Vec<(usize, usize)>,
}

impl Placer {
    /// A placer that refuses a cell which starts past `max_width` columns.
    pub fn new(max_width: u64) -> Self {
        Self {
            max_width: max_width.min(u64::from(u32::MAX - MAX_COLUMN_SPAN)) as u32,
            width: 0,
            row: 0,
            above: Vec::new(),
            below: Vec::new(),
            overlaps: Vec::new(),
        }
    }

    /// Places the next row group, at whose end every row span stops. Each of `rows` is the range
    /// of `areas` that holds its cells.
    pub fn place_group(&mut self, areas: &mut [Area], rows: &[Range<u32>]) -> Result<(), TooWide> {
        for (index, cells) in rows.iter().enumerate() {
            let rows_left = (rows.len() - index) as u32;
            self.place_row(areas, cells.start as usize..cells.end as usize, rows_left)?;
        }
        Ok(())
    }

    /// Places `cells` in the next row. Its group has `rows_left` rows, counting this one.
    fn place_row(
        &mut self,
        areas: &mut [Area],
        cells: Range<usize>,
        rows_left: u32,
    ) -> Result<(), TooWide> {
        let mut above = self.above.drain(..).peekable();
        let mut column = 0;
        for cell in cells {
            while let Some(passed) = above.next_if(|&other| areas[other].column <= column) {
                column = column.max(areas[passed].end_column());
                self.below.push(passed);
            }
            if column >= self.max_width {
                return Err(TooWide(cell));
            }
            self.width = self.width.max(column + 1);

            let area = &mut areas[cell];
            (area.row, area.column) = (self.row, column);
            area.rows = area.rows.min(rows_left);
            column = area.end_column();
            if area.rows > 1 {
                self.below.push(cell);
            }
            if let Some(&other) = above.peek().filter(|&&other| areas[other].column < column) {
                self.overlaps.push((cell, other));
            }
        }
        self.below.extend(above);

        self.row += 1;
        (self.below).retain(|&cell| areas[cell].row + areas[cell].rows > self.row);
        std::mem::swap(&mut self.above, &mut self.below);
        Ok(())
    }

    /// Cuts `areas` off at the last column in which a cell starts, and fills the slots.
    pub fn finish(self, areas: &mut [Area]) -> Grid {
        let width = self.width as usize;
        let mut slots = vec![EMPTY; width * self.row as usize];
        let mut has_wide_cell = false;
        for (cell, area) in areas.iter_mut().enumerate() {
            area.columns = area.columns.min(self.width - area.column);
            has_wide_cell |= area.columns > 1;
            for row in area.row..area.row + area.rows {
                slots[row as usize * width + area.column as usize] = cell as u32;
            }
        }
        if has_wide_cell {
            widen(&mut slots, width, areas);
        }
        Grid { width, slots, overlaps: self.overlaps }
    }
}

/// Extends each cell from its first column to its last. Of two that overlap, the one that starts
/// further left shows: it is the later in the source, which a browser paints on top.
fn widen(slots: &mut [u32], width: usize, areas: &[Area]) {
    let mut cells = Vec::new();
    for row in slots.chunks_exact_mut(width) {
        cells.extend(row.iter().copied().filter(|&cell| cell != EMPTY));
        let mut filled = 0;
        for cell in cells.drain(..) {
            let area = areas[cell as usize];
            let start = filled.max(area.column);
            filled = filled.max(area.end_column());
            row[start as usize..filled as usize].fill(cell);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn spans_are_read_as_a_browser_reads_them() {
        let read = |value| {
            let area = Area::requested(Some(value), Some(value));
            (area.rows, area.columns)
        };
        for value in ["", "x", "-2", "+", "+ 2", "++2", "\u{a0}2", "1.9"] {
            assert_eq!(read(value), (1, 1), "{value:?}");
        }
        for value in ["2", "\n +2px", "000000000000002"] {
            assert_eq!(read(value), (2, 2), "{value:?}");
        }
        assert_eq!(read("0"), (u32::MAX, 1));
        assert_eq!(read("99999999999999999999"), (65534, 1000));
    }

    /// The same job done the slow way: every cell paints all of its slots.
    fn painted(rows: &[Range<usize>], areas: &[Area]) -> (Vec<u32>, Vec<usize>) {
        let (mut slots, mut overlapping, mut width) = (BTreeMap::new(), Vec::new(), 0);
        for (row, cells) in (0..).zip(rows) {
            let mut column = 0;
            for cell in cells.clone() {
                while slots.contains_key(&(row, column)) {
                    column += 1;
                }
                width = width.max(column + 1);
                for y in row..row + areas[cell].rows {
                    for x in column..column + areas[cell].columns {
                        overlapping.extend(slots.insert((y, x), cell as u32).map(|_| cell));
                    }
                }
                column += areas[cell].columns;
            }
        }
        overlapping.dedup();
        let positions = (0..rows.len() as u32).flat_map(|y| (0..width).map(move |x| (y, x)));
        let grid = positions.map(|at| slots.get(&at).copied().unwrap_or(EMPTY));
        (grid.collect(), overlapping)
    }

    #[test]
    fn placing_agrees_with_painting_every_slot() {
        let mut random = fastrand::Rng::with_seed(6);
        for _ in 0..3000 {
            let (mut rows, mut areas) = (Vec::new(), Vec::new());
            for _ in 0..random.usize(..7) {
                let start = areas.len();
                for _ in 0..random.usize(..5) {
                    let mut span = || random.choice(["1", "1", "2", "3", "5"]);
                    areas.push(Area::requested(span(), span()));
                }
                rows.push(start..areas.len());
            }
            let expected = painted(&rows, &areas);

            let mut placer = Placer::new(u64::MAX);
            for (row, cells) in rows.iter().enumerate() {
                let rows_left = (rows.len() - row) as u32;
                (placer.place_row(&mut areas, cells.clone(), rows_left)).unwrap();
            }
            let grid = placer.finish(&mut areas);
            let overlapping = grid.overlaps.iter().map(|pair| pair.0).collect();
            assert_eq!((grid.slots, overlapping), expected, "{areas:?}");
        }
    }
}
