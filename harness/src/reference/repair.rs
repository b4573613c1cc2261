//! html5ever's tree builder, with its registered faults repaired from outside.
//!
//! Excusing every case that meets a fault would leave those cases unjudged, and could hide a
//! fault of ours. So each fault is undone instead, mostly by showing the builder an element under
//! the name of one that it treats rightly, and the comparison stays exact.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use html5ever::interface::{Tracer, TreeSink, create_element};
use html5ever::tokenizer::states::State;
use html5ever::tokenizer::{self as html5, Doctype, Tag, TagKind, TokenSink, TokenSinkResult};
use html5ever::tree_builder::{TreeBuilder, TreeBuilderOpts};
use html5ever::{Attribute, LocalName, QualName, expanded_name, local_name, ns};
use markup5ever_rcdom::{Handle, NodeData, RcDom};

use super::disguise::{ABBR, APPLET, Disguises, MARQUEE, SAMP, TBODY};
use super::sink::Sink;

/// A fault of html5ever's tree builder that the reference undoes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repair {
    /// The integration points of SVG and MathML are not in its "special" set.
    ForeignSpecial,
    /// `annotation-xml` does not bound a scope.
    AnnotationXml,
    /// It looks for `table` where the standard looks for `thead`.
    Thead,
    /// `isindex` is still special.
    Isindex,
    /// A doctype does not flush pending table text.
    TableText,
    /// The Silmaril doctype does not give quirks mode.
    Silmaril,
    /// An empty system identifier does not count as missing.
    EmptySystemId,
    /// A form in a table in a template is dropped.
    TemplateForm,
    /// In a fragment, an end tag is dropped if only foreign elements are open.
    FragmentEndTag,
}

impl Repair {
    /// Every repair, with the name of its fault in the register.
    pub const ALL: &[(Self, &str)] = &[
        (Self::ForeignSpecial, "html5ever-foreign-special"),
        (Self::AnnotationXml, "html5ever-annotation-xml-scope"),
        (Self::Thead, "html5ever-thead-scope"),
        (Self::Isindex, "html5ever-isindex-special"),
        (Self::TableText, "html5ever-doctype-in-table-text"),
        (Self::Silmaril, "html5ever-silmaril-doctype"),
        (Self::EmptySystemId, "html5ever-empty-system-id"),
        (Self::TemplateForm, "html5ever-form-in-template-table"),
        (Self::FragmentEndTag, "html5ever-foreign-end-tag-in-fragment"),
    ];
}

pub struct Builder {
    inner: TreeBuilder<Handle, Sink>,
    unrepaired: Option<Repair>,
    /// Whether the last token was text that has not been inserted.
    holds_text: Cell<bool>,
}

impl Builder {
    /// `context` is spelled as in the html5lib tests: `td`, `svg desc`.
    pub fn new(scripting: bool, context: Option<&str>, unrepaired: Option<Repair>) -> Self {
        let options =
            TreeBuilderOpts { scripting_enabled: scripting, ..TreeBuilderOpts::default() };
        let mut sink = Sink::default();
        sink.context = context.map(|context| {
            let (namespace, name) = match context.split_once(' ') {
                Some(("svg", name)) => (ns!(svg), name),
                Some(("math", name)) => (ns!(mathml), name),
                _ => (ns!(html), context),
            };
            create_element(&sink, QualName::new(None, namespace, name.into()), vec![])
        });
        let inner = match sink.context.clone() {
            Some(context) => {
                let is_form = sink.dom.elem_name(&context) == expanded_name!(html "form");
                let form = is_form.then(|| context.clone());
                TreeBuilder::new_for_fragment(sink, context, form, options)
            }
            None => TreeBuilder::new(sink, options),
        };
        Self { inner, unrepaired, holds_text: Cell::new(false) }
    }

    pub fn fragment_state(&self, scripting: bool) -> State {
        self.inner.tokenizer_state_for_context_elem(scripting)
    }

    pub fn dom(self) -> RcDom {
        self.inner.sink.dom
    }

    pub fn complaints(&self) -> usize {
        self.inner.sink.complaints.get()
    }

    pub fn is_in_foreign_element(&self) -> bool {
        self.inner.adjusted_current_node_present_but_not_in_html_namespace()
    }

    pub fn process(&self, token: html5::Token) -> TokenSinkResult<Handle> {
        let insertions = &self.inner.sink.insertions;
        let before = insertions.get();
        let is_text = matches!(token, html5::CharacterTokens(_) | html5::NullCharacterToken);
        let answer = match token {
            html5::TagToken(tag) if is_start(&tag, "form") => self.form(tag),
            html5::TagToken(tag) => self.tag(tag),
            html5::DoctypeToken(doctype) => self.doctype(doctype),
            other => self.inner.process_token(other, 1),
        };
        self.holds_text.set(is_text && insertions.get() == before);
        answer
    }

    fn repairs(&self, repair: Repair) -> bool {
        self.unrepaired != Some(repair)
    }

    fn tag(&self, tag: Tag) -> TokenSinkResult<Handle> {
        self.inner.sink.disguises.set(self.disguises_for(&tag));
        let answer = self.inner.process_token(html5::TagToken(tag), 1);
        self.inner.sink.disguises.take();
        answer
    }

    fn disguises_for(&self, tag: &Tag) -> Disguises {
        let (name, is_end) = (&*tag.name, tag.kind == TagKind::EndTag);
        // An integration point hands a tag to the HTML rules, as an HTML element would, except:
        let stays_foreign = match is_end {
            true => self.closes_foreign_element(tag),
            false => matches!(name, "mglyph" | "malignmark"),
        };
        let boundary = (!stays_foreign).then_some(if name == "marquee" { APPLET } else { MARQUEE });
        let annotation = boundary.filter(|_| self.repairs(Repair::AnnotationXml));
        let ends_section = match is_end {
            true => name == "table",
            false => matches!(name, "caption" | "col" | "colgroup" | "tbody" | "tfoot" | "thead"),
        };
        let ordinary = if name == "abbr" { SAMP } else { ABBR };
        // These two end tags close foreign elements first. Others go straight to the HTML rules.
        let passes_foreign = is_end && !stays_foreign && !matches!(name, "p" | "br");
        let is_fragment = self.inner.is_fragment();
        Disguises {
            other_foreign: (passes_foreign && is_fragment && self.repairs(Repair::FragmentEndTag))
                .then_some(ordinary),
            integration_point: boundary.filter(|_| self.repairs(Repair::ForeignSpecial)),
            html_annotation: annotation,
            other_annotation: annotation.filter(|_| passes_foreign),
            thead: (ends_section && self.repairs(Repair::Thead)).then_some(TBODY),
            isindex: (name != "isindex" && self.repairs(Repair::Isindex)).then_some(ordinary),
        }
    }

    /// Whether an end tag names one of the foreign elements opened since the last HTML one.
    fn closes_foreign_element(&self, tag: &Tag) -> bool {
        if !self.is_in_foreign_element() {
            return false;
        }
        // Whatever the builder holds besides its open elements is HTML, and comes after them.
        let held = self.held_elements();
        let innermost = held.iter().rev().skip_while(|name| name.ns == ns!(html));
        let mut foreign = innermost.take_while(|name| name.ns != ns!(html));
        foreign.any(|name| name.local.eq_ignore_ascii_case(&tag.name))
    }

    /// The open elements from the root inwards, then formatting elements, `head` and `form`.
    fn held_handles(&self) -> Vec<Handle> {
        struct Handles<'a>(&'a Sink, RefCell<Vec<Handle>>);
        impl Tracer for Handles<'_> {
            type Handle = Handle;
            fn trace_handle(&self, node: &Handle) {
                if matches!(node.data, NodeData::Element { .. }) && !self.0.is_context(node) {
                    self.1.borrow_mut().push(node.clone());
                }
            }
        }
        let handles = Handles(&self.inner.sink, RefCell::default());
        self.inner.trace_handles(&handles);
        handles.1.into_inner()
    }

    fn held_elements(&self) -> Vec<QualName> {
        names(&self.held_handles())
    }

    /// The open elements of a document, from the root inwards.
    pub fn open_elements(&self) -> Vec<QualName> {
        // html5ever does not say where its stack ends, but names the current node to answer this.
        let sink = &self.inner.sink;
        sink.keeps_named.set(true);
        self.is_in_foreign_element();
        sink.keeps_named.set(false);
        let (held, current) = (self.held_handles(), sink.named.take());
        let is_current =
            |it: &Handle| current.as_ref().is_some_and(|current| Rc::ptr_eq(it, current));
        names(&held[..held.iter().position(is_current).map_or(0, |index| index + 1)])
    }

    /// A form that is dropped inside a template goes where a hidden input would.
    fn form(&self, tag: Tag) -> TokenSinkResult<Handle> {
        let sink = &self.inner.sink;
        let name = QualName::new(None, ns!(html), tag.name.clone());
        let attrs = tag.attrs.clone();
        // Inserting held text can reopen elements, which must not be taken for the form.
        if self.repairs(Repair::TemplateForm) {
            self.flush_text();
        }
        let before = sink.creations.get();
        let answer = self.tag(tag);
        let is_template = |name: &QualName| name.expanded() == expanded_name!(html "template");
        if sink.creations.get() == before
            && self.repairs(Repair::TemplateForm)
            && self.held_elements().iter().any(is_template)
        {
            sink.substitute.set(Some(create_element(&sink.dom, name, attrs)));
            let hidden = Attribute {
                name: QualName::new(None, ns!(), local_name!("type")),
                value: "hidden".into(),
            };
            let _ = self.tag(new_tag(TagKind::StartTag, local_name!("input"), vec![hidden]));
            sink.substitute.take();
        }
        answer
    }

    fn flush_text(&self) {
        let has_begun = self.inner.sink.creations.get() > 0;
        if self.holds_text.get() && has_begun {
            // Every mode that can hold or drop text ignores this tag.
            let _ = self.tag(new_tag(TagKind::EndTag, local_name!("col"), vec![]));
        }
    }

    fn doctype(&self, mut doctype: Doctype) -> TokenSinkResult<Handle> {
        if self.repairs(Repair::TableText) {
            self.flush_text();
        }
        let public_id = doctype.public_id.as_deref().unwrap_or_default();
        if self.repairs(Repair::Silmaril) {
            let silmaril = "+//silmaril//dtd html pro v0r11 19970101//";
            doctype.force_quirks |= public_id.to_ascii_lowercase().starts_with(silmaril);
        }
        if self.repairs(Repair::EmptySystemId) {
            doctype.system_id.take_if(|id| id.is_empty());
        }
        self.inner.process_token(html5::DoctypeToken(doctype), 1)
    }
}

fn names(elements: &[Handle]) -> Vec<QualName> {
    let name = |element: &Handle| match &element.data {
        NodeData::Element { name, .. } => Some(name.clone()),
        _ => None,
    };
    elements.iter().filter_map(name).collect()
}

fn is_start(tag: &Tag, name: &str) -> bool {
    tag.kind == TagKind::StartTag && &*tag.name == name
}

fn new_tag(kind: TagKind, name: LocalName, attrs: Vec<Attribute>) -> Tag {
    Tag { kind, name, self_closing: false, attrs, had_duplicate_attributes: false }
}
