//! The context of each tag against the stack of html5ever's tree builder.

use nomhtml::construct::Namespace;
use nomhtml::{Context, Event, Parser, State};

use super::trial::{Trial, broken};
use crate::difference::Difference;
use crate::reference::Html5ever;
use crate::{Modes, ours};

pub fn check(trial: &Trial<'_>) -> Result<(), Difference> {
    let case = trial.case;
    if case.options.modes != Modes::Browser || case.options.initial_state != State::Data {
        return Ok(());
    }
    let mut stacks = Vec::new();
    let mut each = |event: &Event<'_>, context: Context<'_>| {
        if let Event::StartTag(_) | Event::EndTag(_) = event {
            stacks.push(describe(context));
        }
    };
    let mut parser = Parser::new(ours::stream_options(&case.options, Default::default()));
    let fed = case.chunks().try_for_each(|chunk| parser.feed_in_context(chunk, &mut each));
    let closed = fed.and_then(|()| parser.close_in_context(each));
    closed.map_err(|error| broken("open-elements", "a limit was met", error))?;
    let reference = Html5ever::default().open_elements(case);
    Difference::unless_equal("open-elements", ("nomhtml", &stacks), ("html5ever", &reference))
}

fn describe(context: Context<'_>) -> String {
    let mut line = String::new();
    for element in context.open() {
        let prefix = match element.namespace {
            Namespace::Html => " ",
            Namespace::Svg => " svg:",
            Namespace::MathMl => " math:",
        };
        line.extend([prefix, element.name]);
    }
    line
}
