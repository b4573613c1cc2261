//! How a property failed, and how that is shown.

use std::fmt::{self, Display};

use serde::Serialize;

use crate::live::{self, Live};
use crate::symptom::{self, Effect, Symptoms};
use crate::{Case, Token, dump};

/// Lines shown on either side of the first difference.
const CONTEXT: usize = 6;
/// Characters shown of one line.
const WIDTH: usize = 64;

/// How a property failed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Difference {
    /// The property's name, such as `chunked`.
    pub property: &'static str,
    /// What is wrong, in a sentence.
    pub message: String,
    /// The two streams that should be equal; empty if the property compares none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub streams: Vec<Stream>,
    /// There is at least one.
    #[serde(skip)]
    pub(crate) symptoms: Symptoms,
    /// Whether the streams are the answers of two implementations to the same chunks.
    #[serde(skip)]
    pub(crate) is_between_parties: bool,
}

/// One side of a comparison.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Stream {
    /// Who or what produced it.
    pub name: String,
    /// A line for each event or node.
    pub events: Vec<String>,
}

impl Stream {
    pub(crate) fn new(name: &str, events: impl IntoIterator<Item = impl Display>) -> Self {
        Self {
            name: name.into(),
            events: events.into_iter().map(|event| event.to_string()).collect(),
        }
    }

    /// The lines of a tree in the form of the html5lib tests.
    pub(crate) fn of_tree(name: &str, tree: &str) -> Self {
        let visible = |line: &str| line.escape_debug().to_string().replace("\\\"", "\"");
        Self::new(name, dump::lines(tree).map(|(depth, line)| "  ".repeat(depth) + &visible(line)))
    }

    fn line(&self, index: usize) -> &str {
        self.events.get(index).map_or("(nothing)", String::as_str)
    }
}

impl Difference {
    pub(crate) fn new(property: &'static str, message: impl Into<String>) -> Self {
        let message = message.into();
        let rule = message.split(": ").next().unwrap_or_default();
        // A name would tie the symptom to one way of starting a command.
        let rule = if matches!(property, "crash" | "hang" | "panic" | "unstable") {
            property
        } else {
            rule
        };
        let symptoms = Symptoms::from([(rule.into(), Effect::default())]);
        Self { property, message, streams: Vec::new(), symptoms, is_between_parties: false }
    }

    pub(crate) fn between(property: &'static str, left: Stream, right: Stream) -> Self {
        let message = format!("{} and {} differ", left.name, right.name);
        Self { message, streams: vec![left, right], ..Self::new(property, property) }
    }

    /// Succeeds if two named answers to a case are equal or, in a live case, equally live.
    pub(crate) fn of_tokens(
        case: &Case,
        left: (&str, &[Token]),
        right: (&str, &[Token]),
    ) -> Result<(), Self> {
        Self::unless_equal("reference", left, right).or_else(|it| match case.options.live {
            true => it.if_live(live::in_tokens(left.1), live::in_tokens(right.1)),
            false => Err(Self { symptoms: symptom::of_tokens(&case.input, left.1, right.1), ..it }),
        })
    }

    /// The same for trees in the form of the html5lib tests. The last line feed is optional.
    pub(crate) fn of_trees(
        property: &'static str,
        case: &Case,
        left: (&str, &str),
        right: (&str, &str),
    ) -> Result<(), Self> {
        if left.1.strip_suffix('\n').unwrap_or(left.1)
            == right.1.strip_suffix('\n').unwrap_or(right.1)
        {
            return Ok(());
        }
        let [one, other] = [left, right].map(|(name, tree)| Stream::of_tree(name, tree));
        let it = Self::between(property, one, other);
        match case.options.live {
            true => it.if_live(live::in_tree(left.1), live::in_tree(right.1)),
            false => Err(Self { symptoms: symptom::of_trees(&case.input, left.1, right.1), ..it }),
        }
    }

    fn if_live(self, left: Live, right: Live) -> Result<(), Self> {
        let missed = live::surplus(&left, &right).map(|it| format!("misses {it}"));
        let invented = live::surplus(&right, &left).map(|it| format!("invents {it}"));
        let symptoms =
            Symptoms::from_iter(missed.chain(invented).map(|it| (it, Effect::default())));
        if symptoms.is_empty() {
            return Ok(());
        }
        let all = Vec::from_iter(symptoms.keys().map(String::as_str)).join(" and ");
        let message = format!("{} {all}", self.streams[1].name);
        Err(Self { property: "live", message, symptoms, ..self })
    }

    /// Succeeds if two named streams are equal.
    pub(crate) fn unless_equal<T: PartialEq + Display>(
        property: &'static str,
        (left_name, left): (&str, &[T]),
        (right_name, right): (&str, &[T]),
    ) -> Result<(), Self> {
        if left == right {
            return Ok(());
        }
        let (left, right) = (Stream::new(left_name, left), Stream::new(right_name, right));
        Err(Self::between(property, left, right))
    }

    /// The index of the first event at which the streams part.
    pub fn index(&self) -> Option<usize> {
        let [left, right] = &self.streams[..] else {
            return None;
        };
        let pairs = left.events.iter().zip(&right.events);
        Some(pairs.take_while(|(left, right)| left == right).count())
    }

    /// What is wrong, in a word or two: a field such as `attributes`, `structure` if the events or
    /// nodes themselves differ, or the rule that is broken.
    pub fn cause(&self) -> String {
        self.symptoms.keys().next().cloned().unwrap_or_default()
    }
}

/// The two streams side by side, with the first differing event marked.
impl Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}: {}", self.property, self.message)?;
        let (Some(index), [left, right]) = (self.index(), &self.streams[..]) else {
            return Ok(());
        };
        let length = left.events.len().max(right.events.len());
        let shown = index.saturating_sub(CONTEXT)..length.min(index + CONTEXT);
        let mut rows = vec![(' ', left.name.clone(), right.name.clone())];
        for row in shown.clone() {
            let (left, right) = (left.line(row), right.line(row));
            let same = left.chars().zip(right.chars()).take_while(|(a, b)| a == b);
            let focus = if row == index { same.count() } else { 0 };
            let mark = if row == index { '>' } else { ' ' };
            rows.push((mark, excerpt(left, focus), excerpt(right, focus)));
        }
        let widths = rows.iter().map(|(_, left, _)| left.chars().count());
        let width = widths.max().unwrap_or_default();
        for (number, (mark, left, right)) in rows.iter().enumerate() {
            writeln!(f, "  {mark} {left:width$} | {right}")?;
            if number == 0 && shown.start > 0 {
                writeln!(f, "    ({} equal events)", shown.start)?;
            }
        }
        Ok(())
    }
}

/// At most `WIDTH` characters of `line`, among them the one at `focus`.
fn excerpt(line: &str, focus: usize) -> String {
    let start = if focus < WIDTH - 8 { 0 } else { focus - WIDTH / 2 };
    let mut rest = line.chars().skip(start);
    let mut shown = String::from(if start > 0 { "…" } else { "" });
    shown.extend(rest.by_ref().take(WIDTH));
    shown.extend(rest.next().map(|_| '…'));
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_differing_event_is_marked() {
        let left = ("ours", &["text a", "comment b"][..]);
        let difference = Difference::unless_equal("reference", left, ("theirs", &["text a"]));
        let difference = difference.unwrap_err();
        let expected = "reference: ours and theirs differ
    ours      | theirs
    text a    | text a
  > comment b | (nothing)
";
        assert_eq!(difference.to_string(), expected);
    }

    #[test]
    fn a_long_line_is_shown_where_it_differs() {
        let lines = ["X", "Y"].map(|end| [format!("{}{end}", "a".repeat(500))]);
        let difference = Difference::unless_equal("chunked", ("l", &lines[0]), ("r", &lines[1]));
        let shown = difference.unwrap_err().to_string();
        assert!(shown.contains("aX | …a") && shown.ends_with("aY\n"), "{shown}");
    }
}
