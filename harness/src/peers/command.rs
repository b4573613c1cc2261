//! A tokenizer or parser in any language, spoken to in lines of JSON.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::{Value, json};

use super::answer::{self, Refusal};
use super::process::{Process, Silence};
use crate::{Answers, Case, Failure, Gap, Implementation, Modes, Token, lock};

/// Once a command is known to hang, waiting the whole timeout for each step of shrinking would take
/// minutes. It then gets this long, or [`MARGIN`] times its slowest answer.
const SHORT_TIMEOUT: Duration = Duration::from_millis(200);
const MARGIN: u32 = 5;
/// The run ends when failures and restarts have cost this many timeouts in all.
const TIMEOUTS_TO_LOSE: u32 = 3;
/// Each further timeout is allowed for this much input.
const BYTES_PER_TIMEOUT: f64 = 1e6;
/// The cases that an audit asks again: at most so many, of at most so many bytes in all.
const RECENT: usize = 1000;
const RECENT_BYTES: usize = 16 << 20;

/// A command that reads `{"chunks": [...]}` lines and answers each with a line: an array of events,
/// a tree as a string, or `{"error": "..."}`.
///
/// The first line is the empty input with `"hello": true`. The command may answer it as any other,
/// or introduce itself with an object that has any of `name`, `gaps`, `modes`, `answers` and
/// `fragments`.
///
/// It is started through the shell, and again only if it had to be stopped. On a case it may have
/// [hung](Failure::Hung), or [crashed](Failure::Crashed) by dying or printing nonsense. One that
/// does so on the first line, or time after time, is [unusable](Failure::Unusable).
#[derive(Debug)]
pub struct OutsideCommand {
    name: String,
    gaps: Vec<Gap>,
    answers: Answers,
    command: String,
    timeout: Duration,
    session: Mutex<Session>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Introduction {
    name: Option<String>,
    gaps: Vec<Gap>,
    modes: Modes,
    answers: Answers,
    fragments: bool,
}

#[derive(Debug, Default)]
struct Session {
    process: Option<Process>,
    slowest_answer: Duration,
    has_hung: bool,
    time_lost: Duration,
    /// The shortest request that failed, and how.
    worst: Option<(String, String)>,
    given_up: Option<Failure>,
    recent: VecDeque<Case>,
    recent_bytes: usize,
    /// Whether a line has come that may have belonged to an earlier case.
    has_stumbled: bool,
    was_audited: bool,
    /// Whether each answer is followed by a probe.
    is_careful: bool,
    probes: u64,
}

impl OutsideCommand {
    /// Starts a command, which has `timeout` to answer the first line and as long for each case.
    pub fn start(command: &str, timeout: Duration) -> Result<Self, Failure> {
        let (process, Introduction { name, gaps, modes, answers, fragments }) =
            greet(command, timeout, true)?;
        let modes = if answers == Answers::Tree { Modes::Browser } else { modes };
        let mut gaps = Gap::of_outsider(gaps, modes);
        gaps.extend((!fragments).then_some(Gap::Fragments));
        Ok(Self {
            name: name.unwrap_or_else(|| command.to_owned()),
            gaps,
            answers,
            command: command.to_owned(),
            timeout,
            session: Mutex::new(Session { process: Some(process), ..Session::default() }),
        })
    }

    fn restart(&self, session: &mut Session) -> Result<Process, Failure> {
        if let Some((request, message)) = &session.worst
            && session.time_lost > self.timeout * TIMEOUTS_TO_LOSE
        {
            let message = format!("keeps failing: it {message} on {request}");
            return Err(unusable(&self.command, message));
        }
        let began = Instant::now();
        // What it said on standard error the first time is enough to explain a crash.
        let (process, _) = greet(&self.command, self.timeout, false)?;
        session.time_lost += began.elapsed();
        Ok(process)
    }

    fn time_for(&self, case: &Case, session: &Session) -> Duration {
        let base = match session.has_hung {
            true => (session.slowest_answer * MARGIN).max(SHORT_TIMEOUT).min(self.timeout),
            false => self.timeout,
        };
        base + self.timeout.mul_f64(case.input.len() as f64 / BYTES_PER_TIMEOUT)
    }

    fn ask<T>(
        &self,
        session: &mut Session,
        case: &Case,
        read: fn(&[u8]) -> Result<T, Refusal>,
    ) -> Result<T, Failure> {
        if let Some(failure) = &session.given_up {
            return Err(failure.clone());
        }
        let mut process = match session.process.take() {
            Some(process) => process,
            None => (self.restart(session))
                .inspect_err(|failure| session.given_up = Some(failure.clone()))?,
        };
        session.remember(case);
        let (began, time) = (Instant::now(), self.time_for(case, session));
        let line = process.exchange(request(case), time);
        let line = line.and_then(|line| match session.is_careful {
            true => session.probe(&mut process, time).map(|()| line),
            false => Ok(line),
        });
        session.has_stumbled |= line == Err(Silence::OutOfStep);
        let (message, hung) = match line.map(|line| read(&line)) {
            Ok(Err(Refusal::Nonsense(message))) => {
                session.has_stumbled = true;
                (message, false)
            }
            Err(silence) => (silence.to_string(), silence == Silence::TimedOut),
            Ok(answer) => {
                session.slowest_answer = session.slowest_answer.max(began.elapsed());
                session.process = Some(process);
                return answer.map_err(|(Refusal::Error(why) | Refusal::Nonsense(why))| {
                    Failure::Crashed(why)
                });
            }
        };
        process.kill();
        session.has_hung |= hung;
        session.time_lost += began.elapsed();
        let failures = session.worst.take().into_iter().chain([(request(case), message.clone())]);
        session.worst = failures.min_by_key(|(request, _)| request.len());
        let failure = if hung { Failure::Hung } else { Failure::Crashed };
        Err(failure(format!("the command {message}")))
    }
}

impl Session {
    fn remember(&mut self, case: &Case) {
        if self.was_audited {
            return;
        }
        while (self.recent.len() >= RECENT || self.recent_bytes > RECENT_BYTES)
            && let Some(oldest) = self.recent.pop_front()
        {
            self.recent_bytes -= oldest.input.len();
        }
        self.recent_bytes += case.input.len();
        self.recent.push_back(case.clone());
    }

    /// Sends a text that any parser repeats, so that a line too many shows at once.
    fn probe(&mut self, process: &mut Process, time: Duration) -> Result<(), Silence> {
        self.probes += 1;
        let mark = (7_000_000_000 + self.probes).to_string();
        let line = process.exchange(request(&Case::new(&mark)), time)?;
        if String::from_utf8_lossy(&line).contains(&mark) {
            return Ok(());
        }
        if process.receive((self.slowest_answer * MARGIN).max(SHORT_TIMEOUT).min(time)).is_ok() {
            return Err(Silence::OutOfStep);
        }
        // It is in step, and does not repeat text, so that every further probe would mean a wait.
        self.is_careful = false;
        Ok(())
    }
}

impl Implementation for OutsideCommand {
    fn name(&self) -> &str {
        &self.name
    }

    fn tokenize(&self, case: &Case) -> Result<Vec<Token>, Failure> {
        self.ask(&mut lock(&self.session), case, answer::events)
    }

    fn answers(&self) -> Answers {
        self.answers
    }

    fn tree(&self, case: &Case) -> Result<String, Failure> {
        self.ask(&mut lock(&self.session), case, answer::tree)
    }

    fn gaps(&self) -> &[Gap] {
        &self.gaps
    }

    fn audit(&self) -> Option<Case> {
        let session = &mut *lock(&self.session);
        if session.was_audited {
            return None;
        }
        if !session.recent.is_empty() {
            if let Some(mut process) = session.process.take() {
                match session.probe(&mut process, self.timeout) {
                    Ok(()) => session.process = Some(process),
                    Err(silence) => session.has_stumbled |= silence == Silence::OutOfStep,
                }
            }
            session.has_stumbled.then_some(())?;
        }
        (session.was_audited, session.is_careful) = (true, true);
        let recent = std::mem::take(&mut session.recent);
        let out_of_step = Err(Failure::Crashed(format!("the command {}", Silence::OutOfStep)));
        recent.into_iter().find(|case| self.ask(session, case, |_| Ok(())) == out_of_step)
    }
}

fn request(case: &Case) -> String {
    let mut request = json!({ "chunks": case.chunks().collect::<Vec<_>>() });
    if let Some(context) = &case.options.fragment {
        request["fragment"] = json!(context);
    }
    request.to_string()
}

fn unusable(command: &str, message: String) -> Failure {
    Failure::Unusable(format!("the command `{command}` {message}"))
}

fn greet(
    command: &str,
    timeout: Duration,
    show_stderr: bool,
) -> Result<(Process, Introduction), Failure> {
    let mut process = Process::start(command, b'\n', show_stderr)
        .map_err(|error| unusable(command, format!("cannot be started: {error}")))?;
    let hello = json!({ "chunks": [""], "hello": true }).to_string();
    let line = process.exchange(hello, timeout).map_err(|silence| silence.to_string());
    let keys = ["name", "gaps", "modes", "answers"];
    let introduction = line.and_then(|line| match answer::read(&line, "array of events") {
        Ok(Value::Array(_)) => Ok(Introduction::default()),
        Ok(answer) if keys.iter().any(|key| answer.get(key).is_some()) => {
            serde_json::from_value(answer)
                .map_err(|error| format!("introduced itself wrongly ({error})"))
        }
        Ok(_) => Err("printed no array of events, and no introduction,".to_owned()),
        Err(Refusal::Error(message) | Refusal::Nonsense(message)) => Err(message),
    });
    match introduction {
        Ok(introduction) => Ok((process, introduction)),
        Err(message) => Err(unusable(command, format!("{message} on the empty input"))),
    }
}
