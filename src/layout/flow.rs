//! Lays out one box by the algorithm of its kind, and lets taffy walk the tree.

use taffy::{
    AvailableSpace, Baselines, BlockContext, CalcHandle, LayoutInput, LayoutOutput, Line, NodeId,
    RequestedAxis, RunMode, Size, SizingMode,
};

use super::boxes::BoxKind;
use super::look::resolve_sum;
use super::tree::{Content, Id, Tree};

/// The steps of work that a box costs, and that each child costs its container.
const BOX_WORK: usize = 250;
const CHILD_WORK: usize = 150;

/// What a box that sizes itself is given, in a container of this size.
pub(super) fn given(parent_size: Size<Option<f32>>, room: AvailableSpace) -> LayoutInput {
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
    /// `floats` is given if the box shares its parent's. Otherwise its layout depends on `inputs`
    /// alone and is remembered, which keeps nested tables, flex and grid from exponential time.
    pub(super) fn lay_out(
        &mut self,
        id: Id,
        mut inputs: LayoutInput,
        floats: Option<&mut BlockContext<'_>>,
    ) -> LayoutOutput {
        // Taffy goes through the floats so far to find room.
        if !self.affords(BOX_WORK + self.floats as usize, 0) {
            return LayoutOutput::HIDDEN;
        }
        self.floats += u64::from(self.taffy(id).float.is_floated());
        if let Content::Replaced(natural, _) = self.nodes[id].content {
            return taffy::compute_leaf_layout(inputs, self.taffy(id), resolve_sum, |_, _| natural);
        }
        let width = self.used_width(id, &inputs);
        let only_measures = inputs.run_mode == RunMode::ComputeSize;
        if only_measures && inputs.axis == RequestedAxis::Horizontal {
            return LayoutOutput::from_outer_size(Size { width, height: 0.0 });
        }
        inputs.known_dimensions.width = Some(width);
        inputs.available_space.width = AvailableSpace::Definite(width);
        if floats.is_some() {
            return self.lay_out_anew(id, inputs, floats);
        }

        if let Some(last) = &self.nodes[id].last
            && last.0 == inputs
        {
            return last.1.clone();
        }
        let key = (id, key(&inputs));
        if only_measures && let Some(&(size, baseline)) = self.measured.get(&key) {
            return LayoutOutput {
                baselines: Baselines::from_first(baseline),
                ..LayoutOutput::from_outer_size(size)
            };
        }
        let outer_floats = std::mem::take(&mut self.floats);
        let had_layout = self.nodes[id].last.is_some();
        let output = self.lay_out_anew(id, inputs, None);
        self.floats = outer_floats;
        if only_measures {
            self.affords(0, 100);
            self.measured.insert(key, (output.size, output.baselines.first));
        } else {
            self.affords(0, if had_layout { 0 } else { size_of::<(LayoutInput, LayoutOutput)>() });
            self.nodes[id].last = Some(Box::new((inputs, output.clone())));
        }
        output
    }

    fn lay_out_anew(
        &mut self,
        id: Id,
        inputs: LayoutInput,
        floats: Option<&mut BlockContext<'_>>,
    ) -> LayoutOutput {
        let node = &mut self.nodes[id];
        node.last = None;
        node.whole = inputs.parent_size.width.unwrap_or(0.0);
        match (&node.content, node.kind) {
            (Content::Lines(_), _) => self.lay_out_lines(id, inputs, floats),
            (_, BoxKind::Table) => self.lay_out_table(id, inputs),
            _ => self.lay_out_with_taffy(id, inputs, floats),
        }
    }

    pub(super) fn lay_out_with_taffy(
        &mut self,
        id: Id,
        inputs: LayoutInput,
        floats: Option<&mut BlockContext<'_>>,
    ) -> LayoutOutput {
        let kind = self.nodes[id].kind;
        let tracks = if kind == BoxKind::Grid { self.grid_work(id) } else { 0 };
        if !self.affords(CHILD_WORK * self.nodes[id].children.len() + tracks, 0) {
            return LayoutOutput::HIDDEN;
        }
        let mut output = match kind {
            BoxKind::Flex => taffy::compute_flexbox_layout(self, id.into(), inputs),
            BoxKind::Grid => taffy::compute_grid_layout(self, id.into(), inputs),
            _ => taffy::compute_block_layout(self, id.into(), inputs, floats),
        };
        // Absolutely positioned boxes are laid out last, once the boxes around them have places.
        for child in &output.oof_candidates.take() {
            self.nodes[Id::from(child.node)].static_position =
                Some(Box::new(child.static_position));
        }
        output
    }

    /// A few bytes can ask for thousands of tracks, and each item may be compared with each track.
    fn grid_work(&self, id: Id) -> usize {
        use taffy::GridPlacement::{Line, NamedLine, NamedSpan, Span};
        use taffy::{GridTemplateComponent, RepetitionCount};
        let (style, children) = (self.taffy(id), &self.nodes[id].children);
        let stated = style.grid_template_rows.iter().chain(&style.grid_template_columns).map(
            |it| match it {
                GridTemplateComponent::Single(_) => 1,
                GridTemplateComponent::Repeat(it) => match it.count {
                    RepetitionCount::Count(count) => usize::from(count) * it.tracks.len(),
                    _ => 10_000,
                },
            },
        );
        let stated = stated.sum::<usize>()
            + style
                .grid_template_areas
                .as_ref()
                .map_or(0, |it| it.areas.len() + usize::from(it.row_count + it.column_count));
        let lines = children.iter().map(|&child| self.taffy(child)).flat_map(|it| {
            [&it.grid_row.start, &it.grid_row.end, &it.grid_column.start, &it.grid_column.end]
        });
        let reaches = lines.map(|line| match line {
            Line(line) => line.as_i16().unsigned_abs(),
            NamedLine(_, line) => line.unsigned_abs(),
            Span(count) | NamedSpan(_, count) => *count,
            _ => 0,
        });
        100 * (stated + reaches.map(usize::from).sum::<usize>())
            + children.len() * (stated + children.len()).min(20_000)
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
        self.nodes[Id::from(id)].children.iter().copied()
    }

    fn child_count(&self, id: NodeId) -> usize {
        self.nodes[Id::from(id)].children.len()
    }

    fn get_child_id(&self, id: NodeId, index: usize) -> NodeId {
        self.nodes[Id::from(id)].children[index]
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
        let node = &mut self.nodes[Id::from(id)];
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
        floats: Option<&mut BlockContext<'_>>,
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
