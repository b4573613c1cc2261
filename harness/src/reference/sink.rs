//! html5ever's own `RcDom`, behind a sink that can show an element under another name.

use std::borrow::Cow;
use std::cell::Cell;
use std::rc::Rc;

use html5ever::interface::{ElementFlags, NodeOrText, QuirksMode, TreeSink};
use html5ever::tendril::StrTendril;
use html5ever::{Attribute, ExpandedName, QualName};
use markup5ever_rcdom::{Handle, RcDom};

use super::disguise::Disguises;

#[derive(Default)]
pub struct Sink {
    pub dom: RcDom,
    /// The context element of a fragment, which is never disguised.
    pub context: Option<Handle>,
    pub disguises: Cell<Disguises>,
    /// How many nodes and pieces of text have been inserted.
    pub insertions: Cell<usize>,
    /// How many elements have been created.
    pub creations: Cell<usize>,
    /// How many parse errors the tree builder has reported.
    pub complaints: Cell<usize>,
    /// An element to hand out in place of the next one that is asked for.
    pub substitute: Cell<Option<Handle>>,
    /// Whether to keep `named`.
    pub keeps_named: Cell<bool>,
    /// The latest element whose name was asked for.
    pub named: Cell<Option<Handle>>,
}

impl Sink {
    pub fn is_context(&self, node: &Handle) -> bool {
        self.context.as_ref().is_some_and(|it| Rc::ptr_eq(it, node))
    }

    fn inserting(&self) -> &RcDom {
        self.insertions.update(|count| count + 1);
        &self.dom
    }
}

impl TreeSink for Sink {
    type Handle = Handle;
    type Output = Self;
    type ElemName<'a> = ExpandedName<'a>;

    fn elem_name<'a>(&'a self, target: &'a Handle) -> ExpandedName<'a> {
        if self.keeps_named.get() {
            self.named.set(Some(target.clone()));
        }
        match self.disguises.get().of(target) {
            Some(disguise) if !self.is_context(target) => disguise,
            _ => self.dom.elem_name(target),
        }
    }

    fn create_element(&self, name: QualName, attrs: Vec<Attribute>, flags: ElementFlags) -> Handle {
        self.creations.update(|count| count + 1);
        let substitute = self.substitute.take();
        substitute.unwrap_or_else(|| self.dom.create_element(name, attrs, flags))
    }

    fn allow_declarative_shadow_roots(&self, _parent: &Handle) -> bool {
        false
    }

    fn parse_error(&self, _message: Cow<'static, str>) {
        self.complaints.update(|count| count + 1);
    }

    fn finish(self) -> Self {
        self
    }

    fn get_document(&self) -> Handle {
        self.dom.get_document()
    }

    fn create_comment(&self, text: StrTendril) -> Handle {
        self.dom.create_comment(text)
    }

    fn create_pi(&self, target: StrTendril, data: StrTendril) -> Handle {
        self.dom.create_pi(target, data)
    }

    fn append(&self, parent: &Handle, child: NodeOrText<Handle>) {
        self.inserting().append(parent, child);
    }

    fn append_before_sibling(&self, sibling: &Handle, node: NodeOrText<Handle>) {
        self.inserting().append_before_sibling(sibling, node);
    }

    fn append_based_on_parent_node(
        &self,
        table: &Handle,
        above: &Handle,
        node: NodeOrText<Handle>,
    ) {
        self.inserting().append_based_on_parent_node(table, above, node);
    }

    fn append_doctype_to_document(&self, name: StrTendril, public: StrTendril, system: StrTendril) {
        self.dom.append_doctype_to_document(name, public, system);
    }

    fn get_template_contents(&self, target: &Handle) -> Handle {
        self.dom.get_template_contents(target)
    }

    fn same_node(&self, x: &Handle, y: &Handle) -> bool {
        self.dom.same_node(x, y)
    }

    fn set_quirks_mode(&self, mode: QuirksMode) {
        self.dom.set_quirks_mode(mode);
    }

    fn add_attrs_if_missing(&self, target: &Handle, attrs: Vec<Attribute>) {
        self.dom.add_attrs_if_missing(target, attrs);
    }

    fn remove_from_parent(&self, target: &Handle) {
        self.dom.remove_from_parent(target);
    }

    fn reparent_children(&self, node: &Handle, new_parent: &Handle) {
        self.dom.reparent_children(node, new_parent);
    }

    fn is_mathml_annotation_xml_integration_point(&self, target: &Handle) -> bool {
        self.dom.is_mathml_annotation_xml_integration_point(target)
    }
}
