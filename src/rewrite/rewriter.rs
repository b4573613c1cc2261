//! Bytes in, bytes out.

use std::convert::Infallible;
use std::fmt;
use std::io::Write;
use std::ops::ControlFlow;

use encoding_rs::UTF_8;

use super::edit::Edit;
use super::editor::Editor;
use super::encoder::Encoder;
use super::error::RewriteError;
use super::options::Options;
use super::tree::Tree;
use crate::encoding::{Choice, Decoder, Detection, Reason};
use crate::stream::decode_within;
use crate::tokenizer::{ByteCap, Config, Event, Observer, Tokenizer};

/// A large chunk is read this much at a time, so that its copy stays small and in the cache.
const SLICE: usize = 64 << 10;
/// While the encoding is unknown, the page is read in blocks of this size. What is known at each
/// event, and so how an insertion is written, then does not depend on the chunks.
const BLOCK: usize = 4 << 10;

/// Rewrites a whole document that is in memory as text. The result is UTF-8, whatever it declares.
pub fn rewrite_str(
    html: &str,
    each: impl FnMut(&Event<'_>, &mut Edit<'_>),
) -> Result<String, RewriteError> {
    let encoding = Detection { label: Some(UTF_8), ..Detection::default() };
    let options = Options { encoding, ..Options::default() };
    let mut rewriter = Rewriter::with_options(Vec::with_capacity(html.len()), each, options);
    rewriter.feed(html.as_bytes())?;
    Ok(String::from_utf8(rewriter.close()?).expect("edits fall between characters, and are UTF-8"))
}

/// Copies a page to an output, with the edits that a closure makes to its events.
///
/// The output does not depend on where the chunks are cut. Memory follows the longest token and the
/// open elements, not the page.
///
/// ```
/// use nomhtml::Event;
/// use nomhtml::rewrite::Rewriter;
///
/// let mut rewriter = Rewriter::new(Vec::new(), |event, edit| {
///     if matches!(event, Event::Text(_)) && edit.context().contains("h1") {
///         edit.insert_after(" à 4 €");
///     }
/// });
/// rewriter.feed(b"<meta charset=latin1><h1>Cr\xE8")?;
/// rewriter.feed(b"me</h1>")?;
/// assert_eq!(rewriter.close()?, b"<meta charset=latin1><h1>Cr\xE8me \xE0 4 \x80</h1>");
/// # Ok::<(), nomhtml::rewrite::RewriteError>(())
/// ```
///
/// # Errors
///
/// After an error nothing more is written, and each later call returns that error.
#[must_use = "the end of a page is written only in `close`"]
pub struct Rewriter<W, F> {
    decoder: Decoder,
    bytes: ByteCap,
    /// The start of the next block, while the encoding is unknown.
    block: Vec<u8>,
    events: Events<F>,
    output: W,
    failure: Option<RewriteError>,
}

/// From decoded text to edits.
struct Events<F> {
    tokenizer: Tokenizer<Tree>,
    editor: Editor,
    each: F,
}

impl<W: Write, F: FnMut(&Event<'_>, &mut Edit<'_>)> Rewriter<W, F> {
    /// A rewriter with the default [`Options`].
    pub fn new(output: W, each: F) -> Self {
        Self::with_options(output, each, Options::default())
    }

    /// A rewriter that reads as `options` say.
    pub fn with_options(output: W, each: F, options: Options) -> Self {
        let Options { positions, limits, .. } = options;
        let config = Config { positions, limits, ..Config::default() };
        let mut tokenizer = Tokenizer::new(config, Tree::new(&options));
        tokenizer.cap_events();
        Self {
            decoder: Decoder::new(options.encoding),
            bytes: ByteCap::new(&limits),
            block: Vec::new(),
            events: Events { tokenizer, editor: Editor::new(&options), each },
            output,
            failure: None,
        }
    }

    /// Reads the next chunk, and writes as much of the page as is settled. Until the encoding is
    /// known, it waits for whole blocks of 4 KiB.
    pub fn feed(&mut self, chunk: &[u8]) -> Result<(), RewriteError> {
        if self.failure.is_none()
            && let Err(error) = self.read(chunk)
        {
            self.failure = Some(error.again());
            return Err(error);
        }
        self.failure.as_ref().map_or(Ok(()), |error| Err(error.again()))
    }

    /// Ends the page, writes the rest of it, flushes the output and gives it back.
    pub fn close(mut self) -> Result<W, RewriteError> {
        self.feed(&[])?;
        self.read_block(true)?;
        self.events.editor.is_closing = true;
        self.events.read("", true)?;
        self.events.editor.finish(&mut self.output)?;
        self.output.flush()?;
        Ok(self.output)
    }

    /// The page's encoding, and why it was chosen, once that is known.
    pub fn encoding(&self) -> Option<Choice> {
        self.decoder.choice()
    }

    /// The output, to take from it between chunks.
    pub fn output_mut(&mut self) -> &mut W {
        &mut self.output
    }

    fn read(&mut self, mut chunk: &[u8]) -> Result<(), RewriteError> {
        while !chunk.is_empty() {
            let is_known = self.decoder.choice().is_some();
            let room = if is_known { SLICE } else { BLOCK - self.block.len() };
            let slice;
            (slice, chunk) = chunk.split_at(room.min(chunk.len()));
            self.events.editor.splice.receive(slice);
            if is_known {
                let each = |text: &str| self.events.read(text, false);
                decode_within(&mut self.bytes, &mut self.decoder, slice, false, each)?
                    .map_or(Ok(()), Err)?;
            } else {
                self.block.extend_from_slice(slice);
                if self.block.len() == BLOCK {
                    self.read_block(false)?;
                }
            }
            self.events.editor.release(self.events.tokenizer.feedback(), &mut self.output)?;
        }
        Ok(())
    }

    /// Decodes the block before it reads it, so that an encoding that it declares applies to all of it.
    fn read_block(&mut self, last: bool) -> Result<(), RewriteError> {
        let (was_known, mut text) = (self.decoder.choice().is_some(), String::new());
        let Ok(excess) =
            decode_within(&mut self.bytes, &mut self.decoder, &self.block, last, |piece| {
                text.push_str(piece);
                Ok::<_, Infallible>(())
            });
        self.block.clear();
        if let (Some(Choice { encoding, reason, .. }), false) = (self.decoder.choice(), was_known) {
            // Nothing tells the next reader of a page in plain ASCII how other bytes are meant.
            let is_evident = !matches!(reason, Reason::Guess | Reason::Default) || !text.is_ascii();
            self.events.editor.encoder = Encoder(is_evident.then_some(encoding));
            self.events.editor.splice.encoding = encoding;
        }
        self.events.read(&text, false)?;
        Ok(excess.map_or(Ok(()), Err)?)
    }
}

impl<F: FnMut(&Event<'_>, &mut Edit<'_>)> Events<F> {
    fn read(&mut self, text: &str, last: bool) -> Result<(), RewriteError> {
        let mut editing = Editing { editor: &mut self.editor, each: &mut self.each, failure: None };
        let _ = self.tokenizer.run_with(text, last, &mut editing)?;
        editing.failure.map_or(Ok(()), Err)
    }
}

struct Editing<'a, F> {
    editor: &'a mut Editor,
    each: &'a mut F,
    failure: Option<RewriteError>,
}

impl<F: FnMut(&Event<'_>, &mut Edit<'_>)> Observer<Tree> for Editing<'_, F> {
    #[inline(always)]
    fn observe(&mut self, event: &Event<'_>, tree: &Tree) -> ControlFlow<()> {
        let Err(stop) = self.editor.event(event, tree, self.each) else {
            return ControlFlow::Continue(());
        };
        self.failure = Some(stop.at(event.span().start));
        ControlFlow::Break(())
    }
}

impl<W, F> fmt::Debug for Rewriter<W, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rewriter").field("encoding", &self.decoder.choice()).finish_non_exhaustive()
    }
}
