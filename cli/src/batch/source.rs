//! One page, as a command gets it.

use std::io::{self, Read};
use std::rc::Rc;

use anyhow::Result;
use nomhtml::archive::{Content, Parsed, Warning};
use nomhtml::dom::{self, Document};
use nomhtml::encoding::{Choice, Detection};
use nomhtml::{Budget, Syntax};

use super::output::Output;
use super::printer::is_abandoned;

/// A page. Parse it with [`read_document`](Self::read_document), or stream its bytes with [`Read`].
pub struct Source {
    content: Content,
    budget: Rc<Budget>,
}

impl Source {
    pub(super) fn new(mut content: Content, output: &mut Output) -> Self {
        content.take_warnings().into_iter().for_each(|warning| warn(warning, output));
        Self { content, budget: output.budget() }
    }

    /// How to find the encoding of the bytes.
    pub fn detection(&self) -> Detection {
        self.content.detection()
    }

    /// The syntax that `--syntax`, the archive or the file's name gives.
    pub fn syntax(&self) -> Syntax {
        self.content.syntax()
    }

    /// The whole page as a document, in its own encoding and syntax.
    pub fn read_document(self, options: &dom::Options, output: &mut Output) -> Result<Document> {
        let Parsed { document, warnings, .. } = self.content.parse(options)?;
        self.budget.grow(document.source().len() as u64);
        warnings.into_iter().for_each(|warning| warn(warning, output));
        Ok(document)
    }
}

impl Read for Source {
    /// A stream may be endless, so it ends when nobody reads the results.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if is_abandoned() {
            return Ok(0);
        }
        let len = self.content.read(buffer)?;
        self.budget.grow(len as u64);
        Ok(len)
    }
}

/// Says so if a streamed page's encoding was a guess.
pub fn warn_of_guess(choice: Option<Choice>, output: &mut Output) {
    if let Some(warning) = choice.and_then(Warning::for_choice) {
        warn(warning, output);
    }
}

fn warn(warning: Warning, output: &mut Output) {
    let (kind, advice) = match warning {
        Warning::Guessed(_) => {
            ("the encoding is a guess", "; if it is wrong, give --encoding".into())
        }
        Warning::InvalidBytes(_) => (
            "invalid bytes became U+FFFD",
            "; if the file is in another encoding, give --encoding".into(),
        ),
        Warning::UnmarkedUtf16(label) => {
            ("UTF-16 without a byte order mark", format!("; give --encoding {label}"))
        }
        Warning::XmlWorkbook => ("an XML workbook", "; save it as a web page".into()),
        Warning::Truncated => ("the archive holds only the start", String::new()),
        _ => return output.warn(warning),
    };
    output.warn_of(kind, format_args!("{warning}{advice}"));
}
