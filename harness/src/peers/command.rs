//! A tokenizer in any language, spoken to in lines of JSON.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::process::{Process, Silence};
use crate::{Case, Failure, Gap, Implementation, Token};

/// Once a command is known to hang, waiting the whole timeout for each step of shrinking would take
/// minutes. It then gets this long, or [`MARGIN`] times its slowest answer.
const SHORT_TIMEOUT: Duration = Duration::from_millis(200);
const MARGIN: u32 = 5;
/// The run ends when failures and restarts have cost this many timeouts in all.
const TIMEOUTS_TO_LOSE: u32 = 3;
/// Each further timeout is allowed for this much input.
const BYTES_PER_TIMEOUT: f64 = 1e6;

/// A command that reads `{"chunks": [...]}` lines and answers each with a line: an array of events.
///
/// The first line is the empty input with `"hello": true`. The command may answer it as any other,
/// or introduce itself with `{"name": "...", "gaps": [...]}`.
///
/// It is started through the shell, and again only if it had to be stopped. On a case it may have
/// [hung](Failure::Hung), or [crashed](Failure::Crashed) by dying or printing nonsense. One that
/// does so on the first line, or time after time, is [unusable](Failure::Unusable).
pub struct OutsideCommand {
    name: String,
    gaps: Vec<Gap>,
    command: String,
    timeout: Duration,
    session: Mutex<Session>,
}

#[derive(Default, Deserialize)]
struct Introduction {
    name: Option<String>,
    #[serde(default)]
    gaps: Vec<Gap>,
}

#[derive(Default)]
struct Session {
    process: Option<Process>,
    slowest_answer: Duration,
    has_hung: bool,
    time_lost: Duration,
    /// The shortest request that failed, and how.
    worst: Option<(String, String)>,
    given_up: Option<Failure>,
}

impl OutsideCommand {
    /// Starts a command, which has `timeout` to answer the first line and as long for each case.
    pub fn start(command: &str, timeout: Duration) -> Result<Self, Failure> {
        let (process, introduction) = greet(command, timeout, true)?;
        let mut gaps = introduction.gaps;
        gaps.extend([Gap::InitialStates, Gap::BrowserModes, Gap::Scripting, Gap::ByteOrderMark]);
        let session = Session { process: Some(process), ..Session::default() };
        Ok(Self {
            name: introduction.name.unwrap_or_else(|| command.to_owned()),
            gaps,
            command: command.to_owned(),
            timeout,
            session: Mutex::new(session),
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
}

impl Implementation for OutsideCommand {
    fn name(&self) -> &str {
        &self.name
    }

    fn tokenize(&self, case: &Case) -> Result<Vec<Token>, Failure> {
        let session = &mut *self.session.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(failure) = &session.given_up {
            return Err(failure.clone());
        }
        let mut process = match session.process.take() {
            Some(process) => process,
            None => (self.restart(session))
                .inspect_err(|failure| session.given_up = Some(failure.clone()))?,
        };
        let began = Instant::now();
        match ask(&mut process, request(case), self.time_for(case, session)) {
            Ok(tokens) => {
                session.slowest_answer = session.slowest_answer.max(began.elapsed());
                session.process = Some(process);
                Ok(tokens)
            }
            Err(Fault { message, hung }) => {
                process.kill();
                session.has_hung |= hung;
                session.time_lost += began.elapsed();
                let failures = session.worst.take().into_iter();
                let failures = failures.chain([(request(case), message.clone())]);
                session.worst = failures.min_by_key(|(request, _)| request.len());
                let failure = if hung { Failure::Hung } else { Failure::Crashed };
                Err(failure(format!("the command {message}")))
            }
        }
    }

    fn gaps(&self) -> &[Gap] {
        &self.gaps
    }
}

struct Fault {
    message: String,
    hung: bool,
}

fn request(case: &Case) -> String {
    json!({ "chunks": case.chunks().collect::<Vec<_>>() }).to_string()
}

fn unusable(command: &str, message: String) -> Failure {
    Failure::Unusable(format!("the command `{command}` {message}"))
}

fn greet(
    command: &str,
    timeout: Duration,
    show_stderr: bool,
) -> Result<(Process, Introduction), Failure> {
    let mut process = Process::start(command, show_stderr)
        .map_err(|error| unusable(command, format!("cannot be started: {error}")))?;
    let hello = json!({ "chunks": [""], "hello": true }).to_string();
    let introduction = match ask(&mut process, hello, timeout) {
        Ok(Value::Array(_)) => Ok(Introduction::default()),
        Ok(answer) if answer.get("name").or(answer.get("gaps")).is_some() => {
            serde_json::from_value(answer)
                .map_err(|error| format!("introduced itself wrongly ({error})"))
        }
        Ok(_) => Err("printed no array of events".to_owned()),
        Err(fault) => Err(fault.message),
    };
    match introduction {
        Ok(introduction) => Ok((process, introduction)),
        Err(message) => Err(unusable(command, format!("{message} on the empty input"))),
    }
}

fn ask<T: DeserializeOwned>(
    process: &mut Process,
    request: String,
    timeout: Duration,
) -> Result<T, Fault> {
    let line = process.exchange(request, timeout).map_err(|silence| Fault {
        hung: silence == Silence::TimedOut,
        message: silence.to_string(),
    })?;
    serde_json::from_slice(&line).map_err(|error| {
        let start = String::from_utf8_lossy(&line[..line.len().min(60)]);
        Fault {
            message: format!("printed no array of events ({error}, in {:?})", start.trim_end()),
            hung: false,
        }
    })
}
