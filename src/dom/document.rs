//! The owner of a tree.

use std::fmt;
use std::sync::Arc;

use super::arena::{Arena, Data, ElementData, Link};
use super::errors::ErrorLog;
use super::names::Names;
use super::source::SourceMap;
use super::strings::{Str, Strings};
use super::unclosed::Ending;
use super::{Element, NameId, Node, NodeId, QuirksMode, Repair, Tag};
use crate::Budget;
use crate::tokenizer::{Limits, Syntax};

/// A parsed document or fragment. It displays as HTML.
///
/// A method that takes a [`NodeId`] may panic, or act on another node, if the ID comes from another
/// document. A node that is removed keeps its memory until the document is dropped.
#[derive(Clone)]
pub struct Document {
    pub(super) arena: Arena,
    pub(super) strings: Strings,
    pub(super) names: Names,
    /// The attributes of each element in a row. Clones of an element share its row.
    pub(super) attributes: Vec<StoredAttribute>,
    pub(super) edited_attributes: Vec<Vec<StoredAttribute>>,
    /// Copies of a node share its text until one of them changes.
    pub(super) grown_texts: Vec<Arc<String>>,
    /// The strings of doctypes and instructions.
    pub(super) parts: Vec<Str>,
    pub(super) root: Link,
    pub(super) quirks_mode: QuirksMode,
    pub(super) scripting: bool,
    pub(super) syntax: Syntax,
    pub(super) encoding: Option<crate::encoding::Choice>,
    #[cfg(feature = "select")]
    pub(super) fingerprints: super::fingerprint::Fingerprints,
    #[cfg(feature = "select")]
    pub(super) order: super::order::LazyOrder,
    pub(super) source_map: SourceMap,
    pub(super) repairs: Vec<Repair>,
    pub(super) errors: ErrorLog,
    pub(super) limits: Limits,
    pub(super) ending: Ending,
    has_templates: bool,
    has_bases: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct StoredAttribute {
    pub name: Str,
    pub value: Str,
}

impl Document {
    /// A document without children, with room for what `source_len` bytes usually hold.
    pub(super) fn with_room_for(source_len: usize) -> Self {
        // Past this, the arenas grow by what the start of the input is found to hold.
        let source_len = source_len.min(32 << 20);
        Self {
            arena: Arena::with_capacity(source_len / 128 + 30),
            strings: Strings::default(),
            names: Names::default(),
            attributes: Vec::with_capacity(source_len / 128 + 8),
            edited_attributes: Vec::new(),
            grown_texts: Vec::new(),
            parts: Vec::new(),
            root: Link::DOCUMENT,
            quirks_mode: QuirksMode::NoQuirks,
            scripting: false,
            syntax: Syntax::Html,
            encoding: None,
            #[cfg(feature = "select")]
            fingerprints: Default::default(),
            #[cfg(feature = "select")]
            order: Default::default(),
            source_map: SourceMap::default(),
            repairs: Vec::new(),
            errors: ErrorLog::default(),
            limits: Limits::default(),
            ending: Ending::default(),
            has_templates: false,
            has_bases: false,
        }
    }

    /// The syntax in which it was parsed.
    pub fn syntax(&self) -> Syntax {
        self.syntax
    }

    /// The limits that it was parsed with.
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// A new budget for one job on this document, from its size and the limits it was parsed with.
    pub fn budget(&self) -> Budget {
        Budget::new(&self.limits, self.source().len() as u64)
    }

    /// The document node or, for a fragment, the fragment node.
    #[inline]
    pub fn root(&self) -> Node<'_> {
        self.view(self.root).expect("the root is a node")
    }

    /// The node with this ID.
    #[inline]
    pub fn node(&self, id: NodeId) -> Node<'_> {
        Node { document: self, id }
    }

    /// The node with this ID, if it is an element.
    #[inline]
    pub fn element(&self, id: NodeId) -> Option<Element<'_>> {
        self.node(id).as_element()
    }

    /// The first element under the root: in a whole document, `html`.
    pub fn root_element(&self) -> Option<Element<'_>> {
        self.root().child_elements().next()
    }

    /// The `head` element.
    pub fn head(&self) -> Option<Element<'_>> {
        self.section(Tag::Head)
    }

    /// The `body` element. A frameset document has none.
    pub fn body(&self) -> Option<Element<'_>> {
        self.section(Tag::Body)
    }

    fn section(&self, tag: Tag) -> Option<Element<'_>> {
        self.root_element()?.child_elements().find(|child| child.is(tag))
    }

    /// The mode that the doctype chose.
    #[inline]
    pub fn quirks_mode(&self) -> QuirksMode {
        self.quirks_mode
    }

    /// Whether it was parsed as by a browser that runs scripts.
    #[inline]
    pub fn scripting(&self) -> bool {
        self.scripting
    }

    /// Whether a `template` element was ever made. If not, a walk need not look for one.
    #[inline]
    pub fn has_templates(&self) -> bool {
        self.has_templates
    }

    /// False if no `base` element was ever made, which spares a search for one.
    #[cfg(feature = "extract")]
    pub(crate) fn may_have_base(&self) -> bool {
        self.has_bases
    }

    /// The ID of this element name, in its exact case; `None` means that no element has it.
    pub fn name_id(&self, name: &str) -> Option<NameId> {
        self.names.find(name)
    }

    /// A number above every [`NodeId::index`]: the length of a table with an entry for each node.
    #[inline]
    pub fn id_bound(&self) -> usize {
        self.arena.len()
    }

    /// The repairs of tree construction, in the order made, if
    /// [`Options::repairs`](super::Options::repairs) was on.
    pub fn repairs(&self) -> &[Repair] {
        &self.repairs
    }

    /// How many nodes have been created, besides the document node and the spare record.
    #[inline]
    pub(super) fn node_count(&self) -> u64 {
        self.arena.len() as u64 - 2
    }

    #[inline]
    pub(super) fn view(&self, link: Link) -> Option<Node<'_>> {
        Some(self.node(link.id()?))
    }

    #[inline]
    pub(super) fn attributes_of(&self, element: &ElementData) -> &[StoredAttribute] {
        let first = element.first_attribute as usize;
        if element.edited {
            &self.edited_attributes[first]
        } else {
            &self.attributes[first..first + element.attribute_count as usize]
        }
    }

    /// An element's attributes, moved out of the shared rows so that they can change.
    pub(super) fn attributes_mut(&mut self, element: Link) -> Option<&mut Vec<StoredAttribute>> {
        let Data::Element(mut data) = self.arena[element].data else {
            return None;
        };
        if !data.edited {
            let own = self.attributes_of(&data).to_vec();
            (data.edited, data.first_attribute) = (true, self.edited_attributes.len() as u32);
            self.edited_attributes.push(own);
            self.arena[element].data = Data::Element(data);
        }
        Some(&mut self.edited_attributes[data.first_attribute as usize])
    }

    /// A text node's text, moved out of the shared strings so that it can change.
    #[inline]
    pub(super) fn text_mut(&mut self, node: Link) -> Option<&mut String> {
        let index = match self.arena[node].data {
            Data::GrownText(index) => index,
            Data::Text(text) => self.grow(node, text),
            _ => return None,
        };
        Some(Arc::make_mut(&mut self.grown_texts[index as usize]))
    }

    #[cold]
    fn grow(&mut self, node: Link, text: Str) -> u32 {
        let index = self.grown_texts.len() as u32;
        self.grown_texts.push(Arc::new(self.strings.get(text).to_owned()));
        self.arena[node].data = Data::GrownText(index);
        index
    }

    /// Creates an element without a parent and, for a template, its contents.
    #[inline(always)]
    pub(super) fn add_element(&mut self, data: ElementData) -> Link {
        let element = self.arena.add(Data::Element(data));
        if data.is(Tag::Template) {
            self.arena.add(Data::TemplateContents);
            self.has_templates = true;
        } else if data.is(Tag::Base) {
            self.has_bases = true;
        }
        element
    }
}

/// A document without children.
impl Default for Document {
    fn default() -> Self {
        Self::with_room_for(0)
    }
}

impl fmt::Display for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.root().write_html(f)
    }
}

impl fmt::Debug for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.root().write_dump(f)
    }
}
