//! The rewriter changes what it is asked to, and nothing else.

mod edits;

use nomhtml::Event;
use nomhtml::encoding::{self, Detection, Encoding};
use nomhtml::rewrite::{Edit, Options, RewriteError, Rewriter};

use super::trial::{Trial, broken};
use crate::case::ranges;
use crate::difference::{Difference, Stream};
use crate::ours::Nomhtml;
use crate::reference::Html5ever;
use crate::{Case, Implementation, Modes, Token};
use edits::RandomEdits;

/// The encodings in which a case is tried. Characters that one lacks become references.
const LABELS: [&str; 4] = ["utf-8", "windows-1252", "shift_jis", "gb18030"];

pub fn check(trial: &Trial<'_>) -> Result<(), Difference> {
    let case = trial.case;
    if case.options.modes != Modes::Browser {
        return Ok(());
    }
    // A whole page is worth all the encodings. Any other case gets one, which its cuts choose.
    let is_page = case.input.len() > 10_000 && case.cuts.is_empty();
    let labels = LABELS.iter().cycle().skip((case.input.len() + case.cuts.len()) % LABELS.len());
    for label in labels.take(if is_page { LABELS.len() } else { 1 }) {
        let label = encoding::for_label(label).expect("the labels are the standard's");
        let options = Options {
            scripting: case.options.scripting,
            encoding: Detection { label: Some(label), ..Detection::default() },
            ..Options::default()
        };
        Page { bytes: &label.encode(&case.input).0, cuts: &case.cuts, options }.check()?;
    }
    Ok(())
}

/// Any bytes, and how they are fed.
#[derive(Clone, Copy)]
pub struct Page<'a> {
    pub bytes: &'a [u8],
    pub cuts: &'a [usize],
    pub options: Options,
}

impl Page<'_> {
    pub fn check(self) -> Result<(), Difference> {
        let copy =
            self.rewrite(|_, _| {}).map_err(|error| broken("copying", "it failed", error))?;
        same_bytes("copying", ("input", self.bytes), ("output", &copy))?;
        let encoding = encoding::decode(self.bytes, self.options.encoding).choice.encoding;
        if encoding.is_ascii_compatible() {
            self.check_marks()?;
            self.check_edits(encoding)?;
        }
        Ok(())
    }

    fn rewrite(self, each: impl FnMut(&Event<'_>, &mut Edit<'_>)) -> Result<Vec<u8>, RewriteError> {
        let mut rewriter = Rewriter::with_options(Vec::new(), each, self.options);
        let cuts = self.cuts.iter().map(|&cut| cut.min(self.bytes.len()));
        ranges(cuts, self.bytes.len()).try_for_each(|range| rewriter.feed(&self.bytes[range]))?;
        rewriter.close()
    }

    /// An attribute that is added to every tag is never refused, and is all that changes.
    fn check_marks(self) -> Result<(), Difference> {
        // The page must not have the mark already.
        let (page, mut name) =
            (String::from_utf8_lossy(self.bytes).to_ascii_lowercase(), String::from("mark-"));
        while page.contains(&name) {
            name = name.repeat(2);
        }
        let (mark, mut tags) = (format!(" {name}=\"1\""), 0);
        let marked = self.rewrite(|event, edit| {
            if let Event::StartTag(_) = event {
                edit.set_attribute(&name, "1");
                tags += 1;
            }
        });
        let marked = marked.map_err(|error| broken("marking", "it failed", error))?;
        let places = Vec::from_iter(
            (0..marked.len()).filter(|&at| marked[at..].starts_with(mark.as_bytes())),
        );
        if places.len() != tags {
            let detail = format!("{} marks for {tags} tags", places.len());
            return Err(broken("marking", "not every tag is marked", detail));
        }
        let starts = [0].into_iter().chain(places.iter().map(|at| at + mark.len()));
        let kept = starts.zip(places.iter().copied().chain([marked.len()]));
        let unmarked = Vec::from_iter(kept.flat_map(|(start, end)| &marked[start..end]).copied());
        same_bytes("marking", ("input", self.bytes), ("output without marks", &unmarked))
    }

    /// Random edits are refused, or html5ever reads the output as the edited events.
    fn check_edits(self, encoding: &'static Encoding) -> Result<(), Difference> {
        let edit = |page: Self| {
            let mut edits = RandomEdits::new(self.bytes, encoding);
            let output = page.rewrite(|event, edit| edits.make(event, edit));
            (edits, output)
        };
        let ((edits, output), (_, whole)) = (edit(self), edit(Self { cuts: &[], ..self }));
        let shown = |output: &Result<Vec<u8>, RewriteError>| match output {
            Ok(bytes) => bytes.clone(),
            Err(error) => error.to_string().into(),
        };
        same_bytes("editing-chunked", ("whole", &shown(&whole)), ("chunked", &shown(&output)))?;
        let output = match output {
            Ok(output) => output,
            Err(RewriteError::Refused { .. }) if edits.may_be_refused => return Ok(()),
            Err(error) => return Err(broken("editing", "a safe edit failed", error)),
        };
        let detection = Detection { label: Some(encoding), ..Detection::default() };
        let mut case = Case::new(encoding::decode(&output, detection).text);
        (case.options.modes, case.options.scripting) = (Modes::Browser, self.options.scripting);
        // Edits can make a page that meets a registered fault of html5ever's. Our parser reads that.
        let reference = Html5ever::default();
        let found = edits.comparable(match reference.lacks(&case, "reference") {
            None => reference.tokens(&case),
            Some(_) => {
                Nomhtml.tokenize(&case).map_err(|error| broken("editing", "unread", error))?
            }
        });
        let expected: Vec<Token> = edits.comparable(edits.expected.clone());
        Difference::unless_equal("editing", ("edited events", &expected), ("output", &found))
    }
}

fn same_bytes(
    property: &'static str,
    left: (&str, &[u8]),
    right: (&str, &[u8]),
) -> Result<(), Difference> {
    if left.1 == right.1 {
        return Ok(());
    }
    let [left, right] = [left, right].map(|(name, bytes)| {
        Stream::new(name, bytes.split_inclusive(|&byte| byte == b'>').map(<[u8]>::escape_ascii))
    });
    Err(Difference::between(property, left, right))
}
