//! The tree of `@layer` names, and their order.

use foldhash::HashMap;

/// An index into `Layers`. The default one holds the rules that are in no layer.
#[derive(Clone, Copy, Default, Eq, Hash, PartialEq)]
pub(super) struct Layer(pub(super) usize);

pub(super) struct Layers {
    /// Each layer's sublayers, in the order in which they were first named.
    children: Vec<Vec<Layer>>,
    named: HashMap<(Layer, String), Layer>,
}

impl Default for Layers {
    fn default() -> Self {
        Self { children: vec![Vec::new()], named: HashMap::default() }
    }
}

impl Layers {
    /// The layer at a dotted path below `parent`. An empty path makes an anonymous one.
    pub(super) fn declare(&mut self, parent: Layer, path: Vec<String>) -> Layer {
        if path.is_empty() {
            return add(&mut self.children, parent);
        }
        path.into_iter().fold(parent, |parent, name| {
            *self.named.entry((parent, name)).or_insert_with(|| add(&mut self.children, parent))
        })
    }

    /// Each layer's strength: above its earlier siblings', and above its own sublayers'.
    pub(super) fn ranks(&self) -> Vec<usize> {
        let mut ranks = vec![0; self.children.len()];
        let mut pending = vec![Layer::default()];
        for rank in (0..ranks.len()).rev() {
            let Layer(strongest) = pending.pop().expect("every layer is below the first");
            ranks[strongest] = rank;
            pending.extend(&self.children[strongest]);
        }
        ranks
    }
}

fn add(children: &mut Vec<Vec<Layer>>, parent: Layer) -> Layer {
    let layer = Layer(children.len());
    children.push(Vec::new());
    children[parent.0].push(layer);
    layer
}
