//! The ways in which an event leaves the tokenizer: pushed, lent, or given to keep.

use std::borrow::Cow;
use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::ops::ControlFlow;

use super::attributes::{Storage, Store};
use super::event::Event;
use super::limits::LimitError;
use super::token::Found;

/// Receives events.
pub trait Sink {
    /// Takes one event, and says whether the tokenizer should go on.
    fn event(&mut self, event: &Event<'_>) -> ControlFlow<()>;
}

/// As [`Sink`], for one that also reads the feedback, which has just seen the event.
pub(crate) trait Observer<F> {
    fn observe(&mut self, event: &Event<'_>, feedback: &F) -> ControlFlow<()>;
}

impl<F, S: Sink + ?Sized> Observer<F> for S {
    #[inline(always)]
    fn observe(&mut self, event: &Event<'_>, _: &F) -> ControlFlow<()> {
        self.event(event)
    }
}

/// A closure as a sink that never breaks.
pub(crate) struct ForEach<F>(pub F);

impl<F: FnMut(&Event<'_>)> Sink for ForEach<F> {
    #[inline(always)]
    fn event(&mut self, event: &Event<'_>) -> ControlFlow<()> {
        self.0(event);
        ControlFlow::Continue(())
    }
}

/// Takes one event that lives for `'a`, from a tokenizer that is borrowed for `'s`.
///
/// It is called wherever one kind of event is made, so that the event is built where it is needed.
/// Moving one, or choosing among several, costs more than reading its token.
pub(crate) trait Output<'a, 's, F>: Sized {
    type Result;

    fn event(self, event: Event<'a>, feedback: &'s F) -> Self::Result;
    /// The document has ended, or has failed.
    fn none(self, error: Option<LimitError>) -> Self::Result;

    fn string(found: Found<'a, 's>) -> Cow<'a, str>;
    fn storage(store: &'s Store) -> Storage<'a>;
}

/// Puts an event that only borrows, and so has nothing to drop, in the caller's frame.
pub struct Place<'p, 'a>(pub &'p mut MaybeUninit<Event<'a>>);

impl<'p, 'a, F: 'a> Output<'a, 'a, F> for Place<'p, 'a> {
    type Result = Option<(&'p Event<'a>, &'a F)>;

    #[inline(always)]
    fn event(self, event: Event<'a>, feedback: &'a F) -> Self::Result {
        Some((self.0.write(event), feedback))
    }

    // The machine remembers both, and halts.
    #[inline(always)]
    fn none(self, _: Option<LimitError>) -> Self::Result {
        None
    }

    #[inline(always)]
    fn string(found: Found<'a, 'a>) -> Cow<'a, str> {
        found.lent()
    }

    #[inline(always)]
    fn storage(store: &'a Store) -> Storage<'a> {
        Storage::Lent(store)
    }
}

/// Returns an event that borrows from the tokenizer. It sets its flag on an error.
pub(crate) struct Lend<'o, E>(pub &'o mut bool, pub PhantomData<E>);

impl<'a, F, E: From<LimitError>> Output<'a, 'a, F> for Lend<'_, E> {
    type Result = Result<Option<Event<'a>>, E>;

    #[inline(always)]
    fn event(self, event: Event<'a>, _: &F) -> Self::Result {
        Ok(Some(event))
    }

    #[inline(always)]
    fn none(self, error: Option<LimitError>) -> Self::Result {
        *self.0 = error.is_some();
        error.map_or(Ok(None), |error| Err(error.into()))
    }

    #[inline(always)]
    fn string(found: Found<'a, 'a>) -> Cow<'a, str> {
        found.lent()
    }

    #[inline(always)]
    fn storage(store: &'a Store) -> Storage<'a> {
        Storage::Lent(store)
    }
}

/// Returns an event with copies of what is not in the input, so that it can outlive the next one.
pub(crate) struct Keep<End>(pub End);

impl<'a, 's, F, End> Output<'a, 's, F> for Keep<End>
where
    End: FnOnce(Option<LimitError>) -> Option<LimitError>,
{
    type Result = Option<Result<Event<'a>, LimitError>>;

    #[inline(always)]
    fn event(self, event: Event<'a>, _: &F) -> Self::Result {
        Some(Ok(event))
    }

    #[inline(always)]
    fn none(self, error: Option<LimitError>) -> Self::Result {
        self.0(error).map(Err)
    }

    #[inline(always)]
    fn string(found: Found<'a, 's>) -> Cow<'a, str> {
        match found {
            Found::Source(string) => Cow::Borrowed(string),
            Found::Decoded(string) => Cow::Owned(string.to_owned()),
        }
    }

    #[inline(always)]
    fn storage(store: &'s Store) -> Storage<'a> {
        Storage::copied(store)
    }
}

/// What `make` yields, made out of line and then moved here.
///
/// If a call wrote straight to the place where a pulled event is returned, that place would have to
/// be in memory for the common events too, and the caller's move from it would stall the processor.
#[inline(always)]
pub(crate) fn aside<T>(make: impl FnOnce() -> T) -> T {
    #[inline(never)]
    fn put<T>(place: &mut Option<T>, make: impl FnOnce() -> T) {
        *place = Some(make());
    }
    let mut place = None;
    put(&mut place, make);
    place.expect("it has been put there")
}
