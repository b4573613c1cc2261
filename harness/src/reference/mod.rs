//! The reference: html5ever, giving the harness's tokens. It shares no logic with the grammar.

mod disguise;
mod dump;
mod instruction;
mod repair;
mod shortfalls;
mod sink;
mod tap;

use html5ever::tokenizer::states::{self, RawKind};
use html5ever::tokenizer::{BufferQueue, Tokenizer, TokenizerOpts};
use html5ever::{TokenizerResult, interface};
use nomhtml::State;
use nomhtml::construct::QuirksMode;

pub use repair::Repair;

use crate::{Answers, BOM, Case, Failure, Gap, Implementation, Modes, Token};
use repair::Builder;
use tap::Tap;

/// html5ever's tokenizer. In browser modes it runs under html5ever's own tree builder.
///
/// ```
/// use nomhtml_harness::{Case, Token, reference::Html5ever};
///
/// let tokens = Html5ever::default().tokens(&Case::from_chunks(["&am", "p;"]));
/// assert_eq!(tokens, [Token::text("&")]);
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Html5ever {
    /// Leaves `discard_bom` on, as html5ever's default options do.
    pub discard_bom: bool,
    /// A registered fault of the tree builder that is left in, to show it.
    pub unrepaired: Option<Repair>,
}

impl Html5ever {
    /// html5ever with its default options.
    pub const DEFAULT_OPTIONS: Self = Self { discard_bom: true, unrepaired: None };

    /// The tokens of a case, with adjacent text merged.
    pub fn tokens(self, case: &Case) -> Vec<Token> {
        self.tokens_of(case, case.chunks())
    }

    /// The tokens of a case if it is cut into `chunks` instead.
    pub(crate) fn tokens_of<'a>(
        self,
        case: &Case,
        chunks: impl IntoIterator<Item = &'a str>,
    ) -> Vec<Token> {
        let options = &case.options;
        let builder = (options.modes == Modes::Browser)
            .then(|| Builder::new(options.scripting, None, self.unrepaired));
        let start = TokenizerOpts {
            initial_state: Some(state(options.initial_state)),
            last_start_tag_name: (options.last_start_tag.as_deref()).map(str::to_ascii_lowercase),
            ..TokenizerOpts::default()
        };
        let tap = self.run(Tap::new(builder, options.scripting), start, chunks);
        tap.tokens.into_inner()
    }

    /// A line for each tag of a document, with the elements that are open after it.
    pub(crate) fn open_elements(self, case: &Case) -> Vec<String> {
        let scripting = case.options.scripting;
        let mut tap = Tap::new(Some(Builder::new(scripting, None, self.unrepaired)), scripting);
        tap.stacks = Some(Default::default());
        let stacks = self.run(tap, TokenizerOpts::default(), [&*case.input]).stacks;
        let spell = |name: &html5ever::QualName| {
            let prefix = match name.ns {
                html5ever::ns!(svg) => "svg:",
                html5ever::ns!(mathml) => "math:",
                _ => "",
            };
            [" ", prefix, &name.local.to_ascii_lowercase()].concat()
        };
        let stacks = stacks.unwrap_or_default().into_inner();
        stacks.iter().map(|stack| stack.iter().map(spell).collect()).collect()
    }

    /// How many parse errors tree construction reports in a document, before its end and in all.
    pub(crate) fn complaints(self, input: &str) -> [usize; 2] {
        let tap = Tap::new(Some(Builder::new(false, None, self.unrepaired)), false);
        let tap = self.run(tap, TokenizerOpts::default(), [input]);
        [tap.complaints.get(), tap.builder.map_or(0, |builder| builder.complaints())]
    }

    /// The tree of a case, in the form of the html5lib tests.
    pub fn tree(self, case: &Case) -> String {
        self.tree_and_mode(case).0
    }

    pub(crate) fn tree_and_mode(self, case: &Case) -> (String, QuirksMode) {
        let options = &case.options;
        let context = options.fragment.as_deref();
        let builder = Builder::new(options.scripting, context, self.unrepaired);
        let start = TokenizerOpts {
            initial_state: context.map(|_| builder.fragment_state(options.scripting)),
            ..TokenizerOpts::default()
        };
        let tap = self.run(Tap::new(Some(builder), options.scripting), start, case.chunks());
        let dom = tap.builder.expect("the tap was given one").dom();
        let tree = match context {
            Some(_) => dump::children(&dom.document.children.borrow()[0]),
            None => dump::children(&dom.document),
        };
        let mode = match dom.quirks_mode.get() {
            interface::NoQuirks => QuirksMode::NoQuirks,
            interface::LimitedQuirks => QuirksMode::LimitedQuirks,
            interface::Quirks => QuirksMode::Quirks,
        };
        (tree, mode)
    }

    fn run<'a>(
        self,
        tap: Tap,
        mut options: TokenizerOpts,
        chunks: impl IntoIterator<Item = &'a str>,
    ) -> Tap {
        options.discard_bom = self.discard_bom;
        let tokenizer = Tokenizer::new(tap, options);
        let queue = BufferQueue::default();
        let mut strips_bom = !self.discard_bom;
        for mut chunk in chunks.into_iter().filter(|chunk| !chunk.is_empty()) {
            if std::mem::take(&mut strips_bom) {
                chunk = chunk.strip_prefix(BOM).unwrap_or(chunk);
            }
            queue.push_back(chunk.into());
            // `</script>` and `<meta charset>` pause the tokenizer.
            while !matches!(tokenizer.feed(&queue), TokenizerResult::Done) {}
        }
        tokenizer.sink.input_has_ended.set(true);
        tokenizer.end();
        tokenizer.sink
    }
}

impl Implementation for Html5ever {
    fn name(&self) -> &str {
        match self.discard_bom {
            true => "html5ever-defaults",
            false => "html5ever",
        }
    }

    fn tokenize(&self, case: &Case) -> Result<Vec<Token>, Failure> {
        Ok(self.tokens(case))
    }

    fn answers(&self) -> Answers {
        Answers::Both
    }

    fn tree(&self, case: &Case) -> Result<String, Failure> {
        Ok(Self::tree(*self, case))
    }

    fn gaps(&self) -> &[Gap] {
        &[]
    }

    fn sidestep(&self, case: &Case) -> Option<(&'static str, Case)> {
        self.discard_bom.then(|| shortfalls::without_inner_boms(case)).flatten()
    }

    fn lacks(&self, case: &Case, property: &str) -> Option<&'static str> {
        shortfalls::lack(&|case| Self::tree(*self, case), case, property)
    }
}

fn state(state: State) -> states::State {
    match state {
        State::Data => states::Data,
        State::Rcdata => states::RawData(RawKind::Rcdata),
        State::Rawtext => states::RawData(RawKind::Rawtext),
        State::ScriptData => states::RawData(RawKind::ScriptData),
        State::Plaintext => states::Plaintext,
        State::Cdata => states::CdataSection,
    }
}
