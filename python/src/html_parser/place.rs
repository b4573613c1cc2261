//! Where the parser is. Handlers ask for it while the parser is running.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};

use nomhtml::Span;

use super::source::Source;

#[derive(Default)]
pub struct Place {
    token: SharedSpan,
    start_tag: SharedSpan,
    start_tag_count: AtomicU64,
    source: Mutex<Source>,
}

/// A span that can be set for each token without a lock.
#[derive(Default)]
struct SharedSpan(AtomicU64, AtomicU64);

impl SharedSpan {
    #[inline]
    fn set(&self, span: Span) {
        self.0.store(span.start, Relaxed);
        self.1.store(span.end, Relaxed);
    }

    fn get(&self) -> Span {
        Span::new(self.0.load(Relaxed), self.1.load(Relaxed))
    }
}

impl Place {
    /// No Python code may run while this is held.
    pub fn source(&self) -> MutexGuard<'_, Source> {
        self.source.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline]
    pub fn enter(&self, token: Span) {
        self.token.set(token);
    }

    #[inline]
    pub fn enter_start_tag(&self, tag: Span) {
        self.start_tag.set(tag);
        self.start_tag_count.store(self.start_tag_count() + 1, Relaxed);
    }

    /// A CDATA section starts before its text does.
    pub fn enter_section(&self, text: Span) {
        self.token.set(Span::new(text.start.saturating_sub("<![CDATA[".len() as u64), text.end));
    }

    pub fn start_tag_count(&self) -> u64 {
        self.start_tag_count.load(Relaxed)
    }

    pub fn starts_with(&self, span: Span, prefix: &str) -> bool {
        self.source().slice(span).starts_with(prefix)
    }

    pub fn position(&self) -> (u64, u64) {
        self.source().position(self.token.get().start)
    }

    pub fn start_tag(&self) -> Option<String> {
        self.source().start_tag(self.start_tag.get()).map(String::from)
    }

    /// Moves past the latest token, and forgets the text up to there.
    pub fn pass_token(&self) {
        self.source().forget(self.token.get().end, self.start_tag.get());
        self.start_tag.set(Span::default());
    }

    /// Moves past all that was fed, to the start of another document.
    pub fn pass_document(&self) {
        let end = self.source().end();
        self.restart_at(end);
    }

    /// Drops all that was fed, but stays at the latest token, which the caller may want to report.
    pub fn abandon_document(&self) {
        self.restart_at(self.token.get().start);
    }

    fn restart_at(&self, offset: u64) {
        self.enter(Span::new(offset, offset));
        self.pass_token();
        self.source().restart();
        self.enter(Span::default());
    }
}
