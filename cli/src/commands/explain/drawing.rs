//! Draws a token's rules under its source.

use std::io::{self, Write};
use std::ops::Range;

use nomhtml::Explanation;
use unicode_width::UnicodeWidthChar;

/// A longer token is drawn in rows of this many characters. Rows in which nothing starts are left out.
const ROW: usize = 48;

/// A rule or an error.
struct Mark {
    range: Range<usize>,
    line: char,
    label: String,
}

pub fn draw(token: &Explanation, html: &str, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}:{} {}", token.position.line, token.position.column, token.kind)?;
    let mut marks = marks(token).into_iter().peekable();
    let Range { mut start, end } = token.span.range();
    let mut is_skipping = false;
    loop {
        let row = html[start..end]
            .char_indices()
            .nth(ROW)
            .map_or(&html[start..end], |(len, _)| &html[start..start + len]);
        let (row_end, is_last) = (start + row.len(), start + row.len() == end);
        let is_in_row = |mark: &Mark| is_last || mark.range.start < row_end;
        let column = |at: usize| width(&row[..row.floor_char_boundary(at.saturating_sub(start))]);
        if is_last || marks.peek().is_some_and(is_in_row) {
            writeln!(out, "  {}", String::from_iter(row.chars().map(visible)))?;
            is_skipping = false;
        } else if !std::mem::replace(&mut is_skipping, true) {
            writeln!(out, "  ...")?;
        }
        while let Some(Mark { range, line, label }) = marks.next_if(is_in_row) {
            let (from, to) = (column(range.start), column(range.end));
            let mut drawn = " ".repeat(from) + &line.to_string().repeat((to - from).max(1));
            if range.end > row_end {
                drawn.push('>');
            }
            writeln!(out, "  {drawn:room$}{label}", room = width(row) + 2)?;
        }
        if is_last {
            return writeln!(out);
        }
        start = row_end;
    }
}

/// The rules and the errors, by where they start.
fn marks(token: &Explanation) -> Vec<Mark> {
    let rules = token.steps.iter().map(|step| {
        let states = Vec::from_iter(step.states.iter().map(|state| state.anchor())).join(", ");
        let (indent, colon) = ("  ".repeat(step.depth), if states.is_empty() { "" } else { ": " });
        let line = if step.run.range().is_empty() { '.' } else { '-' };
        Mark {
            range: step.run.range(),
            line,
            label: format!("{indent}{}{colon}{states}", step.rule),
        }
    });
    let errors = token.errors.iter().map(|error| {
        let at = error.offset as usize;
        Mark { range: at..at, line: '^', label: format!("error: {}", error.code) }
    });
    let mut marks = Vec::from_iter(rules.chain(errors));
    marks.sort_by_key(|mark| mark.range.start);
    marks
}

/// A control character would move the cursor, so its picture is shown.
fn visible(character: char) -> char {
    match character {
        ..' ' => char::from_u32(0x2400 + u32::from(character)).unwrap_or(character),
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}

fn width(text: &str) -> usize {
    text.chars().filter_map(|character| visible(character).width()).sum()
}
