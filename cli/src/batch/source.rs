//! One input file.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::rc::Rc;

use anyhow::{Result, bail};
use nomhtml::dom::{self, Document};
use nomhtml::encoding::{Choice, Decoded, Detection, decode};
use nomhtml::{Budget, Limit, LimitError};

use super::files::STANDARD_INPUT;
use super::{Output, binary};

/// An open file that is not binary. Parse it with [`read_document`](Self::read_document), or stream
/// its bytes with [`Read`].
pub struct Source {
    /// What was read to look at the file's start, and then the rest.
    bytes: io::Chain<io::Cursor<Vec<u8>>, Box<dyn Read>>,
    detection: Detection,
    max_bytes: Option<u64>,
    budget: Rc<Budget>,
}

impl Source {
    pub(super) fn open(
        path: &Path,
        detection: Detection,
        max_bytes: Option<u64>,
        output: &mut Output,
    ) -> Result<Self> {
        let mut file: Box<dyn Read> = if path == STANDARD_INPUT {
            Box::new(io::stdin().lock())
        } else {
            let file = File::open(path)?;
            #[cfg(unix)]
            if is_standard_output(&file).unwrap_or(false) {
                bail!("not read, because the results are being written to it");
            }
            Box::new(file)
        };
        let start = read_start(&mut file)?;
        if let Some(kind) = binary::known_kind(&start) {
            bail!("binary data, not HTML: this is {kind}");
        }
        if start
            .get(..binary::MIME.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(binary::MIME))
        {
            bail!(
                "not HTML: this is a MIME archive, such as a single-file web page; save it as a web page"
            );
        }
        if memchr::memmem::find(&start, binary::XML_WORKBOOK).is_some() {
            output.warn("this is an XML workbook, whose cells are not HTML; save it as a web page");
        }
        if detection.label.is_none() {
            if binary::is_noise(&start) {
                bail!("binary data, not HTML; to read it all the same, give --encoding");
            }
            if let Some(label) = binary::unmarked_utf_16(&start)
                && decode(&start, detection).choice.encoding.is_ascii_compatible()
            {
                output.warn(format_args!(
                    "this looks like UTF-16 without a byte order mark; give --encoding {label}"
                ));
            }
        }
        Ok(Self {
            bytes: io::Cursor::new(start).chain(file),
            detection,
            max_bytes,
            budget: output.budget(),
        })
    }

    /// The whole file as a document that knows its encoding.
    pub fn read_document(self, options: &dom::Options, output: &mut Output) -> Result<Document> {
        let (text, choice) = self.read_text(output)?;
        let mut document = Document::parse_with(&text, options)?;
        document.set_encoding(choice);
        Ok(document)
    }

    /// The whole file as text, and the encoding in which it was read.
    fn read_text(self, output: &mut Output) -> Result<(String, Choice)> {
        let (start, mut rest) = self.bytes.into_inner();
        let mut bytes = start.into_inner();
        if let Some(max) = self.max_bytes {
            rest.take(max.saturating_add(1)).read_to_end(&mut bytes)?;
            if bytes.len() as u64 > max {
                let (limit, offset) = (Limit::TotalBytes, max);
                bail!(LimitError { limit, max, offset });
            }
        } else {
            rest.read_to_end(&mut bytes)?;
        }
        self.budget.grow(bytes.len() as u64);
        let Decoded { text, choice, had_errors } = decode(&bytes, self.detection);
        if had_errors {
            let name = choice.encoding.name();
            output.warn_of("invalid bytes became U+FFFD", format_args!("bytes that are not valid {name} became U+FFFD; if the file is in another encoding, give --encoding"));
        }
        match text {
            Cow::Borrowed(text) if text.len() == bytes.len() => {
                Ok((String::from_utf8(bytes)?, choice))
            }
            text => Ok((text.into_owned(), choice)),
        }
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.bytes.read(buffer).inspect(|&len| self.budget.grow(len as u64))
    }
}

/// `nomhtml tokens . > out` would otherwise read its own output until the disk is full.
#[cfg(unix)]
fn is_standard_output(file: &File) -> io::Result<bool> {
    use std::os::fd::AsFd;
    use std::os::unix::fs::MetadataExt;
    use std::sync::LazyLock;

    static OUTPUT: LazyLock<Option<(u64, u64)>> = LazyLock::new(|| {
        let file = File::from(io::stdout().as_fd().try_clone_to_owned().ok()?);
        let metadata = file.metadata().ok()?;
        metadata.is_file().then(|| (metadata.dev(), metadata.ino()))
    });
    let metadata = file.metadata()?;
    Ok(*OUTPUT == Some((metadata.dev(), metadata.ino())))
}

/// Reads enough to see a signature, but does not wait on a pipe once a tag is complete.
fn read_start(file: &mut dyn Read) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    while start.len() < binary::SIGNATURE_LEN && !start.contains(&b'>') {
        let mut buffer = [0; 1024];
        match file.read(&mut buffer) {
            Ok(0) => break,
            Ok(len) => start.extend(&buffer[..len]),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(start)
}
