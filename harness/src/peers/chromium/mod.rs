//! Chromium's parser, as a party to comparisons and as the second judge.

mod browser;
mod deviations;

use std::collections::HashMap;
use std::env;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

use serde_json::json;

use super::faults::Sidestep;
use crate::{Answers, Case, Failure, Gap, Implementation, Token, lock};
use browser::Browser;

const SCRIPT: &str = include_str!("../../../adapters/chromium.js");
const PROGRAMS: &[&str] =
    &["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
/// For starting, and for one batch.
const TIMEOUT: Duration = Duration::from_secs(25);
/// The major version that the register describes.
const REGISTERED_VERSION: u32 = 156;
const BATCH: usize = 256;
/// Answers are kept until they come to this many bytes.
const MOST_KEPT: usize = 8 << 20;

/// An input, and the context element if it is a fragment.
type Question = (String, Option<String>);

/// The trees of Chromium's `DOMParser` and `innerHTML`. The browser is started when it is first
/// asked, with a new profile and no network. It needs a Unix shell.
#[derive(Debug)]
pub struct Chromium {
    program: PathBuf,
    is_second_judge: bool,
    /// The error is kept, so that a browser that cannot start is tried once.
    browser: Mutex<Option<Result<Browser, Failure>>>,
    /// The trees that were asked for in batches, and their size.
    trees: Mutex<(HashMap<Question, String>, usize)>,
    /// The cases that it has not answered. Asking again would mean another long wait.
    failures: Mutex<HashMap<Question, Failure>>,
}

impl Chromium {
    /// Its [`name`](Implementation::name).
    pub const NAME: &str = "chromium";

    /// The program that the variable `CHROMIUM` names, or else Chromium or Chrome on the `PATH`.
    pub fn find() -> Result<Self, Failure> {
        let folders = Vec::from_iter(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
        let mut installed =
            PROGRAMS.iter().flat_map(|name| folders.iter().map(move |it| it.join(name)));
        let program = env::var_os("CHROMIUM")
            .map(PathBuf::from)
            .or_else(|| installed.find(|it| it.is_file()));
        let missing =
            "Chromium is not on the PATH: install it, or name it in the variable CHROMIUM";
        match program {
            _ if cfg!(not(unix)) => {
                Err(Failure::Unusable("Chromium can be driven only on Unix".into()))
            }
            Some(program) if !program.as_os_str().is_empty() => Ok(Self {
                program,
                is_second_judge: false,
                browser: Mutex::default(),
                trees: Mutex::default(),
                failures: Mutex::default(),
            }),
            _ => Err(Failure::Unusable(missing.into())),
        }
    }

    /// As [`find`](Self::find), for a second judge. A version that is too old to have the newest
    /// parts of the standard turns out to be unusable when it is first asked.
    pub fn find_judge() -> Result<Self, Failure> {
        Ok(Self { is_second_judge: true, ..Self::find()? })
    }

    /// Its version, such as `156.0.8078.159`.
    pub fn version(&self) -> Result<String, Failure> {
        self.with_browser(Browser::version)
    }

    /// After a failure, the browser is started afresh.
    fn with_browser<T>(
        &self,
        work: impl FnOnce(&mut Browser) -> Result<T, String>,
    ) -> Result<T, Failure> {
        let slot = &mut *lock(&self.browser);
        let browser = slot.get_or_insert_with(|| self.start()).as_mut().map_err(|it| it.clone())?;
        work(browser).map_err(|why| {
            *slot = None;
            Failure::Crashed(format!("the browser {why}"))
        })
    }

    fn start(&self) -> Result<Browser, Failure> {
        let ready = Browser::start(&self.program, TIMEOUT).and_then(|mut browser| {
            let version = browser.version()?;
            let major = version.split('.').next().and_then(|it| it.parse().ok());
            if self.is_second_judge && major.unwrap_or(0) < REGISTERED_VERSION {
                return Err(format!("has the old version {version}"));
            }
            browser.evaluate(&format!("{{ {SCRIPT}; 0 }}"))?;
            Ok(browser)
        });
        ready.map_err(|why| {
            Failure::Unusable(format!("{} did not start: it {why}", self.program.display()))
        })
    }

    fn ask(&self, questions: Vec<Question>) -> Result<Vec<String>, Failure> {
        let trees: Vec<String> = self.with_browser(|browser| {
            let answer = browser.evaluate(&format!("trees({})", json!(questions)))?;
            serde_json::from_value(answer).map_err(|why| why.to_string())
        })?;
        let (kept, size) = &mut *lock(&self.trees);
        if *size > MOST_KEPT {
            (*kept, *size) = Default::default();
        }
        *size += trees.iter().map(String::len).sum::<usize>();
        kept.extend(questions.into_iter().zip(trees.iter().cloned()));
        Ok(trees)
    }
}

fn question(case: &Case) -> Question {
    (case.input.clone(), case.options.fragment.clone())
}

impl Implementation for Chromium {
    fn name(&self) -> &str {
        Self::NAME
    }

    fn tokenize(&self, _: &Case) -> Result<Vec<Token>, Failure> {
        Err(Failure::Declined)
    }

    fn answers(&self) -> Answers {
        Answers::Tree
    }

    fn tree(&self, case: &Case) -> Result<String, Failure> {
        let question = question(case);
        if let Some(failure) = lock(&self.failures).get(&question) {
            return Err(failure.clone());
        }
        let kept = lock(&self.trees).0.get(&question).cloned();
        match kept {
            Some(tree) => Ok(tree),
            None if deviations::would_hang(case) => {
                Err(Failure::Crashed("it is not asked, as it may never return".into()))
            }
            None => self.ask(vec![question.clone()]).map(|it| it.concat()).inspect_err(|failure| {
                lock(&self.failures).insert(question, failure.clone());
            }),
        }
    }

    fn gaps(&self) -> &[Gap] {
        &[Gap::Scripting, Gap::ByteOrderMark, Gap::Chunks]
    }

    fn sidestep(&self, case: &Case) -> Sidestep {
        deviations::sidestep(self, case)
    }

    fn lacks(&self, case: &Case, property: &str) -> Option<&'static str> {
        // The failure of a second judge says nothing about the parser on trial.
        let is_silent_judge = self.is_second_judge && property == "crash";
        deviations::lack(case).or(is_silent_judge.then_some("chromium-gave-no-answer"))
    }

    fn batch_size(&self) -> usize {
        BATCH
    }

    fn prepare(&self, cases: &[Case]) {
        // If the batch fails, each case is asked by itself, and the one to blame is found.
        let _ =
            self.ask(cases.iter().filter(|it| !deviations::would_hang(it)).map(question).collect());
    }
}
