//! Carries out tree construction's operations on a [`Document`].

use foldhash::{HashMap, HashSet};

use super::arena::{Data, ElementData, Link};
use super::document::StoredAttribute;
use super::patch::Patches;
use super::strings::Str;
use super::{Document, Namespace, Options, QuirksMode, RepairKind, Tag};
use crate::Budget;
use crate::construct::{NewElement, Place, TreeSink};
use crate::tokenizer::{Attributes, Comment, Doctype, Instruction, LimitError, Span};

pub(super) struct DomSink {
    document: Document,
    chunk: Chunk,
    is_fragment: bool,
    keeps_spans: bool,
    keeps_repairs: bool,
    keeps_omitted_tags: bool,
    has_selectedcontent: bool,
    patches: Patches,
    /// Whether spans are kept or a patch is open.
    watches_closes: bool,
    failure: Option<LimitError>,
    /// The attribute names of `html` and `body`, once a repeated tag has added to them.
    merged_names: HashMap<Link, HashSet<String>>,
}

/// The chunk being parsed. Most strings are slices of it, and need no copy of their own.
#[derive(Clone, Copy, Default)]
struct Chunk {
    address: usize,
    len: usize,
    /// Where its copy starts in the document's source.
    offset: usize,
}

impl Chunk {
    /// Where `text` lies in the source, if it is a slice of the chunk.
    #[inline(always)]
    fn locate(self, text: &str) -> Option<Str> {
        let start = text.as_ptr().addr().wrapping_sub(self.address);
        (start.saturating_add(text.len()) <= self.len)
            .then(|| Str::in_source(self.offset + start, text.len()))
    }
}

impl DomSink {
    pub fn new(mut document: Document, options: &Options) -> Self {
        (document.scripting, document.limits) = (options.scripting, options.limits);
        Self {
            document,
            chunk: Chunk::default(),
            is_fragment: options.context.is_some(),
            keeps_spans: options.spans,
            keeps_repairs: options.repairs,
            keeps_omitted_tags: options.omitted_tags,
            has_selectedcontent: false,
            patches: Patches::default(),
            watches_closes: options.spans,
            failure: None,
            merged_names: HashMap::default(),
        }
    }

    pub fn source_len(&self) -> usize {
        self.document.source().len()
    }

    /// Must be called with each chunk before it is tokenized.
    pub fn begin_chunk(&mut self, chunk: &str) {
        let offset = self.source_len();
        self.chunk = Chunk { address: chunk.as_ptr().addr(), len: chunk.len(), offset };
        self.document.strings.source.push_str(chunk);
    }

    pub fn finish(self) -> Result<Document, LimitError> {
        let mut document = self.document;
        if self.is_fragment {
            // The standard parses a fragment into an `html` element, and returns its children.
            document.root = document.arena[Link::DOCUMENT].first_child;
            document.arena.detach(document.root);
            document.arena[document.root].data = Data::Fragment;
        }
        if self.has_selectedcontent {
            document.fill_selectedcontent()?;
        }
        document.locate_repairs();
        Ok(document)
    }

    #[inline(always)]
    fn store(&mut self, text: &str) -> Str {
        self.chunk.locate(text).unwrap_or_else(|| self.document.strings.add(text))
    }

    /// Stores strings in a row, and returns the index of the first.
    fn store_parts(&mut self, parts: &[&str]) -> u32 {
        let first = self.document.parts.len() as u32;
        for part in parts {
            let part = self.store(part);
            self.document.parts.push(part);
        }
        first
    }

    #[inline(always)]
    fn store_attributes(&mut self, owner: Namespace, attributes: &Attributes<'_>) {
        for attribute in attributes {
            let name = self.store(owner.adjust_attribute_name(attribute.name));
            let value = attribute.value.map_or_else(Str::default, |value| self.store(value));
            self.document.attributes.push(StoredAttribute { name, value });
        }
    }

    #[inline(always)]
    fn put(&mut self, place: Place<Link>, node: Link) {
        match place {
            Place::Inside(parent) => self.document.arena.append(parent, node),
            Place::Before(table) => {
                self.document.arena.insert_before(table, node);
                self.document.record_moved(node);
            }
        }
    }

    #[inline(always)]
    fn insert_leaf(&mut self, place: Place<Link>, data: Data, span: Span) -> Link {
        let node = self.document.arena.add(data);
        self.put(place, node);
        if self.keeps_spans {
            self.document.source_map.record(node, span, None);
        }
        node
    }

    #[inline]
    fn keeps(&self, kind: RepairKind) -> bool {
        self.keeps_repairs && (kind.is_error() || self.keeps_omitted_tags)
    }

    /// Returns the node that takes the children of a template that was just inserted.
    #[cold]
    fn open_template(&mut self, template: Link, span: Span) -> Link {
        if self.failure.is_none() {
            self.patches.open(&mut self.document, template, self.is_fragment);
            self.watches_closes |= self.patches.is_any_open();
            let budget = Budget::new(&self.document.limits, span.end);
            self.failure = budget.work(self.patches.work).err();
        }
        template.contents()
    }

    #[cold]
    fn record_close(&mut self, node: Link, repair: Option<RepairKind>, span: Span) {
        self.patches.close(&mut self.document, node);
        self.watches_closes = self.keeps_spans || self.patches.is_any_open();
        let is_contents = matches!(self.document.arena[node].data, Data::TemplateContents);
        let element = if is_contents { node.host() } else { node };
        let end = if repair.is_some() { span.start } else { span.end };
        self.document.source_map.extend(element, end);
        if let Some(kind) = repair.filter(|&kind| self.keeps(kind)) {
            self.document.record_implied_end(kind, element, span);
        }
    }
}

/// The empty span where `span` starts.
fn start_of(span: Span) -> Span {
    Span::new(span.start, span.start)
}

impl TreeSink for DomSink {
    type Node = Link;

    #[inline]
    fn document(&self) -> Link {
        Link::DOCUMENT
    }

    #[inline]
    fn node_count(&self) -> u64 {
        self.document.node_count()
    }

    #[inline(always)]
    fn insert_element(&mut self, place: Place<Link>, element: NewElement<'_>, span: Span) -> Link {
        let NewElement { namespace, tag, name, attributes } = element;
        let name = match tag {
            Tag::Other | Tag::ForeignObject => {
                self.document.names.intern(namespace.adjust_element_name(name))
            }
            _ => tag.into(),
        };
        let data = ElementData {
            namespace,
            tag,
            edited: false,
            is_copy: false,
            name,
            first_attribute: self.document.attributes.len() as u32,
            attribute_count: attributes.map_or(0, Attributes::len) as u32,
        };
        if let Some(attributes) = attributes {
            self.store_attributes(namespace, attributes);
        }
        let node = self.document.add_element(data);
        self.put(place, node);
        self.has_selectedcontent |= tag == Tag::Selectedcontent;
        if self.keeps_spans {
            let start_tag = attributes.map(|_| span);
            self.document.source_map.record(node, start_tag.unwrap_or(start_of(span)), start_tag);
        }
        if data.is(Tag::Template) { self.open_template(node, span) } else { node }
    }

    fn clone_element(&mut self, element: Link, span: Span) -> Link {
        let Document { arena, source_map, .. } = &mut self.document;
        let clone = arena.add(arena[element].data);
        if let Data::Element(data) = &mut arena[clone].data {
            data.is_copy = true;
        }
        if self.keeps_spans {
            source_map.record(clone, start_of(span), source_map.start_tag(element));
        }
        clone
    }

    #[inline(always)]
    fn insert_text(&mut self, place: Place<Link>, text: &str, span: Span) {
        let previous = match place {
            Place::Inside(parent) => self.document.arena.last_child(parent),
            Place::Before(sibling) => self.document.arena.previous_sibling(sibling),
        };
        if let Some(earlier_text) = self.document.text_mut(previous) {
            earlier_text.push_str(text);
            self.document.source_map.extend(previous, span.end);
        } else {
            let text = self.store(text);
            self.insert_leaf(place, Data::Text(text), span);
        }
    }

    fn insert_comment(&mut self, place: Place<Link>, comment: &Comment<'_>) {
        let data = self.store(&comment.data);
        self.insert_leaf(place, Data::Comment(data), comment.span);
        self.document.ending.last_comment = comment.span;
    }

    fn insert_instruction(&mut self, place: Place<Link>, instruction: &Instruction<'_>) {
        let parts = self.store_parts(&[&instruction.target, &instruction.data]);
        let node = self.insert_leaf(place, Data::Instruction(parts), instruction.span);
        self.patches.note_instruction(node, &instruction.target, &instruction.data);
    }

    fn append_doctype(&mut self, doctype: &Doctype<'_>) {
        let parts = [&doctype.name, &doctype.public_id, &doctype.system_id];
        let parts = self.store_parts(&parts.map(|part| part.as_deref().unwrap_or_default()));
        self.insert_leaf(Place::Inside(Link::DOCUMENT), Data::Doctype(parts), doctype.span);
    }

    fn set_quirks_mode(&mut self, mode: QuirksMode) {
        self.document.quirks_mode = mode;
    }

    fn add_missing_attributes(&mut self, element: Link, attributes: &Attributes<'_>) {
        for attribute in attributes {
            let names = self.merged_names.entry(element).or_insert_with(|| {
                let view = self.document.view(element).and_then(|node| node.as_element());
                let present = view.into_iter().flat_map(|element| element.attributes());
                present.map(|attribute| attribute.name.to_owned()).collect()
            });
            if names.insert(attribute.name.to_owned()) {
                let name = self.store(attribute.name);
                let value = self.store(attribute.value.unwrap_or_default());
                if let Some(stored) = self.document.attributes_mut(element) {
                    stored.push(StoredAttribute { name, value });
                }
            }
        }
    }

    fn move_node(&mut self, place: Place<Link>, node: Link) {
        self.document.arena.detach(node);
        self.put(place, node);
    }

    fn move_children(&mut self, from: Link, to: Link) {
        self.document.arena.move_children(from, to);
    }

    fn detach(&mut self, node: Link) {
        self.document.arena.detach(node);
    }

    #[inline(always)]
    fn close(&mut self, element: Link, repair: Option<RepairKind>, span: Span) {
        if self.watches_closes || repair.is_some_and(|kind| self.keeps(kind)) {
            self.record_close(element, repair, span);
        }
    }

    #[inline]
    fn repair(&mut self, kind: RepairKind, name: &str, node: Option<Link>, span: Span) {
        if self.keeps(kind) {
            self.document.record_repair(kind, name, node.and_then(Link::id), span);
        }
    }

    fn end_input(&mut self, last_token: Span, raw_text: Option<(Link, Span)>) {
        let ending = &mut self.document.ending;
        (ending.last_token, ending.raw_text) = (last_token, raw_text);
    }

    #[inline(always)]
    fn failure(&self) -> Option<LimitError> {
        self.failure
    }

    fn reset(&mut self) {
        unreachable!("a parser makes one document");
    }
}
