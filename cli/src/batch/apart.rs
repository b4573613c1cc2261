//! Reads a large file in a process of its own.
//!
//! When memory runs out, Rust aborts the process, or the system kills it. Neither can be caught, so
//! only a parent can make that an error of one file, and go on to the next.

use std::io::{self, Read};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::{env, fs, thread};

use super::files::{Entry, STANDARD_INPUT, display_name};
use super::outcome::Outcome;
use super::printer::{BLOCK, PREFIX, Sink, is_abandoned};

/// Starting a process takes a hundredth of the time that a file of this size does.
const LARGE: u64 = 16 << 20;
/// How many times its size a compressed file is taken to hold.
const COMPRESSION: u64 = 32;

/// The most memory that a byte of a page is expected to take.
const WORST_MEMORY_PER_BYTE: u64 = 256;

/// What `ulimit -v` or `ulimit -d` allows.
static MEMORY_CAP: LazyLock<Option<u64>> = LazyLock::new(|| {
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{Resource, getrlimit};
        [Resource::As, Resource::Data].into_iter().filter_map(|it| getrlimit(it).current).min()
    }
    #[cfg(not(target_os = "linux"))]
    None
});

/// A cap counts addresses that are only reserved. By default the allocator reserves 1 GiB at a time,
/// never gives those addresses back, and reserves twice the size of an array that grows. In KiB.
const THRIFTY_ALLOCATOR: [(&str, &str); 3] = [
    ("MIMALLOC_ARENA_RESERVE", "32768"),
    ("MIMALLOC_ARENA_MAX_OBJECT_SIZE", "16384"),
    ("MIMALLOC_REMAP_THRESHOLD", "0"),
];

/// The variables that give a child its file. It has its parent's arguments.
const PATH: &str = "NOMHTML_CHILD_PATH";
const STEM: &str = "NOMHTML_CHILD_STEM";
const IS_LABELLED: &str = "NOMHTML_CHILD_IS_LABELLED";
const IS_IN_FOLDER: &str = "NOMHTML_CHILD_IS_IN_FOLDER";

/// A child's exit status is this plus the place of its outcome in [`OUTCOMES`].
const FIRST_STATUS: i32 = 10;
const OUTCOMES: [Outcome; 4] =
    [Outcome::NothingMatched, Outcome::Success, Outcome::Findings, Outcome::Failed];

/// Whether `entry` may be large enough to use up the memory, and a child can read it.
pub fn is_needed(entry: &Entry) -> bool {
    /// A child reads the files that flags name again, which it cannot do with a pipe.
    static CAN_START_CHILD: LazyLock<bool> = LazyLock::new(|| {
        let is_pipe = |path: &str| fs::metadata(path).is_ok_and(|it| !it.is_file() && !it.is_dir());
        env::var_os(PATH).is_none()
            && !env::args_os().any(|it| it.to_string_lossy().splitn(2, '=').any(is_pipe))
    });
    let cap = *MEMORY_CAP;
    // The sizes of a stream, and of an archive's pages, are not known in advance.
    let may_be_large = if entry.path == *STANDARD_INPUT || entry.is_named_warc() {
        cap.is_some()
    } else {
        let is_compressed = entry.path.extension().is_some_and(|it| it.eq_ignore_ascii_case("gz"));
        let large = cap.map_or(LARGE, |cap| LARGE.min(cap / WORST_MEMORY_PER_BYTE));
        let large = if is_compressed { large / COMPRESSION } else { large };
        fs::metadata(&entry.path).is_ok_and(|metadata| metadata.len() >= large)
    };
    may_be_large && *CAN_START_CHILD
}

/// Runs the command on `entry` in a child, and passes on what it prints. `None` if none can start.
pub fn run(entry: &Entry, sink: &Sink) -> Option<Outcome> {
    let mut command = Command::new(env::current_exe().ok()?);
    command.args(env::args_os().skip(1)).env(PATH, &entry.path).env(STEM, &entry.stem);
    let flags = [(IS_LABELLED, entry.is_labelled), (IS_IN_FOLDER, entry.is_in_folder)];
    command.envs(flags.into_iter().filter_map(|(name, is_set)| is_set.then_some((name, "1"))));
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    if MEMORY_CAP.is_some() {
        command.envs(THRIFTY_ALLOCATOR);
    }
    super::files::refuse_standard_output(&entry.path).ok()?;
    let mut child = command.spawn().ok()?;

    let (mut results, messages) = (child.stdout.take()?, child.stderr.take()?);
    let messages = thread::scope(|scope| {
        let messages = scope.spawn(|| io::read_to_string(messages).unwrap_or_default());
        let mut block = vec![0; BLOCK];
        while let (false, Ok(len @ 1..)) = (is_abandoned(), results.read(&mut block)) {
            sink.result(&block[..len]);
        }
        drop(results);
        messages.join().unwrap_or_default()
    });
    for message in messages.lines().filter_map(|line| line.strip_prefix(PREFIX)) {
        sink.message(None, message.to_owned());
    }

    let status = child.wait().ok()?;
    let place = status.code().and_then(|code| usize::try_from(code - FIRST_STATUS).ok());
    Some(place.and_then(|place| OUTCOMES.get(place).copied()).unwrap_or_else(|| {
        let name = display_name(&entry.path);
        sink.fail(match messages.lines().find(|line| line.contains("memory allocation")) {
            Some(_) => format!("{name}: out of memory"),
            None if status.code().is_none() => {
                format!("{name}: stopped, most likely for lack of memory ({status})")
            }
            None => format!("{name}: stopped ({status})\n{messages}"),
        })
    }))
}

/// The one file to read, if this process is a child.
pub fn entry_of_child() -> Option<Entry> {
    let entry = Entry {
        path: Path::new(&env::var_os(PATH)?).into(),
        stem: env::var_os(STEM)?.into(),
        is_labelled: env::var_os(IS_LABELLED).is_some(),
        is_in_folder: env::var_os(IS_IN_FOLDER).is_some(),
    };
    // Whoever kills the parent means this process too.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_parent_process_death_signal(Some(rustix::process::Signal::KILL));
    Some(entry)
}

/// Ends a child.
pub fn exit(outcome: Outcome) -> ! {
    let place = OUTCOMES.iter().take_while(|&&it| it != outcome).count();
    std::process::exit(FIRST_STATUS + place as i32)
}
