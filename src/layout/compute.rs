//! From a document to its layout.

use taffy::{AvailableSpace, Size};

use super::boxes::{Layout, LayoutBox, Lettering, Rect};
use super::build::build;
use super::flow::given;
use super::fonts::Fonts;
use crate::dom::Document;
use crate::style::{Options, Styles};
use crate::{Budget, Limit, LimitError};

/// The stack that one level of boxes may take, without optimisation too.
const STACK_PER_LEVEL: usize = if cfg!(debug_assertions) { 64 << 10 } else { 24 << 10 };

impl Layout {
    /// Lays a document out on the screen that `options` describe, within the document's own budget.
    ///
    /// It refuses more nodes than [`Limits::layout_nodes`](crate::Limits::layout_nodes), and boxes
    /// nested deeper than [`Limits::box_depth`](crate::Limits::box_depth). The work is done on a
    /// thread whose stack fits that depth, so it needs little of the caller's.
    pub fn compute(
        document: &Document,
        options: &Options,
        fonts: &Fonts,
    ) -> Result<Self, LimitError> {
        Self::compute_within(document, options, fonts, &document.budget())
    }

    /// The same, charged to `budget`.
    pub fn compute_within(
        document: &Document,
        options: &Options,
        fonts: &Fonts,
        budget: &Budget,
    ) -> Result<Self, LimitError> {
        // The budget grows with the input, and would let a large page take all the system's memory.
        let max = document.limits().layout_nodes;
        if document.id_bound() > max {
            return Err(LimitError { limit: Limit::LayoutNodes, max: max as u64, offset: 0 });
        }
        let styles = &Styles::compute_with_boxes(document, options, budget)?;
        let screen =
            Rect { width: options.width as f32, height: options.height as f32, ..Rect::default() };
        // An element may stand in three anonymous boxes, and so may what it generates.
        let levels = document.limits().box_depth.min(document.id_bound().saturating_mul(8)) + 16;
        let stack = levels.saturating_mul(STACK_PER_LEVEL);
        // A budget belongs to one thread, so a copy goes along, and is settled afterwards.
        let (copy, before) = (budget.clone(), budget.spent());
        let job = move || (lay_out(document, styles, screen, fonts, &copy), copy.spent());
        let (layout, after) = std::thread::scope(|scope| {
            let thread = std::thread::Builder::new().stack_size(stack).spawn_scoped(scope, job);
            let thread = thread.map_err(|_| LimitError {
                limit: Limit::Memory,
                max: stack as u64,
                offset: 0,
            })?;
            Ok(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })?;
        budget.work(after.work - before.work).and(budget.memory(after.memory - before.memory))?;
        layout
    }
}

fn lay_out(
    document: &Document,
    styles: &Styles,
    screen: Rect,
    fonts: &Fonts,
    budget: &Budget,
) -> Result<Layout, LimitError> {
    let mut tree =
        fonts.with_typesetter(|typesetter| build(document, styles, screen, typesetter, budget))?;
    let size = Size { width: Some(screen.width), height: Some(screen.height) };
    let inputs = taffy::LayoutInput {
        known_dimensions: size,
        ..given(size, AvailableSpace::Definite(screen.width))
    };
    tree.lay_out(0, inputs, None);
    let (rects, texts) = tree.place(screen);
    budget.work(0)?;
    budget.memory(
        ((rects.len() + texts.len()) * size_of::<LayoutBox>()
            + texts.len() * size_of::<Lettering>()) as u64,
    )?;
    Ok(tree.into_layout(&rects, &texts, document.id_bound()))
}
