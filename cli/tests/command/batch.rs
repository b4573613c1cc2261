//! What every subcommand shares, seen through `tokens`.

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use crate::{command, nomhtml, nomhtml_in};

pub fn folder_with(files: &[(&str, &[u8])]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, content) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    folder
}

/// `FILE=TEXT` for each text event.
fn texts(output: &str) -> Vec<String> {
    let describe = |line| {
        let event: Value = serde_json::from_str(line).unwrap();
        let file = event["file"].as_str().unwrap_or_default().replace('\\', "/");
        Some(format!("{file}={}", event["data"].as_str()?))
    };
    output.lines().filter_map(describe).collect()
}

#[test]
fn one_file_is_not_labelled_and_a_bad_one_stops_no_other() {
    let folder = folder_with(&[("a", b"1"), ("b", b"2")]);
    let one = nomhtml_in(folder.path(), &["tokens", "a"], "");
    assert_eq!(texts(&one.success()), ["=1"]);

    let run = nomhtml_in(folder.path(), &["tokens", "b", "missing", "-", "a"], "3");
    assert_eq!(texts(&run.stdout), ["b=2", "(standard input)=3", "a=1"]);
    assert!(run.stderr.starts_with("nomhtml: missing: "), "{run:?}");
    assert_eq!(run.code, 2);
}

#[test]
fn a_folder_is_read_by_name_whatever_the_extensions_but_not_its_hidden_files() {
    let files: [(_, &[u8]); 4] =
        [("in/c.xls", b"3"), ("in/b/deep", b"2"), ("in/a.html", b"1"), ("in/.git/config", b"0")];
    let run = nomhtml_in(folder_with(&files).path(), &["tokens", "in"], "");
    assert_eq!(texts(&run.success()), ["in/a.html=1", "in/b/deep=2", "in/c.xls=3"]);

    let empty = nomhtml_in(folder_with(&[]).path(), &["tokens", "."], "");
    assert_eq!((empty.code, &*empty.stderr), (2, "nomhtml: .: the folder has no files\n"));
}

#[test]
fn a_list_may_be_saved_on_windows() {
    let folder = folder_with(&[("é 1", b"1"), ("b", b"2")]);
    let list = "\u{FEFF}é 1\r\n\r\nb\r\n";
    let utf_16: Vec<_> = list.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for list in [list.as_bytes(), &utf_16] {
        let run = nomhtml_in(folder.path(), &["tokens", "--files-from", "-"], list);
        assert_eq!(texts(&run.success()), ["é 1=1", "b=2"]);
    }
}

#[test]
fn results_keep_their_order_when_later_files_finish_first() {
    let folder = folder_with(&[]);
    for index in 0..60 {
        let tags = "<br>".repeat(if index % 20 == 0 { 30_000 } else { 1 });
        fs::write(folder.path().join(format!("{index:02}")), format!("{tags}{index}")).unwrap();
    }
    let output = |jobs| nomhtml_in(folder.path(), &["tokens", "-j", jobs, "."], "").success();
    let parallel = output("7");
    let expected: Vec<_> = (0..60).map(|index| format!("./{index:02}={index}")).collect();
    assert_eq!(texts(&parallel), expected);
    assert!(parallel == output("1"));
}

#[test]
fn a_binary_file_is_named_as_such() {
    let mut random = fastrand::Rng::with_seed(1);
    let noise: Vec<_> = (0..4096).map(|_| random.u8(..)).collect();
    let cases: [(&[u8], _); 4] = [
        (b"BZh91AY&SY\0\0", "bzip2"),
        (b"PK\x03\x04\x14\0\x06\0", ".xlsx"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0", ".xls"),
        (&noise, "--encoding"),
    ];
    for (bytes, word) in cases {
        let run = nomhtml(&["tokens"], bytes);
        assert_eq!((run.code, &*run.stdout), (2, ""));
        assert!(run.stderr.contains(word), "{run:?}");
    }
}

#[test]
fn text_with_control_bytes_is_not_binary() {
    let utf_16 = "\u{FEFF}Größe<p>x</p>".encode_utf16();
    let cases = [
        utf_16.clone().flat_map(u16::to_le_bytes).collect(),
        utf_16.flat_map(u16::to_be_bytes).collect(),
        [&[0; 600][..], b"<p>x"].concat(),
        [b"<i>\xe9", &[1; 600][..], b"<p>x"].concat(),
        [b"\xe9 ", &[0; 600][..], b"<p>x</p>"].concat(),
    ];
    for bytes in cases {
        let run = nomhtml(&["tokens"], bytes);
        assert!(run.code == 0 && texts(&run.stdout).contains(&"=x".into()), "{run:?}");
    }
}

#[test]
fn utf_16_without_a_mark_is_pointed_out_and_can_be_named() {
    let bytes: Vec<_> = "<p>Größe".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(nomhtml(&["tokens"], &bytes).stderr.contains("--encoding utf-16le"));
    let named = nomhtml(&["tokens", "--encoding", "utf-16le"], &bytes);
    assert_eq!(texts(&named.success()), ["=Größe"]);
}

#[test]
fn an_unknown_encoding_is_an_error_that_names_it() {
    let run = nomhtml(&["tokens", "--encoding", "klingon"], "");
    assert_eq!(run.code, 2);
    assert!(run.stderr.contains("unknown encoding \"klingon\""), "{run:?}");
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let page = "<br>".repeat(100_000);
    let folder = folder_with(&[("a", page.as_bytes())]);
    for arguments in [&["tokens", "a"][..], &["tokens", "a", "a", "a"]] {
        let mut child = command(arguments).current_dir(&folder).spawn().unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
    }
}

#[cfg(unix)]
#[test]
fn the_file_that_takes_the_results_is_not_read() {
    let folder = folder_with(&[("a", b"1")]);
    let results = folder.path().join("results");
    let mut command = command(&["tokens", "--max-events", "99", "."]);
    command.current_dir(&folder).stdout(fs::File::create(&results).unwrap());
    let message = String::from_utf8(command.output().unwrap().stderr).unwrap();
    assert!(message.starts_with("nomhtml: ./results: not read"), "{message}");
    assert_eq!(texts(&fs::read_to_string(results).unwrap()), ["./a=1"]);
}

#[test]
fn help_has_examples_and_completions_know_the_flags() {
    for arguments in [&["--help"][..], &["tokens", "--help"]] {
        assert!(nomhtml(arguments, "").success().contains("Examples:\n  nomhtml tokens"));
    }
    assert!(nomhtml(&["completions", "bash"], "").success().contains("--chunk-size"));
}

#[test]
fn what_would_be_misread_is_named() {
    let cases: [(&[u8], _, _); 3] = [
        (b"<\0\0\0t\0\0\0d\0\0\0>\0\0\0", 2, "UTF-32"),
        (br#"<?mso-application progid="Excel.Sheet"?><Table><Row>"#, 0, "XML workbook"),
        (b"<meta charset=utf-8><table><td>\xbf\xe2", 0, "not valid UTF-8"),
    ];
    for (bytes, code, words) in cases {
        let run = nomhtml(&["tables"], bytes);
        assert!(run.code == code && run.stderr.contains(words), "{run:?}");
    }
}
