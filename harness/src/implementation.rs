//! What a tokenizer or parser implements to be tested here.

use std::collections::HashSet;
use std::fmt;

use nomhtml::State;
use serde::{Deserialize, Serialize};

use crate::{Case, Modes, Token};

/// A tokenizer or parser under test.
pub trait Implementation: Sync {
    /// Its name, in findings and in the register.
    fn name(&self) -> &str;

    /// Feeds it [`Case::chunks`] in turn, ends the input, and returns what it reported. Text may
    /// come in any pieces. A panic is caught and becomes a finding.
    fn tokenize(&self, case: &Case) -> Result<Vec<Token>, Failure>;

    /// Which of [`tokenize`](Self::tokenize) and [`tree`](Self::tree) are to be called.
    fn answers(&self) -> Answers {
        Answers::Events
    }

    /// Parses the case, and returns its tree in the form of the html5lib tests.
    fn tree(&self, case: &Case) -> Result<String, Failure> {
        let _ = case;
        Err(Failure::Declined)
    }

    /// What it cannot do or report. It is not asked for these, and not judged on them.
    ///
    /// The default suits a tokenizer that starts in the data state and goes by the tag's name.
    fn gaps(&self) -> &[Gap] {
        &[Gap::InitialStates, Gap::BrowserModes, Gap::Scripting]
    }

    /// If `case` meets one of its known faults: that fault's name, and the nearest case that does
    /// not meet it. A difference is put down to the fault only if that other case shows none, so
    /// a known fault cannot hide a new one. Change as little as will do.
    fn sidestep(&self, case: &Case) -> Option<(&'static str, Case)> {
        let _ = case;
        None
    }

    /// If `case` fails `property` and uses a part of the standard that this implementation does
    /// not have at all: that part's name. The case is then counted as undecided.
    fn lacks(&self, case: &Case, property: &str) -> Option<&'static str> {
        let _ = (case, property);
        None
    }

    /// How many cases it would like to be told of at once, by [`prepare`](Self::prepare).
    fn batch_size(&self) -> usize {
        1
    }

    /// Says which cases will be asked next, for an implementation that is faster on many at once.
    fn prepare(&self, cases: &[Case]) {
        let _ = cases;
    }

    /// Asks it to make sure that its answers are in step with the cases. If they are not, it returns
    /// the recent case that is to blame. After that, or if it has answered no case yet, it makes
    /// sure after every answer.
    fn audit(&self) -> Option<Case> {
        None
    }
}

/// What an implementation answers a case with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Answers {
    /// Tokens.
    #[default]
    Events,
    /// A tree. It is asked only about documents in browser modes.
    Tree,
    /// Tokens, and a tree if the case asks for one.
    #[serde(skip)]
    Both,
}

/// Something that an implementation cannot do or report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Gap {
    /// It can start only in the data state.
    InitialStates,
    /// It has no tree to decide its modes.
    BrowserModes,
    /// It cannot let the tag's name alone decide its modes.
    ByNameModes,
    /// It never reads `<noscript>` as raw text.
    Scripting,
    /// It always reads `<noscript>` as raw text.
    NoScripting,
    /// It does not report a doctype's force-quirks flag.
    ForceQuirks,
    /// It does not keep attributes in source order.
    AttributeOrder,
    /// It reports every attribute of a name, not only the first.
    DuplicateAttributes,
    /// It reports that there is a doctype, but not its parts.
    DoctypeParts,
    /// It leaves a leading byte order mark to whoever decodes the bytes.
    ByteOrderMark,
    /// It does not decode character references.
    References,
    /// It does not turn CR and CR LF into LF.
    LineEnds,
    /// It does not replace NUL.
    Nul,
    /// It has no token for a processing instruction.
    Instructions,
    /// It does not report whether a tag ends in `/>`.
    SelfClosing,
    /// It takes its input only in one piece.
    Chunks,
    /// It cannot parse a fragment in a context element.
    Fragments,
}

impl Gap {
    /// The gaps of a program that declares `gaps` and `modes`. It cannot be told how to read a
    /// case, so it has one kind of modes and one setting of scripting.
    pub fn of_outsider(mut gaps: Vec<Self>, modes: Modes) -> Vec<Self> {
        let is_browser = modes == Modes::Browser || gaps.contains(&Self::ByNameModes);
        let scripts = gaps.contains(&Self::NoScripting);
        gaps.extend([
            Self::InitialStates,
            Self::ByteOrderMark,
            if is_browser { Self::ByNameModes } else { Self::BrowserModes },
            if scripts { Self::NoScripting } else { Self::Scripting },
        ]);
        gaps
    }

    /// Changes a case so that it does not ask for this.
    pub fn restrict(self, case: &mut Case) {
        let options = &mut case.options;
        match self {
            Self::InitialStates => {
                options.initial_state = State::Data;
                options.last_start_tag = None;
            }
            Self::BrowserModes => options.modes = Modes::ByName,
            Self::ByNameModes => options.modes = Modes::Browser,
            Self::Scripting => options.scripting = false,
            Self::NoScripting => options.scripting = true,
            Self::Fragments => options.fragment = None,
            Self::Chunks => case.cuts.clear(),
            Self::ByteOrderMark if case.input.starts_with('\u{feff}') => {
                case.input.replace_range(..3, "\u{fffd}");
            }
            // Each stand-in is as long as what it replaces, so the cuts stay in place.
            Self::References => case.input = case.input.replace('&', "+"),
            Self::LineEnds => case.input = case.input.replace('\r', "\n"),
            Self::Nul => case.input = case.input.replace('\0', "0"),
            Self::Instructions => case.input = case.input.replace("<?", "<!"),
            _ => {}
        }
    }

    /// Removes this from a token. Both sides of a comparison are masked.
    pub fn mask(self, token: &mut Token) {
        match (self, token) {
            (Self::ForceQuirks, Token::Doctype { force_quirks, .. }) => *force_quirks = false,
            (Self::SelfClosing, Token::StartTag { self_closing, .. }) => *self_closing = false,
            (Self::AttributeOrder, Token::StartTag { attrs, .. }) => attrs.sort(),
            (Self::DuplicateAttributes, Token::StartTag { attrs, .. }) => {
                let mut seen = HashSet::new();
                attrs.retain(|(name, _)| seen.insert(name.clone()));
            }
            (Self::DoctypeParts, doctype @ Token::Doctype { .. }) => {
                *doctype = Token::Doctype {
                    name: None,
                    public_id: None,
                    system_id: None,
                    force_quirks: false,
                };
            }
            _ => {}
        }
    }
}

/// Why an implementation gave no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// It crashed or answered nonsense on this case, and can be asked again: a finding.
    Crashed(String),
    /// It gave no answer in time: a finding, which ends the run because more would take hours.
    Hung(String),
    /// It declines this case, by its own design. The case is passed over.
    Declined,
    /// It cannot be run at all, which ends the run with this message.
    Unusable(String),
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Crashed(message) | Self::Hung(message) | Self::Unusable(message) => {
                f.write_str(message)
            }
            Self::Declined => f.write_str("the case was declined"),
        }
    }
}

impl std::error::Error for Failure {}
