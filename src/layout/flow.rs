//! Lays out one box by the algorithm of its kind, and lets taffy walk the tree.

use taffy::{
    AvailableSpace, Baselines, BlockContext, CalcHandle, GridPlacement, GridTemplateComponent,
    LayoutInput, LayoutOutput, Line, NodeId, RepetitionCount, RequestedAxis, RunMode, Size,
    SizingMode,
};

use super::boxes::BoxKind;
use super::look::{Whole, resolve_sum};
use super::tree::{Content, Id, Tree};

/// The steps of work that a box costs, and that each child costs its container.
const BOX_WORK: usize = 250;
const CHILD_WORK: usize = 150;
/// What a grid costs besides, and each of its items.
const GRID_WORK: usize = 400;

/// The floats of a box's parent, if the box shares them.
pub(super) type Floats<'a, 'b> = Option<&'a mut BlockContext<'b>>;

pub(super) fn output(width: f32, height: f32, baseline: Option<f32>) -> LayoutOutput {
    let baselines = Baselines::from_first(baseline);
    LayoutOutput { baselines, ..LayoutOutput::from_outer_size(Size { width, height }) }
}

/// Percentages multiply from box to box. Those of a bounded size stay finite.
fn bounded(size: f32) -> f32 {
    size.clamp(0.0, 1e9)
}

/// What a box that sizes itself is given, in a container of this size.
pub(super) fn given(parent_size: Whole, room: AvailableSpace) -> LayoutInput {
    LayoutInput {
        run_mode: RunMode::PerformLayout,
        sizing_mode: SizingMode::InherentSize,
        axis: RequestedAxis::Both,
        known_dimensions: Size::NONE,
        known_dimensions_are_definite: Size { width: true, height: true },
        parent_size,
        available_space: Size { width: room, height: AvailableSpace::MaxContent },
        vertical_margins_are_collapsible: Line::FALSE,
    }
}

impl Tree<'_> {
    /// Without `floats`, a box's layout depends on `inputs` alone and is remembered, which keeps
    /// nested tables, flex and grid from exponential time.
    pub fn lay_out(&mut self, id: Id, mut inputs: LayoutInput, floats: Floats) -> LayoutOutput {
        // To place a box that keeps clear of floats, taffy goes through all so far.
        if !self.affords(BOX_WORK + if floats.is_none() { self.floats } else { 0 }, 0) {
            return LayoutOutput::HIDDEN;
        }
        inputs.parent_size = inputs.parent_size.map(|it| it.map(bounded));
        inputs.known_dimensions = inputs.known_dimensions.map(|it| it.map(bounded));
        if let Content::Replaced(natural, _) = self[id].content {
            return taffy::compute_leaf_layout(inputs, self.taffy(id), resolve_sum, |_, _| natural);
        }
        let width = bounded(self.used_width(id, &inputs));
        (inputs.known_dimensions.width, inputs.available_space.width) = (Some(width), width.into());
        let (only_measures, key) = (inputs.run_mode == RunMode::ComputeSize, (id, key(&inputs)));
        if only_measures && inputs.axis == RequestedAxis::Horizontal {
            return output(width, 0.0, None);
        } else if floats.is_some() {
            return self.lay_out_anew(id, inputs, floats);
        } else if let Some(last) = self[id].last.as_ref().filter(|last| last.0 == inputs) {
            return last.1.clone();
        } else if only_measures && let Some(&(size, baseline)) = self.measured.get(&key) {
            return output(size.width, size.height, baseline);
        }
        let is_new = only_measures || self[id].last.is_none();
        self.affords(0, usize::from(is_new) * size_of::<(LayoutInput, LayoutOutput)>());
        let outer_floats = std::mem::take(&mut self.floats);
        let output = self.lay_out_anew(id, inputs, None);
        self.floats = outer_floats;
        if only_measures {
            self.measured.insert(key, (output.size, output.baselines.first));
        } else {
            self[id].last = Some(Box::new((inputs, output.clone())));
        }
        output
    }

    fn lay_out_anew(&mut self, id: Id, inputs: LayoutInput, floats: Floats) -> LayoutOutput {
        let node = &mut self[id];
        let insets = node.look.insets(inputs.parent_size.width);
        let width = inputs.known_dimensions.width.unwrap_or(0.0) - insets.horizontal_axis_sum();
        (node.last, node.content_box) = (None, (insets.left, width));
        match (&node.content, node.kind) {
            (Content::Lines(_), _) => self.lay_out_lines(id, inputs, floats),
            (_, BoxKind::Table) => self.lay_out_table(id, inputs),
            _ => self.delegate(id, inputs, floats),
        }
    }

    /// Has taffy lay out a block, flex or grid container.
    pub fn delegate(&mut self, id: Id, inputs: LayoutInput, floats: Floats) -> LayoutOutput {
        let tracks = if self[id].kind == BoxKind::Grid { self.grid_work(id) } else { 0 };
        let mut output = match self[id].kind {
            _ if !self.affords(CHILD_WORK * self[id].children.len() + tracks, 0) => {
                LayoutOutput::HIDDEN
            }
            BoxKind::Flex => taffy::compute_flexbox_layout(self, id.into(), inputs),
            BoxKind::Grid => taffy::compute_grid_layout(self, id.into(), inputs),
            _ => taffy::compute_block_layout(self, id.into(), inputs, floats),
        };
        // Absolutely positioned boxes are laid out last, once the boxes around them have places.
        for child in &output.oof_candidates.take() {
            self[child.node.into()].static_position = Some(Box::new(child.static_position));
        }
        output
    }

    /// A few bytes can ask for thousands of tracks, and each item may be compared with each track.
    fn grid_work(&self, id: Id) -> usize {
        let (style, items) = (self.taffy(id), self[id].children.len());
        let count = |tracks: &GridTemplateComponent<_>| match tracks {
            GridTemplateComponent::Single(_) => 1,
            GridTemplateComponent::Repeat(it) => match it.count {
                RepetitionCount::Count(count) => usize::from(count) * it.tracks.len(),
                _ => 1000 * it.tracks.len(),
            },
        };
        let reach = |line: &GridPlacement| match line {
            GridPlacement::Line(line) => line.as_i16().unsigned_abs() as usize,
            GridPlacement::NamedLine(_, line) => line.unsigned_abs() as usize,
            GridPlacement::Span(count) | GridPlacement::NamedSpan(_, count) => *count as usize,
            _ => 0,
        };
        let stated = style.grid_template_rows.iter().chain(&style.grid_template_columns);
        let stated = stated.map(count).sum::<usize>() + self[id].look.grid_text_len();
        let lines = self
            .children(id)
            .flat_map(|it| [&self.taffy(it).grid_row, &self.taffy(it).grid_column]);
        let reaches: usize = lines.map(|it| reach(&it.start) + reach(&it.end)).sum();
        GRID_WORK * (1 + items) + 100 * (stated + reaches) + items * (stated + items).min(20_000)
    }
}

/// All of `inputs` that a box's height depends on, once its width is known.
fn key(inputs: &LayoutInput) -> [u32; 5] {
    let bits = |length: Option<f32>| length.map_or(u32::MAX, f32::to_bits);
    let (known, parent) = (inputs.known_dimensions.map(bits), inputs.parent_size.map(bits));
    let modes =
        2 * inputs.sizing_mode as u32 + u32::from(inputs.known_dimensions_are_definite.height);
    [known.width, known.height, parent.width, parent.height, modes]
}

impl taffy::TraversePartialTree for Tree<'_> {
    type ChildIter<'a>
        = std::iter::Copied<std::slice::Iter<'a, NodeId>>
    where
        Self: 'a;

    fn child_ids(&self, id: NodeId) -> Self::ChildIter<'_> {
        self[id.into()].children.iter().copied()
    }

    fn child_count(&self, id: NodeId) -> usize {
        self[id.into()].children.len()
    }

    fn get_child_id(&self, id: NodeId, index: usize) -> NodeId {
        self[id.into()].children[index]
    }
}

/// Taffy asks for a style by a name for each use, and we have one style for all.
macro_rules! styles {
    ($($type:ident $method:ident),*) => {$(
        type $type<'a> = &'a taffy::Style where Self: 'a;

        fn $method(&self, id: NodeId) -> &taffy::Style {
            self.taffy(id)
        }
    )*};
}

impl taffy::LayoutPartialTree for Tree<'_> {
    type CustomIdent = String;
    styles!(CoreContainerStyle get_core_container_style);

    fn resolve_calc_value(&self, handle: CalcHandle, whole: f32) -> f32 {
        resolve_sum(handle, whole)
    }

    fn set_unrounded_layout(&mut self, id: NodeId, layout: &taffy::Layout) {
        let node = &mut self[id.into()];
        (node.location, node.size) = (layout.location, layout.size);
    }

    fn compute_child_layout(&mut self, id: NodeId, inputs: LayoutInput) -> LayoutOutput {
        self.lay_out(id.into(), inputs, None)
    }
}

impl taffy::LayoutBlockContainer for Tree<'_> {
    styles!(BlockContainerStyle get_block_container_style, BlockItemStyle get_block_child_style);

    fn compute_block_child_layout(
        &mut self,
        id: NodeId,
        inputs: LayoutInput,
        floats: Floats,
    ) -> LayoutOutput {
        self.lay_out(id.into(), inputs, floats)
    }
}

impl taffy::LayoutFlexboxContainer for Tree<'_> {
    styles!(FlexboxContainerStyle get_flexbox_container_style, FlexboxItemStyle get_flexbox_child_style);
}

impl taffy::LayoutGridContainer for Tree<'_> {
    styles!(GridContainerStyle get_grid_container_style, GridItemStyle get_grid_child_style);
}

impl taffy::LayoutContainingBlock for Tree<'_> {
    styles!(OofItemStyle get_oof_item_style);

    fn clear_hoisted_children(&mut self, _: NodeId) {}

    fn add_hoisted_children(&mut self, _: NodeId, _: &[NodeId]) {}
}
