//! Turns text and the boxes among it into the items of lines.
//!
//! Spec: `css-text-3/#white-space-processing`.

use std::borrow::Cow;

use super::builder::{Builder, Built};
use crate::layout::look::Look;
use crate::layout::tree::{Break, Id, Item, ItemKind};
use crate::layout::typesetter::{Cuts, Piece};

/// Spaces to a tab stop.
const TAB_SIZE: f32 = 8.0;

fn is_white(letter: char) -> bool {
    matches!(letter, ' ' | '\t' | '\n' | '\r')
}

impl Builder<'_, '_> {
    /// Adds text to the innermost open box.
    pub(super) fn text(&mut self, text: &str) -> Built {
        let look = self.tree.look(self.parent());
        let spacing = look.style.white_space;
        if text.chars().all(is_white) {
            let holder = self.holder();
            let breaks = spacing.preserves_breaks() && text.contains('\n');
            let collapses = !(spacing.preserves_spaces() || breaks);
            let is_idle =
                self.top().run.is_none() && (collapses || !self.tree[holder].kind.is_flow());
            if is_idle || text.is_empty() {
                return Ok(());
            }
        }
        self.prepare_for(crate::style::Display::Inline)?;
        let (node, mut rest) = (self.parent(), text);
        let spacings = look.letter_spacing.or_zero(None) + look.word_spacing.or_zero(None);
        let space = look.face.space * look.em + spacings;
        while let Some(first) = rest.chars().next() {
            let len = rest.bytes().position(|byte| is_white(byte.into())).unwrap_or(rest.len());
            match first {
                _ if len > 0 => self.word(&rest[..len], node, &look)?,
                '\n' if spacing.preserves_breaks() => self.push_box(ItemKind::LineEnd, node)?,
                _ if !spacing.preserves_spaces() => {
                    if !std::mem::replace(&mut self.run()?.is_after_space, true) {
                        self.push(ItemKind::Space, Break::Never, node, space, " ")?;
                    }
                }
                '\t' => {
                    self.push_content(ItemKind::Tab, Break::Never, node, TAB_SIZE * space, "\t")?
                }
                _ if spacing.wraps() => {
                    self.push_content(ItemKind::KeptSpace, Break::Never, node, space, " ")?
                }
                _ => self.push_content(ItemKind::Text, Break::Never, node, space, " ")?,
            }
            if len == 0 {
                let run = self.run()?;
                run.last_letter = None;
                if spacing.wraps() {
                    run.next_break = Some(Break::Allowed);
                }
                run.next_break.get_or_insert(Break::Never);
            }
            rest = &rest[len.max(1)..];
        }
        Ok(())
    }

    fn word(&mut self, word: &str, node: Id, look: &Look) -> Built {
        let (previous, known) = (self.run()?.last_letter, self.run()?.next_break);
        let word: Cow<'_, str> = match look.text_transform {
            "uppercase" => word.to_uppercase().into(),
            "lowercase" => word.to_lowercase().into(),
            "capitalize" => capitalized(word, previous).into(),
            _ => word.into(),
        };
        let wraps = look.style.white_space.wraps();
        let (cuts, between_letters) = match (look.word_break, look.overflow_wrap) {
            _ if !wraps => (Cuts::Normal, Break::Never),
            ("break-all", _) => (Cuts::BreakAll, Break::Never),
            ("break-word", _) | (_, "anywhere") => (Cuts::Letters, Break::Anywhere),
            (_, "break-word") => (Cuts::Letters, Break::Emergency),
            ("keep-all", _) => (Cuts::KeepAll, Break::Never),
            _ => (Cuts::Normal, Break::Never),
        };
        let mut before = known.or_else(|| {
            let may =
                wraps && self.typesetter.may_break_between(previous?, word.chars().next()?, cuts);
            Some(if may { Break::Allowed } else { between_letters })
        });
        let spacing = look.letter_spacing.or_zero(None);
        let mut pieces = std::mem::take(&mut self.pieces);
        pieces.clear();
        pieces.extend(self.typesetter.pieces(&word, &look.face, cuts));
        let mut rest = &*word;
        for &Piece { bytes, letters, ems, may_start_line } in &pieces {
            let text;
            (text, rest) = rest.split_at_checked(bytes as usize).unwrap_or((rest, ""));
            let inside = if may_start_line && wraps { Break::Allowed } else { between_letters };
            self.push_content(
                ItemKind::Text,
                before.take().unwrap_or(inside),
                node,
                ems * look.em + letters as f32 * spacing,
                text,
            )?;
        }
        self.pieces = pieces;
        let run = self.run()?;
        (run.last_letter, run.next_break) = (word.chars().next_back(), None);
        Ok(())
    }

    /// The width of a label on one line.
    pub(super) fn width_of(&mut self, text: &str, look: &Look) -> f32 {
        let words = text.split_ascii_whitespace();
        let ems = words.map(|word| {
            look.face.space
                + self
                    .typesetter
                    .pieces(word, &look.face, Cuts::Normal)
                    .iter()
                    .map(|it| it.ems)
                    .sum::<f32>()
        });
        (ems.sum::<f32>() - look.face.space).max(0.0) * look.em
    }

    /// Adds an item that stands for a box, or for one of its ends.
    pub(super) fn push_box(&mut self, kind: ItemKind, node: Id) -> Built {
        let wraps = self.tree[self.parent()].look.style.white_space.wraps();
        let around = match wraps {
            false => Break::Never,
            true if kind == ItemKind::Atom && self.has_sticky_images(node) => Break::Reluctant,
            true => Break::Allowed,
        };
        let known = self.run()?.next_break;
        match kind {
            ItemKind::Atom => {
                let before = known.filter(|&it| it == Break::Allowed).unwrap_or(around);
                self.push_content(kind, before, node, 0.0, "")?;
            }
            ItemKind::LineEnd => self.push_content(kind, Break::Never, node, 0.0, "")?,
            ItemKind::Float => {
                return self
                    .push(kind, around, node, 0.0, "")
                    .and_then(|()| self.allow_break(around));
            }
            _ => return self.push(kind, Break::Never, node, 0.0, ""),
        }
        self.run()?.is_after_space = kind == ItemKind::LineEnd;
        self.allow_break(if kind == ItemKind::Atom { around } else { Break::Never })
    }

    /// Settles whether a line may end before the next content.
    pub(super) fn allow_break(&mut self, next: Break) -> Built {
        let run = self.run()?;
        (run.next_break, run.last_letter) = (Some(next), None);
        Ok(())
    }

    /// Adds what is seen, after the marker that waits for it.
    pub(super) fn push_content(
        &mut self,
        kind: ItemKind,
        before: Break,
        node: Id,
        width: f32,
        text: &str,
    ) -> Built {
        if let Some((item, marker)) = self.top().marker.take() {
            let look = self.tree.look(item);
            let width = self.width_of(&marker, &look) + look.face.space * look.em;
            self.push(ItemKind::Marker, Break::Never, item, width, &marker)?;
        }
        self.run()?.is_after_space = false;
        self.push(kind, before, node, width, text)
    }

    fn push(
        &mut self,
        kind: ItemKind,
        mut before: Break,
        node: Id,
        width: f32,
        text: &str,
    ) -> Built {
        self.tree.charge(0, size_of::<Item>() + 2 * text.len())?;
        let start = self.tree.text.len();
        self.tree.text.push_str(text);
        let (Ok(start), Ok(end)) = (start.try_into(), self.tree.text.len().try_into()) else {
            return self.tree.budget.memory(u64::MAX);
        };
        let items = &mut self.run()?.items;
        // A line ends before the boxes that open around its next word.
        if before != Break::Never
            && let Some(opening) =
                items.iter_mut().rev().take_while(|it| it.kind == ItemKind::Open).last()
        {
            opening.before = std::mem::replace(&mut before, Break::Never);
        }
        items.push(Item { kind, before, node, width, text: start..end });
        Ok(())
    }
}

/// `word` with a capital after each character that ends a word.
fn capitalized(word: &str, mut previous: Option<char>) -> String {
    let mut result = String::new();
    for letter in word.chars() {
        match previous.replace(letter) {
            Some(it) if it.is_alphanumeric() || matches!(it, '\'' | '’' | '.' | '_') => {
                result.push(letter)
            }
            _ => result.extend(letter.to_uppercase()),
        }
    }
    result
}
