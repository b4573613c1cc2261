//! The indented outlines that `tree` and `style` print.

use std::fmt::{self, Display};
use std::io::{self, Write};

use nomhtml::dom::Element;

/// Past this depth a line starts with its depth, so that the output stays linear in the input.
const MAX_INDENT: usize = 100;

/// Prints one line of an outline.
pub fn line(output: &mut impl Write, depth: usize, content: impl Display) -> io::Result<()> {
    const MARGIN: [u8; 2 * MAX_INDENT] = [b' '; _];
    if depth < MAX_INDENT {
        output.write_all(&MARGIN[..2 * depth])?;
    } else {
        output.write_all(&MARGIN)?;
        write!(output, "[{depth}] ")?;
    }
    writeln!(output, "{content}")
}

/// Text in quotes, as in JSON, so that it takes one line.
pub struct Quoted<'a>(pub &'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&serde_json::to_string(self.0).map_err(|_| fmt::Error)?)
    }
}

/// An element's name and attributes: `a href="/"`.
pub struct Heading<'a>(pub Element<'a>);

impl Display for Heading<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", Name(self.0.name()))?;
        let mut attributes = self.0.attributes();
        attributes.try_for_each(|it| write!(out, " {}={}", Name(it.name), Quoted(it.value)))
    }
}

/// A name, in quotes if it holds something that a terminal would act on.
pub struct Name<'a>(pub &'a str);

impl Display for Name<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.contains(char::is_control) {
            Quoted(self.0).fmt(out)
        } else {
            out.write_str(self.0)
        }
    }
}
