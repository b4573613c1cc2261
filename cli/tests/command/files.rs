//! Written files, closed pipes, budgets, repeated warnings and odd names.

use std::fs;
use std::path::Path;

use crate::batch::folder_with;
use crate::{command, nomhtml, nomhtml_in};

const TABLE: &[u8] = b"<table><td>1";

fn names_in(folder: &Path) -> Vec<String> {
    let name = |entry: std::io::Result<fs::DirEntry>| entry.unwrap().file_name().into_string();
    let mut names: Vec<_> = fs::read_dir(folder).unwrap().map(|it| name(it).unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_closed_pipe_loses_no_file_and_no_verdict() {
    let folder = folder_with(&[("in/z", b"<!doctype html><title>z</title><b></i>")]);
    for number in 0..60 {
        let page = "<!doctype html><title>t</title><table><tr><td>1</table>";
        fs::write(folder.path().join(format!("in/{number}")), page).unwrap();
    }
    for (arguments, code) in [(&["tables", "--out-dir", "o", "in"][..], 0), (&["check", "in"], 1)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = command(arguments).current_dir(&folder).stdout(writer).output().unwrap();
        assert_eq!(output.status.code(), Some(code));
    }
    assert_eq!(names_in(&folder.path().join("o")).len(), 60);
}

#[test]
fn a_file_that_cannot_be_finished_leaves_the_old_one_whole() {
    let page = format!("<table><td>{}", "\"".repeat(600_000));
    let folder = folder_with(&[("a", page.as_bytes()), ("o/a-1.csv", b"old")]);
    let arguments = ["tables", "--out-dir=o", "--force", "--max-output-per-byte=1", "a"];
    let run = nomhtml_in(folder.path(), &arguments, "");
    assert!(run.code == 2 && run.stderr.contains("--max-output-per-byte"), "{run:?}");
    assert_eq!(names_in(&folder.path().join("o")), ["a-1.csv"]);
    assert_eq!(fs::read(folder.path().join("o/a-1.csv")).unwrap(), b"old");
}

#[test]
fn no_two_inputs_share_a_name_and_none_is_too_long() {
    let deep = "<table><td>".repeat(150);
    let folder = folder_with(&[("stdin", TABLE), ("deep", deep.as_bytes())]);
    let arguments = ["tables", "--out-dir=o", "--force", "stdin", "-", "./stdin", "deep"];
    let printed = nomhtml_in(folder.path(), &arguments, TABLE).success();
    assert_eq!((printed.lines().count(), names_in(&folder.path().join("o")).len()), (153, 153));
}

#[test]
fn printed_bytes_are_charged_after_escaping_and_a_stream_earns_more() {
    let run = nomhtml(&["tokens", "--max-output-per-byte=1"], "<p>\u{1}".repeat(40_000));
    assert!(run.code == 2 && run.stderr.contains("--max-output-per-byte"), "{}", run.stderr);
    assert!(run.stdout.len() <= 1 << 20 && run.stdout.ends_with("}\n"));

    let long = format!("<!--{}-->", "a".repeat(1000)).repeat(3000);
    assert!(nomhtml(&["tokens", "--max-output-per-byte=2"], long).success().len() > 3_000_000);
}

#[test]
fn repeated_warnings_are_summed_up() {
    let folder = folder_with(&[("a", b"<p>caf\xE9 cr\xE8me")]);
    let arguments = [&["text"][..], &["a"; 8]].concat();
    let stderr = nomhtml_in(folder.path(), &arguments, "").stderr;
    assert_eq!(
        stderr.matches("windows-1252 is a guess; if it is wrong, give --encoding").count(),
        5
    );
    assert!(stderr.ends_with("3 more pages: the encoding is a guess; --all-warnings lists them\n"));
    let all = nomhtml_in(folder.path(), &[&arguments[..], &["--all-warnings"]].concat(), "");
    assert_eq!(all.stderr.matches("windows-1252").count(), 8);
}

#[test]
fn messages_hold_no_escape_sequence_but_piped_results_do() {
    for name in ["\x1b[2J\u{9b}", "--\x1b[2J\u{9b}"] {
        let stderr = nomhtml(&["text", name], "").stderr;
        assert!(stderr.contains("\\u009b") && !stderr.contains(['\x1b', '\u{9b}']), "{stderr:?}");
    }
    assert_eq!(nomhtml(&["text"], "<p>\x1b[2J").success(), "\x1b[2J\n");
}

#[cfg(target_os = "linux")]
#[test]
fn a_list_names_files_by_their_bytes() {
    use std::os::unix::ffi::OsStrExt;

    let folder = folder_with(&[("é", b"1"), ("a\nb", b"3")]);
    fs::write(folder.path().join(std::ffi::OsStr::from_bytes(b"\xE9")), "2").unwrap();
    let read = |list: &[u8]| nomhtml_in(folder.path(), &["text", "--files-from=-"], list).success();
    assert_eq!(read(b"\xC3\xA9\n\xE9\n"), "==> é <==\n1\n==> \u{FFFD} <==\n2\n");
    assert_eq!(read(b"a\nb\0"), "==> a\nb <==\n3\n");
}

#[cfg(unix)]
#[test]
fn what_cannot_be_listed_says_why() {
    let folder = folder_with(&[("a", b"1")]);
    std::os::unix::fs::symlink("gone", folder.path().join("link")).unwrap();
    let run = nomhtml_in(folder.path(), &["text", "."], "");
    assert!(run.code == 2 && run.stderr.contains("./link: No such file"), "{run:?}");
}

#[cfg(unix)]
#[test]
fn a_file_past_what_a_tree_holds_is_refused_unread() {
    let folder = folder_with(&[("a", b"<p>"), ("b", b"1")]);
    let file = fs::File::options().write(true).open(folder.path().join("a")).unwrap();
    file.set_len(1 << 40).unwrap();
    let run = nomhtml_in(folder.path(), &["text", "a", "b"], "");
    assert_eq!((run.code, &*run.stdout), (2, "==> b <==\n1\n"));
    assert!(run.stderr.contains("1073741824"), "{run:?}");
}

/// Runs the command on `files`, with this many KiB of address space.
#[cfg(target_os = "linux")]
fn under_cap(cap: u32, arguments: &str, files: &[(&str, &[u8])]) -> std::process::Output {
    let script = format!(r#"ulimit -v {cap}; exec "$0" {arguments}"#);
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_nomhtml")]);
    let folder = folder_with(files);
    shell.current_dir(&folder).output().unwrap()
}

#[cfg(target_os = "linux")]
#[test]
fn a_cap_is_not_spent_on_addresses_that_are_only_reserved() {
    let page = format!("<table>{}", format!("<tr>{}", "<td>1234".repeat(10)).repeat(250_000));
    let output = under_cap(700_000, "tables --list a", &[("a", page.as_bytes())]);
    assert!(output.stdout.starts_with(b"1 250000 x 10 "), "{output:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn running_out_of_memory_is_an_error_of_one_file() {
    let page = "<p>a".repeat(5_000_000);
    let output = under_cap(300_000, "text -j1 a b", &[("a", page.as_bytes()), ("b", b"1")]);
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(message.starts_with("nomhtml: a: out of memory"), "{message}");
    assert_eq!((output.status.code(), &*output.stdout), (Some(2), &b"==> b <==\n1\n"[..]));
}
