//! A child process that trades messages, and can never block its caller.

use std::fmt;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

/// A longer line is cut here, so that endless output cannot fill the memory.
const LONGEST_LINE: u64 = 256 << 20;
/// How long a process has to exit by itself, once one of its pipes is closed.
const GRACE: Duration = Duration::from_millis(500);

/// Threads do the reading and writing, because either can block for ever.
#[derive(Debug)]
pub struct Process {
    child: Child,
    keeper: Option<Child>,
    requests: Option<Sender<String>>,
    answers: Receiver<Vec<u8>>,
    terminator: u8,
}

/// Why there was no answer.
#[derive(Debug, PartialEq, Eq)]
pub enum Silence {
    TimedOut,
    Ended(Option<ExitStatus>),
    OutOfStep,
}

impl fmt::Display for Silence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TimedOut => f.write_str("gave no answer in time (is its output flushed?)"),
            Self::Ended(Some(status)) => write!(f, "ended ({status})"),
            Self::Ended(None) => f.write_str("closed its output"),
            Self::OutOfStep => f.write_str("printed more than one line for a case"),
        }
    }
}

impl Process {
    /// Runs `command` through the shell. Each message, both ways, ends with `terminator`.
    pub fn start(command: &str, terminator: u8, show_stderr: bool) -> io::Result<Self> {
        let (mut shell, keeper) = shell(command)?;
        let mut child = shell
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(if show_stderr { Stdio::inherit() } else { Stdio::null() })
            .spawn()?;
        let mut stdin = child.stdin.take().expect("it is piped");
        let mut stdout = BufReader::new(child.stdout.take().expect("it is piped"));

        let (requests, to_write) = mpsc::channel::<String>();
        thread::spawn(move || {
            to_write.iter().try_for_each(|line| stdin.write_all(line.as_bytes()))
        });
        let (read, answers) = mpsc::sync_channel(1);
        thread::spawn(move || {
            loop {
                let mut line = Vec::new();
                let length = stdout.by_ref().take(LONGEST_LINE).read_until(terminator, &mut line);
                if !matches!(length, Ok(1..)) || read.send(line).is_err() {
                    break;
                }
            }
        });
        Ok(Self { child, keeper, requests: Some(requests), answers, terminator })
    }

    /// Writes a line and waits for one.
    pub fn exchange(&mut self, line: String, timeout: Duration) -> Result<Vec<u8>, Silence> {
        if self.answers.try_recv().is_ok() {
            return Err(Silence::OutOfStep);
        }
        self.send(line);
        self.receive(timeout)
    }

    pub fn send(&self, mut message: String) {
        message.push(self.terminator.into());
        // If its input is closed, waiting for the answer tells what became of it.
        let _ = self.requests.as_ref().map(|requests| requests.send(message));
    }

    pub fn receive(&mut self, timeout: Duration) -> Result<Vec<u8>, Silence> {
        self.answers.recv_timeout(timeout).map_err(|error| match error {
            RecvTimeoutError::Timeout => Silence::TimedOut,
            RecvTimeoutError::Disconnected => Silence::Ended(self.await_exit()),
        })
    }

    fn await_exit(&mut self) -> Option<ExitStatus> {
        let deadline = Instant::now() + GRACE;
        loop {
            match self.child.try_wait() {
                Ok(None) if Instant::now() < deadline => thread::sleep(Duration::from_millis(1)),
                status => return status.ok().flatten(),
            }
        }
    }

    /// Stops the shell and all that it started. It is no error if they have ended.
    pub fn kill(&mut self) {
        // Waiting closes the keeper's input.
        let _ = self.keeper.as_mut().map(Child::wait);
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.requests = None;
        self.await_exit();
        self.kill();
    }
}

/// The shell's command, in a group of processes with a keeper. That kills the group when its input
/// closes, so nothing outlives this process, however it ends.
#[cfg(unix)]
fn shell(command: &str) -> io::Result<(Command, Option<Child>)> {
    use std::os::unix::process::CommandExt;
    let keeper = Command::new("sh")
        .args(["-c", "read -r line; kill -s KILL 0"])
        .process_group(0)
        .stdin(Stdio::piped())
        .spawn()?;
    let mut shell = Command::new("sh");
    shell.args(["-c", command]).process_group(keeper.id().cast_signed());
    Ok((shell, Some(keeper)))
}

#[cfg(windows)]
fn shell(command: &str) -> io::Result<(Command, Option<Child>)> {
    use std::os::windows::process::CommandExt;
    let mut shell = Command::new("cmd");
    shell.arg("/C").raw_arg(command);
    Ok((shell, None))
}
