//! What is known of a table before it has a width.

use std::ops::Range;

use taffy::{Rect, Size};

use crate::dom::grid::Area;

/// The narrowest that something can be, and its width if no line wraps.
#[derive(Clone, Copy, Default)]
pub(in crate::layout) struct Widths {
    pub min: f32,
    pub max: f32,
}

/// Its parts are indices into the tree's boxes.
#[derive(Default)]
pub(in crate::layout) struct Plan {
    pub captions: Vec<usize>,
    /// In the order shown, each with its range of `rows`.
    pub groups: Vec<(usize, Range<usize>)>,
    /// Each with its range of `cells`.
    pub rows: Vec<(usize, Range<usize>)>,
    pub cells: Vec<Cell>,
    /// The `col` and `colgroup` boxes, each with its range of `columns`.
    pub column_boxes: Vec<(usize, Range<usize>)>,
    pub columns: Vec<Column>,
    pub is_fixed: bool,
    /// The table's half of its outer borders, if they collapse.
    pub collapsed: Option<Rect<f32>>,
    pub spacing: Size<f32>,
    /// The width at which each column has what it asks for, percentages included.
    pub widest: f32,
}

pub(in crate::layout) struct Cell {
    pub node: usize,
    pub area: Area,
    pub border: Rect<f32>,
}

/// What a column asks for, or a cell.
#[derive(Clone, Copy, Default)]
pub(in crate::layout) struct Column {
    pub min: f32,
    pub max: f32,
    /// Its part of the table's width, and what it needs on top of that.
    pub share: Option<f32>,
    pub share_insets: f32,
    /// A width in pixels is stated for it.
    pub is_stated: bool,
    /// A cell starts in it, or it has a width. Otherwise it takes no room, and no spacing.
    pub is_used: bool,
}

impl Widths {
    pub fn widen(&mut self, min: f32, max: f32) {
        (self.min, self.max) = (self.min.max(min), self.max.max(max));
    }
}

impl Cell {
    pub fn rows(&self) -> Range<usize> {
        self.area.row as usize..(self.area.row + self.area.rows) as usize
    }

    pub fn columns(&self) -> Range<usize> {
        self.area.column as usize..(self.area.column + self.area.columns) as usize
    }
}

impl Plan {
    /// The spacing beside and between the columns.
    pub fn gaps(&self) -> f32 {
        match self.columns.iter().filter(|column| column.is_used).count() {
            0 => 0.0,
            count => (count + 1) as f32 * self.spacing.width,
        }
    }
}
