//! The indented outlines that `tree` and `style` print.

use std::fmt::{self, Display};
use std::io::{self, Write};

/// Past this depth a line starts with its depth, so that the output stays linear in the input.
const MAX_INDENT: usize = 100;

/// Prints one line of an outline.
pub fn line(output: &mut impl Write, depth: usize, content: impl Display) -> io::Result<()> {
    indent(output, depth)?;
    writeln!(output, "{content}")
}

/// Prints what a line starts with.
pub fn indent(output: &mut impl Write, depth: usize) -> io::Result<()> {
    const MARGIN: [u8; 2 * MAX_INDENT] = [b' '; _];
    if depth < MAX_INDENT {
        return output.write_all(&MARGIN[..2 * depth]);
    }
    output.write_all(&MARGIN)?;
    write!(output, "[{depth}] ")
}

/// Text in quotes, as in JSON, so that it takes one line.
pub struct Quoted<'a>(pub &'a str);

impl Quoted<'_> {
    /// Writes what it displays, without a copy.
    pub fn write(&self, output: &mut impl Write) -> io::Result<()> {
        Ok(serde_json::to_writer(output, self.0)?)
    }
}

impl Display for Quoted<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&serde_json::to_string(self.0).map_err(|_| fmt::Error)?)
    }
}

/// A name, in quotes if it holds something that a terminal would act on.
pub struct Name<'a>(pub &'a str);

impl Name<'_> {
    fn is_plain(&self) -> bool {
        !self.0.contains(char::is_control)
    }

    /// Writes what it displays.
    pub fn write(&self, output: &mut impl Write) -> io::Result<()> {
        if self.is_plain() {
            output.write_all(self.0.as_bytes())
        } else {
            Quoted(self.0).write(output)
        }
    }
}

impl Display for Name<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_plain() { out.write_str(self.0) } else { Quoted(self.0).fmt(out) }
    }
}
