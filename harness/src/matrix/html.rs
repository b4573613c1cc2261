//! The matrix as one page that needs no other file, and runs no script.

use std::fmt::{self, Display, Formatter};

use html_escape::encode_text;

use super::{Matrix, Witness, mark};

/// A matrix, displayed as an HTML page.
#[derive(Clone, Copy, Debug)]
pub struct Html<'a>(pub &'a Matrix);

impl Display for Html<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Matrix { cases, seed, witnesses, .. } = self.0;
        f.write_str(include_str!("head.html"))?;
        writeln!(
            f,
            "<h2>Who agrees with whom</h2>\n\
             <p>The share of {cases} generated cases (seed {seed}) on which two implementations agree, \
             {}. The cases are made to be hard. A pair marked <b>-</b> cannot be compared.</p>",
            self.0.scope()
        )?;
        self.agreement(f)?;
        self.0.notes.iter().try_for_each(|note| writeln!(f, "<p>{}</p>", encode_text(note)))?;
        writeln!(f, "<h2>On what they differ</h2>")?;
        if witnesses.is_empty() {
            return writeln!(f, "<p>No difference from nomhtml was found.</p>");
        }
        writeln!(
            f,
            "<p>A shrunk case for each kind of difference; <code>|</code> marks a cut between chunks. \
             <b>=</b> is nomhtml's answer, each <b>letter</b> is another, and <b>-</b> means that the \
             case is beyond what the tokenizer claims to do. Open a case to see the answers.</p>"
        )?;
        self.begin_table(f, "Input")?;
        witnesses.iter().try_for_each(|witness| row(f, witness))?;
        writeln!(f, "</table>")
    }
}

impl Html<'_> {
    fn begin_table(&self, f: &mut Formatter<'_>, corner: &str) -> fmt::Result {
        write!(f, "<table>\n<thead><tr><td>{corner}")?;
        for name in &self.0.names {
            write!(f, "<th scope=col>{}", encode_text(name))?;
        }
        writeln!(f, "<tbody>")
    }

    fn agreement(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.begin_table(f, "")?;
        for (row, name) in self.0.names.iter().enumerate() {
            write!(f, "<tr><th scope=row>{}", encode_text(name))?;
            for (column, &count) in self.0.differences[row].iter().enumerate() {
                let class = match (self.0.compared[row][column], count) {
                    (0, _) => "none",
                    (_, 0) => "same",
                    _ => "other",
                };
                match row == column {
                    true => write!(f, "<td>")?,
                    false => write!(f, "<td class={class}>{}", self.0.agreement(row, column))?,
                }
            }
            writeln!(f)?;
        }
        writeln!(f, "</table>")
    }
}

fn row(f: &mut Formatter<'_>, witness: &Witness) -> fmt::Result {
    let (input, label) = (witness.case.sketch(), encode_text(&witness.label));
    let input = encode_text(&input);
    write!(
        f,
        "<tr><td><details><summary><code>{input}</code> <small>{label}</small></summary><dl>"
    )?;
    for (index, events) in witness.answers.iter().enumerate() {
        let events = if events.is_empty() { "(nothing)".to_owned() } else { events.join("\n") };
        write!(f, "<dt>{}<dd><pre>{}</pre>", mark(Some(index)), encode_text(&events))?;
    }
    let case = witness.case.to_json();
    write!(f, "<dt>Case<dd><pre>{}</pre></dl></details>", encode_text(&case))?;
    for &side in &witness.sides {
        let class = side.map_or("none", |index| if index == 0 { "same" } else { "other" });
        write!(f, "<td class={class}>{}", mark(side))?;
    }
    writeln!(f)
}
