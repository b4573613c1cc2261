//! Changing a document.

use std::{fmt, iter};

use super::arena::{Data, ElementData, Link};
use super::document::StoredAttribute;
use super::{Document, Edge, Namespace, Node, NodeId, NodeKind, Tag};

/// Why a document was left unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EditError {
    /// The node would have been inside itself.
    Cycle,
    /// The node is of a kind that the edit does not apply to, such as text given a child.
    WrongKind,
    /// The node has no parent, so it can have no sibling.
    NoParent,
    /// The name would not be read back as one name from serialised HTML.
    InvalidName,
}

impl fmt::Display for EditError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Cycle => "a node cannot be moved inside itself",
            Self::WrongKind => "the edit does not apply to this kind of node",
            Self::NoParent => "a node without a parent cannot have a sibling",
            Self::InvalidName => "the name cannot be written in a tag",
        })
    }
}

impl std::error::Error for EditError {}

/// Editing. A node that is inserted is first taken from where it was. Adjacent text nodes are not
/// joined.
///
/// ```
/// use nomhtml::dom::{Document, Tag};
///
/// let mut document = Document::parse_fragment("<p>a<script>b</script></p><hr>", "body")?;
/// let find = |tag| document.root().elements().find(|it| it.is(tag)).unwrap().id();
/// let (p, script, hr) = (find(Tag::P), find(Tag::Script), find(Tag::Hr));
/// document.remove(script);
/// document.insert_before(p, hr)?;
/// document.set_attribute(p, "title", "<\">")?;
/// assert_eq!(document.to_string(), r#"<hr><p title="&lt;&quot;&gt;">a</p>"#);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl Document {
    /// Takes a node, with all below it, from its parent. It can be inserted again.
    pub fn remove(&mut self, node: NodeId) {
        // Every change to the shape of the tree starts here.
        #[cfg(feature = "select")]
        drop(std::mem::take(&mut self.order));
        self.arena.detach(node.into());
    }

    /// Makes `node` the last child of `parent`, or of its contents if it is a template.
    pub fn append(&mut self, parent: NodeId, node: NodeId) -> Result<(), EditError> {
        let parent = self.node(parent).child_holder();
        check_move(parent, self.node(node))?;
        let parent = parent.link();
        self.remove(node);
        self.arena.append(parent, node.into());
        Ok(())
    }

    /// Makes `node` the first child of `parent`, or of its contents if it is a template.
    pub fn prepend(&mut self, parent: NodeId, node: NodeId) -> Result<(), EditError> {
        match self.node(parent).child_holder().first_child() {
            Some(first) => self.insert_before(first.id, node),
            None => self.append(parent, node),
        }
    }

    /// Puts `node` just before `sibling`.
    pub fn insert_before(&mut self, sibling: NodeId, node: NodeId) -> Result<(), EditError> {
        let parent = self.node(sibling).parent().ok_or(EditError::NoParent)?;
        check_move(parent, self.node(node))?;
        if node != sibling {
            self.remove(node);
            self.arena.insert_before(sibling.into(), node.into());
        }
        Ok(())
    }

    /// Puts `node` just after `sibling`.
    pub fn insert_after(&mut self, sibling: NodeId, node: NodeId) -> Result<(), EditError> {
        let sibling = self.node(sibling);
        match sibling.next_sibling() {
            Some(next) => self.insert_before(next.id, node),
            None => self.append(sibling.parent().ok_or(EditError::NoParent)?.id, node),
        }
    }

    /// Removes an element, leaving its children in its place.
    pub fn replace_with_children(&mut self, element: NodeId) -> Result<(), EditError> {
        self.node(element).parent().ok_or(EditError::NoParent)?;
        let holder = self.node(element).child_holder().link();
        while let Some(child) = self.arena[holder].first_child.id() {
            self.remove(child);
            self.arena.insert_before(element.into(), child.into());
        }
        self.remove(element);
        Ok(())
    }

    /// Creates an element without a parent. Its name gets the case that the parser would give it.
    pub fn create_element(
        &mut self,
        namespace: Namespace,
        name: &str,
    ) -> Result<NodeId, EditError> {
        if !name.starts_with(|first: char| first.is_ascii_alphabetic()) {
            return Err(EditError::InvalidName);
        }
        let name = lower_case_name(name)?;
        let data = ElementData {
            namespace,
            tag: Tag::from_name(&name),
            edited: false,
            is_copy: false,
            name: self.names.intern(namespace.adjust_element_name(&name)),
            first_attribute: 0,
            attribute_count: 0,
        };
        Ok(id_of(self.add_element(data)))
    }

    /// Creates a text node without a parent.
    pub fn create_text(&mut self, text: &str) -> NodeId {
        let text = self.strings.add(text);
        id_of(self.arena.add(Data::Text(text)))
    }

    /// Replaces the text of a text node.
    pub fn set_text(&mut self, node: NodeId, text: &str) -> Result<(), EditError> {
        text.clone_into(self.text_mut(node.into()).ok_or(EditError::WrongKind)?);
        Ok(())
    }

    /// Gives an element an attribute, or a new value for one that it has.
    pub fn set_attribute(
        &mut self,
        element: NodeId,
        name: &str,
        value: &str,
    ) -> Result<(), EditError> {
        let view = self.element(element).ok_or(EditError::WrongKind)?;
        let (namespace, index) = (view.namespace(), view.attribute_index(name));
        let attribute = StoredAttribute {
            name: self.strings.add(namespace.adjust_attribute_name(&lower_case_name(name)?)),
            value: self.strings.add(value),
        };
        #[cfg(feature = "select")]
        self.fingerprints.forget(element.into());
        let attributes = self.attributes_mut(element.into()).ok_or(EditError::WrongKind)?;
        match index {
            Some(index) => attributes[index] = attribute,
            None => attributes.push(attribute),
        }
        Ok(())
    }

    /// Removes an element's attribute, and says whether it had one.
    pub fn remove_attribute(&mut self, element: NodeId, name: &str) -> bool {
        let index = self.element(element).and_then(|view| view.attribute_index(name));
        #[cfg(feature = "select")]
        self.fingerprints.forget(element.into());
        let removed =
            index.and_then(|index| Some(self.attributes_mut(element.into())?.remove(index)));
        removed.is_some()
    }

    /// Copies a node and all below it. The copy has no parent; that of a root is a fragment.
    pub fn deep_copy(&mut self, node: NodeId) -> NodeId {
        let walk = self.node(node).traverse().with_template_contents();
        let edges: Vec<_> = walk
            .map(|edge| match edge {
                Edge::Open(node) => Some(node.link()),
                Edge::Close(_) => None,
            })
            .collect();
        let mut open = vec![self.shallow_copy(node.into())];
        for edge in &edges[1..edges.len() - 1] {
            let parent = open[open.len() - 1];
            match *edge {
                None => drop(open.pop()),
                Some(original) if matches!(self.arena[original].data, Data::TemplateContents) => {
                    open.push(parent.contents());
                }
                Some(original) => {
                    let copy = self.shallow_copy(original);
                    self.arena.append(parent, copy);
                    open.push(copy);
                }
            }
        }
        id_of(open[0])
    }

    /// If both are text nodes, adds the text of `later` to `earlier`, and removes `later`.
    pub(super) fn join_texts(&mut self, earlier: Link, later: Link) {
        if let Some(text) = self.view(later).and_then(Node::as_text).map(str::to_owned)
            && let Some(earlier_text) = self.text_mut(earlier)
        {
            earlier_text.push_str(&text);
            self.arena.detach(later);
        }
    }

    fn shallow_copy(&mut self, original: Link) -> Link {
        let copy = match self.arena[original].data {
            Data::Element(mut data) => {
                data.is_copy = true;
                if data.edited {
                    self.edited_attributes.push(self.attributes_of(&data).to_vec());
                    data.first_attribute = self.edited_attributes.len() as u32 - 1;
                }
                self.add_element(data)
            }
            Data::GrownText(index) => {
                self.grown_texts.push(self.grown_texts[index as usize].clone());
                self.arena.add(Data::GrownText(self.grown_texts.len() as u32 - 1))
            }
            Data::Document | Data::TemplateContents => self.arena.add(Data::Fragment),
            data => self.arena.add(data),
        };
        self.source_map.record_copy(copy, original);
        copy
    }
}

impl Node<'_> {
    /// The node itself or, for a template, its contents.
    pub(super) fn child_holder(self) -> Self {
        self.as_element().and_then(|element| element.template_contents()).unwrap_or(self)
    }
}

fn id_of(new_node: Link) -> NodeId {
    new_node.id().expect("a new node is not the spare record")
}

/// Checks that `node` may become a child of `parent`.
fn check_move(parent: Node<'_>, node: Node<'_>) -> Result<(), EditError> {
    let is_root = |node: Node<'_>| matches!(node.kind(), NodeKind::Document | NodeKind::Fragment);
    if is_root(node) || !(is_root(parent) || parent.as_element().is_some()) {
        return Err(EditError::WrongKind);
    }
    // A node with nothing inside is no ancestor, and costs no walk to the root.
    let holder = node.child_holder();
    let steps = if holder.first_child().is_some() { usize::MAX } else { 2 };
    let mut containers = iter::successors(Some(parent), |node| node.container()).take(steps);
    if containers.any(|container| container == node) { Err(EditError::Cycle) } else { Ok(()) }
}

fn lower_case_name(name: &str) -> Result<String, EditError> {
    let ends_name = |c: char| c.is_ascii_whitespace() || matches!(c, '/' | '>' | '=' | '\0');
    if name.is_empty() || name.contains(ends_name) {
        return Err(EditError::InvalidName);
    }
    Ok(name.to_ascii_lowercase())
}
