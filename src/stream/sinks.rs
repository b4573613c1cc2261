//! Runs the tokenizer into a sink, within the cap on events.

use std::ops::ControlFlow;

use super::budget::EventBudget;
use super::modes::AnyTokenizer;
use crate::tokenizer::{Event, LimitError, Sink};

/// Why the rest of a document is not read.
#[derive(Clone, Copy)]
pub(super) enum Halt {
    Stopped,
    Limit(LimitError),
}

impl From<LimitError> for Halt {
    fn from(error: LimitError) -> Self {
        Self::Limit(error)
    }
}

#[inline]
pub(super) fn tokenize(
    tokenizer: &mut AnyTokenizer,
    budget: &mut EventBudget,
    text: &str,
    last: bool,
    sink: &mut impl Sink,
) -> Result<(), Halt> {
    let mut counted = Counted { sink, budget: *budget, halt: Halt::Stopped };
    let flow = tokenizer.run(text, last, &mut counted)?;
    *budget = counted.budget;
    match flow {
        ControlFlow::Continue(()) => Ok(()),
        ControlFlow::Break(()) => Err(counted.halt),
    }
}

/// Keeps the cap on events in front of another sink.
struct Counted<'a, S> {
    sink: &'a mut S,
    budget: EventBudget,
    /// What a break means.
    halt: Halt,
}

impl<S: Sink> Sink for Counted<'_, S> {
    #[inline(always)]
    fn event(&mut self, event: &Event<'_>) -> ControlFlow<()> {
        if let Err(error) = self.budget.admit(|| event.span()) {
            self.halt = error.into();
            return ControlFlow::Break(());
        }
        self.sink.event(event)
    }
}
