//! Parse errors: their codes against html5gum's, and their places against the input.

use nomhtml::{ErrorCode, Event, ParseError};

use super::trial::{Trial, broken, describe};
use crate::difference::Difference;
use crate::peers::Html5gum;
use crate::{Implementation, Modes, Token};

/// html5gum raises the first when the attribute ends, and the others as it happens to read bytes.
const OUT_OF_TURN: &[ErrorCode] = &[
    ErrorCode::DuplicateAttribute,
    ErrorCode::ControlCharacterInInputStream,
    ErrorCode::NoncharacterInInputStream,
];

pub fn check(trial: &Trial<'_>) -> Result<(), Difference> {
    if !trial.case.options.errors {
        return Ok(());
    }
    places(trial)?;
    // html5gum has no tree.
    match trial.case.options.modes {
        Modes::ByName => codes(trial),
        Modes::Browser => Ok(()),
    }
}

/// The codes are compared in order, but for those that html5gum raises early or late.
fn codes(trial: &Trial<'_>) -> Result<(), Difference> {
    let tokens = Html5gum.tokenize(&trial.case.whole());
    let tokens = tokens.map_err(|why| broken("error-codes", "html5gum failed", why))?;
    let mut theirs = Vec::from_iter(tokens.iter().filter_map(|token| match token {
        Token::Error { code, .. } => Some(code.as_str()),
        _ => None,
    }));
    let mut ours = Vec::from_iter(trial.whole.events.iter().filter_map(|event| match event {
        Event::Error(error) => Some(error.code.as_str()),
        _ => None,
    }));
    for codes in [&mut ours, &mut theirs] {
        codes.sort_by_key(|code| OUT_OF_TURN.iter().position(|it| it.as_str() == *code));
    }
    Difference::unless_equal("error-codes", ("nomhtml", &ours), ("html5gum", &theirs))
}

fn places(trial: &Trial<'_>) -> Result<(), Difference> {
    let events = &trial.whole.events;
    let mut last_end = 0;
    for (index, event) in events.iter().enumerate() {
        let fail = |rule| Err(broken("error-places", rule, describe(event)));
        let Event::Error(error) = event else {
            last_end = event.span().end;
            // An error can be reported at the character just after its event.
            match index.checked_sub(1).map(|before| &events[before]) {
                Some(Event::Error(error)) if error.offset > last_end + 1 => {
                    return fail("an error comes before an earlier event");
                }
                _ => continue,
            }
        };
        if error.offset < last_end {
            return fail("an error comes after its event");
        }
        if let Some(Event::Error(next)) = events.get(index + 1)
            && next.offset == error.offset
            && turn(next.code) < turn(error.code)
        {
            return fail("errors at one character are out of order");
        }
        if !fits(error, &trial.case.input) {
            return fail("an error is at the wrong character");
        }
    }
    Ok(())
}

/// At one character: first about what it ends, then about its being there, then about its meaning.
fn turn(code: ErrorCode) -> u8 {
    match code.as_str() {
        "duplicate-attribute" => 0,
        "unknown-named-character-reference" => 2,
        name if name.contains("character-reference") => 0,
        name if name.ends_with("in-input-stream") => 1,
        _ => 2,
    }
}

/// Whether the standard could report this error where it stands.
fn fits(error: &ParseError, input: &str) -> bool {
    use ErrorCode::*;

    let Some((before, after)) = input.split_at_checked(error.offset as usize) else {
        return false;
    };
    let at = |set: &str| after.starts_with(|c| set.contains(c));
    let behind = |end: &str| ends_with_ignoring_case(before, end);
    let behind_spaces = |end: &str| ends_with_ignoring_case(before.trim_ascii_end(), end);
    let at_space = after.starts_with(|c: char| c.is_ascii_whitespace());
    let at_letter = after.starts_with(|c: char| c.is_ascii_alphabetic());
    let at_other = !after.is_empty() && !at_space && !at(">");
    let behind_quote = behind_spaces("\"") || behind_spaces("'");
    let point = after.chars().next().map_or(0, u32::from);
    match error.code {
        EofBeforeTagName | EofInCdata | EofInComment | EofInDoctype | EofInTag => after.is_empty(),
        EofInProcessingInstruction | EofInScriptHtmlCommentLikeText => after.is_empty(),

        UnexpectedNullCharacter => at("\0"),
        ControlCharacterInInputStream => after.starts_with(char::is_control) && !at("\0\t\n\x0C\r"),
        NoncharacterInInputStream => (0xFDD0..=0xFDEF).contains(&point) || point & 0xFFFE == 0xFFFE,

        AbsenceOfDigitsInNumericCharacterReference => behind("&#") && !at("xX") || behind("&#x"),
        UnknownNamedCharacterReference => at(";"),
        MissingSemicolonAfterCharacterReference => {
            !at(";")
                && before
                    .trim_end_matches(|c: char| c.is_ascii_alphanumeric())
                    .ends_with(['&', '#'])
                && !before.ends_with(['&', '#'])
        }
        CharacterReferenceOutsideUnicodeRange
        | ControlCharacterReference
        | NoncharacterCharacterReference
        | NullCharacterReference
        | SurrogateCharacterReference => ends_numeric_reference(before, after),

        InvalidFirstCharacterOfTagName => {
            !after.is_empty() && !at_letter && (behind("<") && !at("/!?") || behind("</"))
        }
        MissingEndTagName => behind("</") && at(">"),
        EndTagWithAttributes => at(">"),
        EndTagWithTrailingSolidus => behind("/") && at(">"),
        UnexpectedSolidusInTag => behind("/") && !after.is_empty() && !at(">"),
        DuplicateAttribute => {
            let behind_name = !before.ends_with(|c: char| c == '/' || c.is_ascii_whitespace());
            behind_name && (after.is_empty() || at_space || at("/>="))
        }
        MissingAttributeValue => behind_spaces("=") && at(">"),
        MissingWhitespaceBetweenAttributes => before.ends_with(['"', '\'']) && at_other,
        UnexpectedCharacterInAttributeName => at("\"'<"),
        UnexpectedCharacterInUnquotedAttributeValue => at("\"'<=`"),
        UnexpectedEqualsSignBeforeAttributeName => at("="),

        AbruptClosingOfEmptyComment => (behind("<!--") || behind("<!---")) && at(">"),
        IncorrectlyClosedComment => behind("--!") && at(">"),
        IncorrectlyOpenedComment => behind("<!"),
        NestedComment => behind("<!--") && !after.is_empty() && !at(">"),
        CdataInHtmlContent => behind("<![CDATA") && at("["),

        InvalidFirstCharacterOfProcessingInstructionTarget => behind("<?") && !at_letter,
        InvalidProcessingInstructionTarget => {
            let in_target = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
            before.trim_end_matches(in_target).ends_with("<?")
                && at_other
                && !after.starts_with(in_target)
        }
        DisallowedProcessingInstructionTarget => {
            (behind("<?xml") || behind("<?xml-stylesheet")) && (at_space || at("?>"))
        }

        MissingWhitespaceBeforeDoctypeName => behind("doctype") && at_other,
        MissingDoctypeName => behind_spaces("doctype") && at(">"),
        InvalidCharacterSequenceAfterDoctypeName => {
            before.ends_with(|c: char| c.is_ascii_whitespace()) && at_other
        }
        MissingWhitespaceAfterDoctypePublicKeyword => behind("public") && at("\"'"),
        MissingWhitespaceAfterDoctypeSystemKeyword => behind("system") && at("\"'"),
        MissingDoctypePublicIdentifier => behind_spaces("public") && at(">"),
        MissingDoctypeSystemIdentifier => behind_spaces("system") && at(">"),
        MissingQuoteBeforeDoctypePublicIdentifier => behind_spaces("public") && at_other,
        MissingQuoteBeforeDoctypeSystemIdentifier => {
            (behind_spaces("system") || behind_quote) && at_other
        }
        AbruptDoctypePublicIdentifier | AbruptDoctypeSystemIdentifier => at(">"),
        MissingWhitespaceBetweenDoctypePublicAndSystemIdentifiers => {
            before.ends_with(['"', '\'']) && at("\"'")
        }
        UnexpectedCharacterAfterDoctypeSystemIdentifier => behind_quote && at_other,

        // A new code needs a rule here.
        _ => false,
    }
}

fn ends_numeric_reference(before: &str, after: &str) -> bool {
    let (digits, is_complete) = match before.strip_suffix(';') {
        Some(digits) => (digits, true),
        None => (before, !after.starts_with(|c: char| c == ';' || c.is_ascii_digit())),
    };
    let opening = digits.trim_end_matches(|c: char| c.is_ascii_hexdigit());
    let is_opened = ["&#", "&#x"].iter().any(|it| ends_with_ignoring_case(opening, it));
    is_complete && is_opened && opening.len() < digits.len()
}

fn ends_with_ignoring_case(text: &str, end: &str) -> bool {
    let start = text.len().checked_sub(end.len());
    start.is_some_and(|start| text.as_bytes()[start..].eq_ignore_ascii_case(end.as_bytes()))
}
