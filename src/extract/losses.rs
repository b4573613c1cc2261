//! Notices when much of a page is missing from what is extracted.

use std::fmt;

use crate::Event;
use crate::dom::{Document, Node, Tag, Unclosed, UnclosedKind};
use crate::style::render::{Step, View, Walk};

/// A page is mostly hidden if it hides this many times the text that it shows, and this many bytes.
const HIDDEN_RATIO: usize = 3;
const LEAST_HIDDEN: usize = 32;
/// How many frames a message names, and how much of each address it gives.
const MOST_FRAMES: usize = 5;
const LONGEST_ADDRESS: usize = 200;

/// Something that keeps much of a page's content from being extracted. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Loss {
    /// A quote, a comment or a raw-text element is never closed, and takes in content after it.
    Unclosed(Unclosed),
    /// An attribute's closing quote is missing, so its value runs on to a later tag's opening quote.
    #[non_exhaustive]
    RunOnValue {
        /// The line at which the first such value starts, if it is known.
        line: Option<u64>,
    },
    /// The page is a frameset, so its content is in other files.
    #[non_exhaustive]
    Frameset {
        /// The line of the first frame, if it is known.
        line: Option<u64>,
        /// The `src` of each frame, as written.
        sources: Vec<String>,
    },
    /// The page hides most of its text. [`View::keep_hidden`] keeps it.
    #[non_exhaustive]
    MostlyHidden {
        /// The line at which the largest hidden part starts, if it is known.
        line: Option<u64>,
        /// How much of the text is hidden, from 0 to 100.
        percent: u8,
    },
}

impl Loss {
    /// What all losses of this kind have in common, for counting them over many pages.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Unclosed(_) => "something is never closed, and takes in the rest",
            Self::RunOnValue { .. } => "a quote is not closed, and takes in some of the page",
            Self::Frameset { .. } => "the content is in the files of a frameset",
            Self::MostlyHidden { .. } => "most of the text is hidden",
        }
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Self::Frameset { line: Some(line), .. }
        | Self::RunOnValue { line: Some(line) }
        | Self::MostlyHidden { line: Some(line), .. } = self
        {
            write!(out, "line {line}: ")?;
        }
        match self {
            Self::Unclosed(Unclosed { kind, position, .. }) => {
                write!(out, "line {}: ", position.line)?;
                match kind {
                    UnclosedKind::Quote => out.write_str("a quote")?,
                    UnclosedKind::Tag => out.write_str("a tag")?,
                    UnclosedKind::Comment => out.write_str("a comment")?,
                    UnclosedKind::RawText(tag) => write!(out, "<{}>", tag.as_str())?,
                }
                out.write_str(" is never closed, and takes in the rest of the page")
            }
            Self::RunOnValue { .. } => {
                out.write_str("a quote is not closed, and takes in the page up to the next quote")
            }
            Self::Frameset { sources, .. } => {
                let named = sources.iter().take(MOST_FRAMES);
                let named: Vec<_> =
                    named.map(|it| &it[..it.floor_char_boundary(LONGEST_ADDRESS)]).collect();
                write!(out, "this is a frameset, and its content is in {}", named.join(", "))?;
                match sources.len() - named.len() {
                    0 => Ok(()),
                    more => write!(out, " and {more} more"),
                }
            }
            Self::MostlyHidden { percent, .. } => {
                write!(out, "the page hides {percent}% of its text")
            }
        }
    }
}

/// What is missing from a document however it is viewed. An ordinary page has nothing missing.
///
/// ```
/// use nomhtml::{dom::Document, extract};
///
/// let document = Document::parse("<frameset><frame src=sheet1.htm></frameset>")?;
/// let message = extract::losses(&document)[0].to_string();
/// assert_eq!(message, "line 1: this is a frameset, and its content is in sheet1.htm");
/// # Ok::<(), nomhtml::LimitError>(())
/// ```
pub fn losses(document: &Document) -> Vec<Loss> {
    [run_on_value(document), unclosed(document), frameset(document)].into_iter().flatten().collect()
}

/// A file that is merely cut short, inside a tag or a script, has lost nothing by that.
fn unclosed(document: &Document) -> Option<Loss> {
    let unclosed = document.unclosed()?;
    let taken = &document.source()[unclosed.span.range()];
    // What follows a script's own start tag, or the quote's own tag.
    let after = taken.strip_prefix("<!--").or_else(|| Some(taken.split_once('>')?.1))?;
    let is_lost = match unclosed.kind {
        UnclosedKind::Tag | UnclosedKind::RawText(Tag::Plaintext) => false,
        UnclosedKind::Quote | UnclosedKind::Comment => !after.trim_ascii().is_empty(),
        UnclosedKind::RawText(_) => after.split('<').skip(1).any(is_tag),
    };
    is_lost.then_some(Loss::Unclosed(unclosed))
}

/// Whether what follows a `<` makes it the start of a known tag.
fn is_tag(rest: &str) -> bool {
    let rest = rest.strip_prefix('/').unwrap_or(rest);
    let name = &rest[..rest.bytes().take(16).take_while(u8::is_ascii_alphanumeric).count()];
    Tag::from_name(&name.to_ascii_lowercase()) != Tag::Other
}

/// Values may hold markup on purpose, but then they do not break off as `x>2<td class=` does.
fn run_on_value(document: &Document) -> Option<Loss> {
    let breaks_off = |value: &str| {
        let (taken, tag) = value.strip_suffix('=')?.rsplit_once('<')?;
        Some(taken.contains('>') && !tag.contains('>') && is_tag(tag))
    };
    let value = document.parsed_values().find(|value| breaks_off(value) == Some(true))?;
    // A value that had to be decoded is a copy, so its tag is looked for again.
    let start = |event| match event {
        Event::StartTag(tag) => {
            tag.attributes.iter().find(|it| it.value == Some(value))?.value_span
        }
        _ => None,
    };
    let line = line_of(document, [value].into_iter()).or_else(|| {
        Some(
            document
                .position(crate::events(document.source()).flatten().find_map(start)?.start)
                .line,
        )
    });
    Some(Loss::RunOnValue { line })
}

fn frameset(document: &Document) -> Option<Loss> {
    let frameset = document.root_element()?.child_elements().find(|it| it.is(Tag::Frameset))?;
    let frames = frameset.elements().filter(|it| it.is(Tag::Frame));
    let sources = frames.filter_map(|it| it.attribute("src")).filter(|it| !it.is_empty());
    let line = line_of(document, sources.clone());
    let sources: Vec<_> = sources.map(str::to_owned).collect();
    (!sources.is_empty()).then_some(Loss::Frameset { line, sources })
}

/// The line of the first of `pieces` that lies in the source as it is, which needs no spans.
fn line_of<'d>(document: &'d Document, mut pieces: impl Iterator<Item = &'d str>) -> Option<u64> {
    let source = document.source().as_bytes();
    let offset = pieces.find_map(|piece| source.element_offset(piece.as_bytes().first()?))?;
    Some(document.position(offset as u64).line)
}

/// Tallies what a walk leaves out as hidden.
#[derive(Debug, Default)]
pub(super) struct Hiding<'d> {
    /// An upper bound, which is quick to find: scripts count too.
    most_bytes: usize,
    largest: Option<(usize, Step<'d>)>,
}

impl<'d> Hiding<'d> {
    pub fn note(&mut self, step: Step<'d>) {
        let bytes = match step {
            Step::Invisible(text) => text.trim_ascii().len(),
            Step::Hidden(element) => element.texts().map(str::len).sum(),
            _ => 0,
        };
        self.most_bytes += bytes;
        if self.largest.is_none_or(|(most, _)| bytes > most) {
            self.largest = Some((bytes, step));
        }
    }

    /// Judges the walk of `root` in `view`, which gave about `shown` bytes.
    pub fn loss(self, root: Node<'d>, view: View<'_>, shown: usize) -> Option<Loss> {
        let is_most = |hidden, shown| hidden >= LEAST_HIDDEN.max(HIDDEN_RATIO * shown);
        // Half, because white space and markup are in `shown`.
        if !is_most(self.most_bytes, shown / 2) {
            return None;
        }
        let (shown, all) = (letters(root, view), letters(root, view.keep_hidden(true)));
        let hidden = all.checked_sub(shown).filter(|&hidden| is_most(hidden, shown))?;
        let line = match self.largest?.1 {
            Step::Invisible(text) => line_of(root.document(), [text.trim_ascii()].into_iter()),
            Step::Hidden(element) => {
                let values = element.attributes().flat_map(|it| [it.name, it.value]);
                line_of(root.document(), values.chain(element.texts()))
            }
            _ => None,
        };
        Some(Loss::MostlyHidden { line, percent: (hidden as u64 * 100 / all as u64) as u8 })
    }
}

/// How many bytes of text show, white space aside.
fn letters(root: Node<'_>, view: View<'_>) -> usize {
    let letters = |step| match step {
        Step::Text { text, .. } => text.bytes().filter(|it| !it.is_ascii_whitespace()).count(),
        _ => 0,
    };
    Walk::at(root, view).map(letters).sum()
}
