//! Carries out tree construction's operations on a [`Document`].

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::arena::{Data, ElementData, Link};
use super::chunk::Chunk;
use super::document::StoredAttribute;
use super::growth::{Growing, Progress, out_of_memory};
use super::patch::Patches;
use super::selectedcontent::History;
use super::strings::Str;
use super::{Document, Namespace, Options, QuirksMode, RepairKind, Tag};
use crate::Budget;
use crate::construct::{NewElement, Place, TreeSink, most_nodes};
use crate::tokenizer::{Attributes, Comment, Doctype, Instruction, LimitError, Span};

/// Room is made this far ahead, so that the token that finds no memory can still be finished.
const SPARE_NODES: usize = 8;

pub(super) struct DomSink {
    document: Document,
    chunk: Chunk,
    is_fragment: bool,
    keeps_spans: bool,
    keeps_repairs: bool,
    keeps_omitted_tags: bool,
    /// It is kept from the first `<selectedcontent>` on.
    history: Option<Box<History>>,
    patches: Patches,
    /// Whether spans are kept or a patch is open.
    watches_closes: bool,
    failure: Option<LimitError>,
    /// The attribute names of `html` and `body`, once a repeated tag has added to them.
    merged_names: HashMap<Link, HashSet<String>>,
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
            history: None,
            patches: Patches::default(),
            watches_closes: options.spans,
            failure: None,
            merged_names: HashMap::default(),
        }
    }

    /// Must be called with each chunk before it is tokenized. It keeps a copy.
    pub fn begin_chunk(&mut self, chunk: &str) -> Result<(), LimitError> {
        let source = Arc::make_mut(&mut self.document.strings.source);
        let offset = source.len();
        if !source.make_room(chunk.len(), || Progress::UNKNOWN) {
            return Err(out_of_memory(offset as u64));
        }
        source.push_str(chunk);
        self.chunk = Chunk::new(chunk, offset);
        Ok(())
    }

    /// In place of [`begin_chunk`](Self::begin_chunk), for a whole source that is handed over.
    pub fn begin_source(&mut self, source: Arc<String>) {
        self.chunk = Chunk::new(&source, 0);
        self.document.strings.source = source;
    }

    pub fn finish(self) -> Result<Document, LimitError> {
        let mut document = self.document;
        if self.is_fragment {
            // The standard parses a fragment into an `html` element, and returns its children.
            document.root = document.arena[Link::DOCUMENT].first_child;
            document.arena.detach(document.root);
            document.arena[document.root].data = Data::Fragment;
        }
        if let Some(mut history) = self.history {
            document.fill_selectedcontent(&mut history, document.source().len() as u64)?;
        }
        document.locate_repairs();
        Ok(document)
    }

    /// Gives the part of the document that `pick` chooses room for `needed` more items, or else
    /// fails the parse. It is for the token at `span`.
    #[inline(always)]
    fn make_room<G: Growing>(
        &mut self,
        pick: impl Fn(&mut Document) -> &mut G,
        needed: usize,
        span: Span,
    ) -> bool {
        if pick(&mut self.document).room() >= needed {
            return true;
        }
        std::hint::cold_path();
        let total = self.document.source().len() as u64;
        let progress =
            Progress { read: span.end, total, ceiling: most_nodes(&self.document.limits, total) };
        if self.failure.is_none() && !pick(&mut self.document).grow(needed, progress) {
            self.failure = Some(out_of_memory(span.start));
        }
        self.failure.is_none()
    }

    #[inline(always)]
    fn make_room_for_node(&mut self, span: Span) {
        self.make_room(|document| document.arena.records_mut(), SPARE_NODES, span);
    }

    /// Notes where the newest node lies.
    fn record_span(&mut self, node: Link, whole: Span, start_tag: Option<Span>) {
        if self.make_room(|document| &mut document.source_map.origins, SPARE_NODES, whole) {
            self.document.source_map.record(node, whole, start_tag);
        }
    }

    #[inline(always)]
    fn store(&mut self, text: &str, span: Span) -> Str {
        self.chunk.locate(text).unwrap_or_else(|| self.store_copy(text, span))
    }

    #[inline(never)]
    fn store_copy(&mut self, text: &str, span: Span) -> Str {
        let has_room = self.make_room(|document| &mut document.strings.decoded, text.len(), span);
        if has_room { self.document.strings.add(text) } else { Str::default() }
    }

    /// Stores strings in a row, and returns the index of the first.
    fn store_parts(&mut self, parts: &[&str], span: Span) -> u32 {
        let first = self.document.parts.len() as u32;
        for part in parts {
            let part = self.store(part, span);
            self.document.parts.push(part);
        }
        first
    }

    /// Stores attributes in a row, and returns how many.
    #[inline(always)]
    fn store_attributes(
        &mut self,
        owner: Namespace,
        attributes: &Attributes<'_>,
        span: Span,
    ) -> u32 {
        if !self.make_room(|document| &mut document.attributes, attributes.len(), span) {
            return 0;
        }
        for attribute in attributes {
            let name = self.store(owner.adjust_attribute_name(attribute.name), span);
            let value = attribute.value.map_or_else(Str::default, |value| self.store(value, span));
            self.document.attributes.push(StoredAttribute { name, value });
        }
        attributes.len() as u32
    }

    /// Adds to a text node.
    #[inline(never)]
    fn extend_text(&mut self, node: Link, text: &str, span: Span) {
        self.document.source_map.extend(node, span.end);
        if let Data::Text(earlier) = &mut self.document.arena[node].data
            && self.chunk.locate(text).is_some_and(|text| earlier.join(text))
        {
            return;
        }
        self.document.text_mut(node).expect("it is a text node").push_str(text);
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
        self.make_room_for_node(span);
        let node = self.document.arena.add(data);
        self.put(place, node);
        if self.keeps_spans {
            self.record_span(node, span, None);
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
            self.failure = self.fill_before_patch(template, span).err();
        }
        if self.failure.is_none() {
            self.patches.open(&mut self.document, template, self.is_fragment);
            self.watches_closes |= self.patches.is_any_open();
            self.check_budget(span);
        }
        template.contents()
    }

    /// A patch can change an option that has been copied, or find its marker in the copy.
    fn fill_before_patch(&mut self, template: Link, span: Span) -> Result<(), LimitError> {
        if let Some(history) = &mut self.history
            && self.patches.may_begin(&self.document, template)
        {
            let first = self.document.id_bound();
            if !self.document.is_in_option_or_target(template) {
                self.document.fill_selectedcontent(history, span.end)?;
            }
            self.patches.note_copies(&self.document, first);
        }
        Ok(())
    }

    fn check_budget(&mut self, span: Span) {
        let budget = Budget::new(&self.document.limits, span.end);
        let copies = self.history.as_ref().map_or(0, |history| history.charged);
        self.failure = budget.work(self.patches.work).and(budget.memory(copies)).err();
    }

    #[inline(never)]
    fn record_close(&mut self, node: Link, repair: Option<RepairKind>, span: Span) {
        self.patches.close(&mut self.document, node);
        self.watches_closes = self.keeps_spans || self.patches.is_any_open();
        let is_contents = matches!(self.document.arena[node].data, Data::TemplateContents);
        let element = if is_contents { node.host() } else { node };
        let end = if repair.is_some() { span.start } else { span.end };
        self.document.source_map.extend(element, end);
        if let Some(kind) = repair.filter(|&kind| self.keeps(kind))
            && self.make_room(|document| &mut document.repairs, 1, span)
        {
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
            Tag::Other => self.document.names.intern_unknown(namespace.adjust_element_name(name)),
            Tag::ForeignObject => self.document.names.intern(namespace.adjust_element_name(name)),
            _ => tag.into(),
        };
        let first_attribute = self.document.attributes.len() as u32;
        let attribute_count = match attributes {
            Some(attributes) => self.store_attributes(namespace, attributes, span),
            None => 0,
        };
        let (edited, is_copy) = (false, false);
        let data =
            ElementData { namespace, tag, edited, is_copy, name, first_attribute, attribute_count };
        self.make_room_for_node(span);
        let node = self.document.add_element(data);
        self.put(place, node);
        if tag == Tag::Selectedcontent {
            std::hint::cold_path();
            self.history.get_or_insert_default().is_fragment = self.is_fragment;
        }
        if self.keeps_spans {
            let start_tag = attributes.map(|_| span);
            self.record_span(node, start_tag.unwrap_or(start_of(span)), start_tag);
        }
        if data.is(Tag::Template) { self.open_template(node, span) } else { node }
    }

    fn clone_element(&mut self, element: Link, span: Span) -> Link {
        self.make_room_for_node(span);
        let arena = &mut self.document.arena;
        let clone = arena.add(arena[element].data);
        if let Data::Element(data) = &mut arena[clone].data {
            data.is_copy = true;
        }
        if self.keeps_spans {
            self.record_span(clone, start_of(span), self.document.source_map.start_tag(element));
        }
        clone
    }

    #[inline(always)]
    fn insert_text(&mut self, place: Place<Link>, text: &str, span: Span) {
        let previous = match place {
            Place::Inside(parent) => self.document.arena.last_child(parent),
            Place::Before(sibling) => self.document.arena.previous_sibling(sibling),
        };
        if matches!(self.document.arena[previous].data, Data::Text(_) | Data::GrownText(_)) {
            self.extend_text(previous, text, span);
        } else {
            let text = self.store(text, span);
            self.insert_leaf(place, Data::Text(text), span);
        }
    }

    fn insert_comment(&mut self, place: Place<Link>, comment: &Comment<'_>) {
        let data = self.store(&comment.data, comment.span);
        self.insert_leaf(place, Data::Comment(data), comment.span);
        self.document.ending.last_comment = comment.span;
    }

    fn insert_instruction(&mut self, place: Place<Link>, instruction: &Instruction<'_>) {
        let parts = self.store_parts(&[&instruction.target, &instruction.data], instruction.span);
        let node = self.insert_leaf(place, Data::Instruction(parts), instruction.span);
        self.patches.note_instruction(node, &instruction.target, &instruction.data);
    }

    fn append_doctype(&mut self, doctype: &Doctype<'_>) {
        let parts = [&doctype.name, &doctype.public_id, &doctype.system_id];
        let parts =
            self.store_parts(&parts.map(|part| part.as_deref().unwrap_or_default()), doctype.span);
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
                let name = self.store(attribute.name, Span::default());
                let value = self.store(attribute.value.unwrap_or_default(), Span::default());
                if let Some(stored) = self.document.attributes_mut(element) {
                    stored.push(StoredAttribute { name, value });
                }
            }
        }
    }

    fn move_node(&mut self, place: Place<Link>, node: Link) {
        if let Some(history) = &mut self.history {
            history.note_move(&self.document, node);
        }
        self.document.arena.detach(node);
        self.put(place, node);
    }

    fn split_option(&mut self, option: Link, span: Span) {
        if let (Some(history), Some(option), None) = (&mut self.history, option.id(), self.failure)
        {
            history.keep_option(&mut self.document, option);
            self.check_budget(span);
        }
    }

    fn move_children(&mut self, from: Link, to: Link) {
        if let Some(history) = &mut self.history {
            history.note_children_move(&self.document, from);
        }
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
        if self.keeps(kind) && self.make_room(|document| &mut document.repairs, 1, span) {
            self.document.record_repair(kind, name, node.and_then(Link::id), span);
        }
    }

    fn end_input(&mut self, last_token: Span, raw_text: Option<(Link, Span)>) {
        let ending = &mut self.document.ending;
        (ending.last_token, ending.raw_text) = (last_token, raw_text);
    }

    #[inline(always)]
    fn failure(&self) -> Option<&LimitError> {
        self.failure.as_ref()
    }

    fn reset(&mut self) {
        unreachable!("a parser makes one document");
    }
}
