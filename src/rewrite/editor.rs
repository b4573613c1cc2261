//! Writes each event's changes.

use std::borrow::Cow;
use std::io::Write;

use memchr::memmem;

use super::changes::{Changes, Side};
use super::edit::Edit;
use super::encoder::{Encoder, Place, write_reference};
use super::error::{Refusal, RewriteError, Stop};
use super::options::Options;
use super::raw::RawText;
use super::renames::{Renames, is_end_tag_of};
use super::shadow::Shadow;
use super::splice::Splice;
use super::tag::{self, TagWriter};
use super::tree::{Serial, Tree};
use crate::construct::Tag;
use crate::tokenizer::{EndTag, Event, Feedback, Span, StartTag, State};

const CDATA: &str = "<![CDATA[";
/// Until the shadow follows, up to about this much of the page is kept for it to catch up on.
const BEHIND: usize = 32 << 10;
/// A tokenizer cannot start again inside raw text, so there the shadow has to follow from then on.
const BEHIND_IN_RAW_TEXT: usize = 1 << 20;

pub(super) struct Editor {
    pub splice: Splice,
    pub encoder: Encoder,
    /// Whether the input has ended, so that a comment which still arrives is unfinished.
    pub is_closing: bool,
    changes: Changes,
    shadow: Shadow,
    raw: RawText,
    renames: Renames,
    /// The element that is being dropped, and its name.
    removed: Option<(Serial, String)>,
    /// Where the latest event ends.
    end: u64,
    /// Whether an event needs attention even if it is not edited.
    is_watchful: bool,
}

impl Editor {
    pub fn new(options: &Options) -> Self {
        Self {
            splice: Splice::new(),
            encoder: Encoder::default(),
            is_closing: false,
            changes: Changes::default(),
            shadow: Shadow::new(options),
            raw: RawText::default(),
            renames: Renames::default(),
            removed: None,
            end: 0,
            is_watchful: false,
        }
    }

    /// Shows `event` to `each`, and writes what that asks for. `tree` has seen the event.
    #[inline(always)]
    pub fn event(
        &mut self,
        event: &Event<'_>,
        tree: &Tree,
        each: &mut impl FnMut(&Event<'_>, &mut Edit<'_>),
    ) -> Result<(), Stop> {
        if self.removed.is_some() && self.is_removed(event, tree) {
            return Ok(());
        }
        each(event, &mut Edit { changes: &mut self.changes, tree, event });
        let starts_raw_text = match event {
            Event::StartTag(_) => tree.state != State::Data,
            Event::Text(text) => text.state != State::Data,
            _ => false,
        };
        if self.changes.is_touched | self.is_watchful | starts_raw_text {
            self.write(event, tree)?;
        } else if let Event::Text(text) = event {
            self.splice.note_text(&text.data, text.span.end);
        }
        self.end = event.span().end;
        Ok(())
    }

    /// Whether `event` is part of the element that is being dropped.
    #[inline(never)]
    fn is_removed(&mut self, event: &Event<'_>, tree: &Tree) -> bool {
        let (closed, Span { start, end }) = (&tree.elements().closed, event.span());
        let ended = self.removed.take_if(|(element, _)| closed.contains(element));
        if ended.is_some_and(|(_, name)| !is_end_tag_of(event, &name)) {
            let is_cdata = matches!(event, Event::Text(text) if text.state == State::Cdata);
            self.end = start - if is_cdata { CDATA.len() as u64 } else { 0 };
        } else {
            self.renames.close(event, closed);
            self.end = end;
        }
        self.splice.skip(self.end);
        self.end == end
    }

    #[inline(never)]
    fn write(&mut self, event: &Event<'_>, tree: &Tree) -> Result<(), Stop> {
        let mut changes = std::mem::take(&mut self.changes);
        if !self.renames.is_empty()
            && let Some(name) = self.renames.close(event, &tree.elements().closed)
            && (changes.name.is_none() || self.raw.is_open())
        {
            changes.name = Some(changes.store(&name));
        }
        if changes.is_touched {
            self.prepare(event, &changes)?;
        }
        self.raw.is_in_noscript =
            tree.is_in_noscript || (self.shadow.is_following && self.shadow.tree().is_in_noscript);
        self.write_changes(event, tree, &mut changes)?;
        changes.clear();
        self.changes = changes;
        self.is_watchful = self.shadow.is_following || self.raw.is_open();
        tree.elements().lists_closed.set(self.removed.is_some() || !self.renames.is_empty());
        Ok(())
    }

    /// Checks that `changes` suit the event, and has the shadow follow if they may bear on the tree.
    fn prepare(&mut self, event: &Event<'_>, changes: &Changes) -> Result<(), Stop> {
        let (has_name, has_attributes, has_text) = match event {
            Event::StartTag(_) => (true, true, false),
            Event::EndTag(_) => (true, false, false),
            other => (false, false, matches!(other, Event::Text(_))),
        };
        if (changes.name.is_some() && !has_name)
            || (!changes.attributes.is_empty() && !has_attributes)
            || (changes.replacement.is_some() && !has_text)
        {
            return Err(Refusal::WrongEvent.into());
        }
        if !self.splice.encoding.is_ascii_compatible() {
            return Err(Refusal::Encoding.into());
        }
        let is_harmless = !changes.removes
            && changes.insertions.is_empty()
            && matches!(event, Event::StartTag(tag) if !changes_token(tag, changes));
        if !is_harmless && !self.shadow.is_following {
            if self.raw.is_open() {
                self.edit_raw_text()?;
            }
            self.splice.keep(self.end);
            self.shadow.catch_up(&self.decode(self.splice.passed()))?;
        }
        Ok(())
    }

    fn write_changes(
        &mut self,
        event: &Event<'_>,
        tree: &Tree,
        changes: &mut Changes,
    ) -> Result<(), Stop> {
        let span = event.span();
        let text = match event {
            Event::Text(text) => Some(text),
            _ => None,
        };
        if self.raw.state == State::Cdata && (text.is_none() || span.start > self.end) {
            self.close_raw_text()?;
        }
        if span.start >= self.end + CDATA.len() as u64 {
            self.check_gap(span.start)?;
        }
        if let Some(text) = text.filter(|text| text.state != State::Data) {
            if !self.raw.is_open() {
                self.raw.open(text.state, "", span.start);
            }
            self.raw.pieces += 1;
            if changes.is_touched || self.raw.edited_from.is_some() {
                self.edit_raw_text()?;
            }
        }
        self.insert(changes, Side::Before, span)?;
        if let (Event::EndTag(tag), true) = (event, self.raw.is_open()) {
            let name = changes.name.as_ref().map_or(&*tag.name, |name| changes.get(name));
            if !name.eq_ignore_ascii_case(&self.raw.element) {
                return Err(Refusal::BreaksRawText.into());
            }
            self.end = span.start;
            self.close_raw_text()?;
        }
        match event {
            _ if changes.removes || changes.replacement.is_some() => {
                self.remove(event, tree, changes)?
            }
            Event::StartTag(tag) => self.start_tag(event, tag, tree, changes)?,
            Event::EndTag(_) if let Some(name) = &changes.name => {
                let name = changes.get(name);
                self.tag_writer().rename(span.start + 2, name)?;
                let name = name.to_ascii_lowercase().into();
                self.shadow.see(&Event::EndTag(EndTag { name, span, position: None }))?;
            }
            _ => self.keep(event, tree, changes)?,
        }
        if self.shadow.is_following
            && self.removed.is_none()
            && self.shadow.tree().state != tree.state
        {
            return Err(Refusal::ChangesReading.into());
        }
        self.insert(changes, Side::After, Span::new(span.end, span.end))
    }

    fn keep(&mut self, event: &Event<'_>, tree: &Tree, changes: &Changes) -> Result<(), Stop> {
        let is_followed = changes.insertions.iter().any(|insertion| insertion.side == Side::After);
        match event {
            Event::Text(text) => self.splice.note_text(&text.data, text.span.end),
            _ if self.is_closing && is_followed => return Err(Refusal::Unfinished.into()),
            Event::Comment(comment)
                if self.shadow.is_following
                    && comment.data.starts_with(&CDATA[2..])
                    && self.shadow.tree().allows_cdata()
                    && !tree.allows_cdata() =>
            {
                return Err(Refusal::ChangesReading.into());
            }
            _ => {}
        }
        if self.shadow.is_following {
            self.shadow.see(event)?;
        }
        Ok(())
    }

    fn start_tag(
        &mut self,
        event: &Event<'_>,
        tag: &StartTag<'_>,
        tree: &Tree,
        changes: &mut Changes,
    ) -> Result<(), Stop> {
        changes.sort_attributes();
        if changes_token(tag, changes) {
            self.shadow.see(&Event::StartTag(tag::edited(tag, changes)))?;
        } else if self.shadow.is_following {
            self.shadow.see(event)?;
        }
        let new_name = changes.name.as_ref().map(|name| changes.get(name));
        if tree.state != State::Data {
            self.raw.open(tree.state, new_name.unwrap_or(&tag.name), tag.span.end);
        }
        if let Some(name) = new_name {
            self.tag_writer().rename(tag.span.start + 1, name)?;
            if let Some(element) = tree.elements().opened {
                self.renames.add(element, &tag.name, name);
            }
        }
        if !changes.attributes.is_empty() {
            self.tag_writer().change_attributes(tag, changes)?;
        }
        if self.raw.is_open() && changes.name.is_some() {
            self.edit_raw_text()?;
        }
        Ok(())
    }

    fn remove(&mut self, event: &Event<'_>, tree: &Tree, changes: &Changes) -> Result<(), Stop> {
        let span = event.span();
        self.splice.keep(span.start);
        self.splice.skip(span.end);
        self.splice.is_at_seam = !self.raw.is_open();
        if let (Event::StartTag(tag), Some(element)) = (event, tree.elements().opened) {
            self.removed = Some((element, tag.name.to_string()));
        }
        match &changes.replacement {
            Some(text) if !changes.removes => self.insert_text(changes.get(text), span),
            _ => Ok(()),
        }
    }

    /// Writes the insertions for one `side` of an event, at the start of `span`.
    #[inline]
    fn insert(&mut self, changes: &Changes, side: Side, span: Span) -> Result<(), Stop> {
        for insertion in changes.insertions.iter().filter(|insertion| insertion.side == side) {
            if self.raw.is_open() {
                self.edit_raw_text()?;
            }
            self.splice.keep(span.start);
            match (changes.get(&insertion.content), insertion.is_html) {
                ("", _) => {}
                // Only at the end of a page is this text, and nothing may follow it.
                _ if !self.raw.is_open() && self.splice.output.ends_with(b"</") => {
                    return Err(Refusal::Unfinished.into());
                }
                (html, true) => self.insert_html(html)?,
                (text, false) => self.insert_text(text, span)?,
            }
        }
        Ok(())
    }

    fn insert_html(&mut self, html: &str) -> Result<(), Stop> {
        if self.raw.is_open() {
            return Err(Refusal::BreaksRawText.into());
        }
        self.shadow.insert_html(html)?;
        self.splice.is_at_seam = true;
        self.splice.separate_from(first_byte(html));
        self.encoder.write(html, Place::Html, self.splice.put())?;
        self.splice.is_at_seam = true;
        Ok(())
    }

    fn insert_text(&mut self, text: &str, span: Span) -> Result<(), Stop> {
        let mut characters = text.chars();
        let Some(first) = characters.next() else {
            return Ok(());
        };
        self.shadow.insert_text(text, span)?;
        let next = first_byte(text);
        if !matches!(self.raw.state, State::Data | State::Rcdata) {
            if self.splice.would_join_in_raw_text(next) {
                return Err(Refusal::Unwritable(first).into());
            }
            return Ok(self.encoder.write(text, Place::Raw, self.splice.put())?);
        }
        if !self.splice.would_join(next) {
            return Ok(self.encoder.write(text, Place::Text, self.splice.put())?);
        }
        write_reference(first, self.splice.put())?;
        Ok(self.encoder.write(characters.as_str(), Place::Text, self.splice.put())?)
    }

    /// Holds the raw text back from here on, to check it when it ends.
    fn edit_raw_text(&mut self) -> Result<(), Refusal> {
        if self.raw.pieces > 1 {
            return Err(Refusal::LongRawText);
        }
        if self.raw.edited_from.is_none() {
            self.splice.keep(self.raw.start);
            self.raw.edited_from = Some(self.splice.output.len());
        }
        Ok(())
    }

    /// Ends the raw text after the latest event.
    fn close_raw_text(&mut self) -> Result<(), Refusal> {
        if let Some(start) = self.raw.edited_from.take() {
            self.splice.keep(self.end);
            self.raw.check(&self.decode(&self.splice.output[start..]))?;
        }
        self.raw.state = State::Data;
        Ok(())
    }

    /// Checks that a CDATA section that opens before `offset` still does. Its marks are in no event.
    fn check_gap(&mut self, offset: u64) -> Result<(), Refusal> {
        if self.shadow.is_following && !self.shadow.tree().allows_cdata() {
            self.splice.keep(self.end);
            let gap = self.splice.keep(offset);
            // Only the end of another section and `</>` can come first. Anything else is a last,
            // unfinished tag.
            let is_first = |at: usize| gap[..at].iter().all(|byte| b"]</>".contains(byte));
            if memmem::find(gap, CDATA.as_bytes()).is_some_and(is_first) {
                return Err(Refusal::ChangesReading);
            }
        }
        Ok(())
    }

    fn tag_writer(&mut self) -> TagWriter<'_> {
        TagWriter { splice: &mut self.splice, encoder: self.encoder }
    }

    fn decode<'a>(&self, bytes: &'a [u8]) -> Cow<'a, str> {
        self.splice.encoding.decode_without_bom_handling(bytes).0
    }

    /// Sends on all that no later edit can change. `tree` has seen the events so far.
    pub fn release(&mut self, tree: &Tree, output: &mut dyn Write) -> Result<(), RewriteError> {
        let is_held = self.raw.is_open() && self.raw.pieces <= 1;
        if !self.splice.encoding.is_ascii_compatible() {
            if self.removed.is_some() || self.raw.edited_from.is_some() {
                return Err(Stop::from(Refusal::Encoding).at(self.end));
            }
            self.splice.keep(u64::MAX);
            self.splice.forget_passed();
        } else {
            self.splice.keep(if is_held { self.raw.start } else { self.end });
        }
        let held = self.raw.edited_from.map_or(0, |start| self.splice.output.len() - start);
        self.splice.send(held, output)?;
        if let Some(start) = &mut self.raw.edited_from {
            *start = self.splice.output.len() - held;
        }
        // Copying the tree costs time by its depth, and is done only for many times as many bytes.
        let allowed = if self.raw.is_open() { BEHIND_IN_RAW_TEXT } else { BEHIND };
        let is_far_behind =
            self.splice.passed().len() > allowed + 64 * tree.builder.ancestry().depth();
        if self.shadow.is_following {
            self.splice.forget_passed();
        } else if is_far_behind {
            self.shadow.move_to(tree, self.raw.is_open());
            self.splice.forget_passed();
        }
        Ok(())
    }

    /// Sends on the rest of the page.
    pub fn finish(&mut self, output: &mut dyn Write) -> Result<(), RewriteError> {
        if self.removed.is_none() {
            let checked = self.close_raw_text().and_then(|()| self.check_gap(u64::MAX));
            checked.map_err(|refusal| Stop::from(refusal).at(self.end))?;
            self.splice.keep(u64::MAX);
        }
        Ok(self.splice.send(0, output)?)
    }
}

/// The byte that new text may start with. Once encoded, any that is not ASCII may begin a byte order mark.
fn first_byte(text: &str) -> u8 {
    text.bytes().next().filter(u8::is_ascii).unwrap_or(0xEF)
}

/// Whether tree construction could tell the edited tag from the original.
fn changes_token(tag: &StartTag<'_>, changes: &Changes) -> bool {
    changes.name.is_some()
        || (!changes.attributes.is_empty() && Tag::from_name(&tag.name).has_attributes_that_count())
}
