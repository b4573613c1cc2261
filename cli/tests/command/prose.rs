//! `text` and `markdown`, and what the commands that extract say of lost content.

use std::fs;

use crate::{nomhtml, nomhtml_in};

const PAGE: &str = "<nav>x</nav><main><h1>a</h1><a href=b>b<i class=ad>x</i></a></main><p id=c>c";

#[test]
fn parts_of_a_page_are_chosen_and_removed() {
    let flags =
        ["--select", "main", "--select", "#c", "--remove", ".ad", "--base", "http://a.example"];
    let run = |command| nomhtml(&[&[command], &flags[..]].concat(), PAGE).success();
    assert_eq!(run("text"), "a\n\nb\n\nc\n");
    assert_eq!(run("markdown"), "# a\n\n[b](http://a.example/b)\n\nc\n");

    let missing = nomhtml(&["markdown", "--select", "article"], PAGE);
    assert_eq!((missing.code, &*missing.stdout), (1, ""));
    assert!(missing.stderr.contains("--select"), "{missing:?}");
    assert_eq!(nomhtml(&["text", "--remove", "a["], PAGE).code, 2);

    let table = "<table><tr><td>1<sup>x</sup><td class=ad>x<td>2";
    let csv = nomhtml(&["tables", "--format", "csv", "--remove", "sup, .ad"], table).success();
    assert_eq!(csv.trim_end(), "1,2");
}

#[test]
fn each_page_goes_to_a_file_of_its_own() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.html"), "<h1>a").unwrap();
    for (command, name, content) in
        [("text", "a.html.txt", "a\n"), ("markdown", "a.html.md", "# a\n")]
    {
        let run = || nomhtml_in(folder.path(), &[command, "--out-dir", "out", "a.html"], "");
        assert!(run().success().trim_end().ends_with(name));
        assert_eq!(fs::read_to_string(folder.path().join("out").join(name)).unwrap(), content);
        assert!(run().stderr.contains("--force"));
    }
}

#[test]
fn lost_content_gets_a_message() {
    let says = |command, html: &str, message| nomhtml(&[command], html).stderr.contains(message);
    for command in ["text", "markdown", "tables", "links", "meta"] {
        assert!(says(command, "a\n<p class='b>c</p>", "line 2: a quote"), "{command}");
        let frameset = says(command, "<frameset><frame src=sheet.htm>", "sheet.htm");
        assert_eq!(frameset, command != "meta", "{command}");
    }
    let hidden = format!("a<p hidden>{}", "words ".repeat(20));
    for command in ["text", "markdown"] {
        assert!(says(command, &hidden, "--hidden"), "{command}");
        assert!(nomhtml(&[command, "--hidden"], &hidden).success().contains("words"));
    }
}

#[test]
fn a_repeated_address_is_refused_with_its_flag() {
    let base = format!("<base href=http://a.example/{}/>", "x".repeat(100_000));
    let html = base + &"<link rel=a href=b><a href=c>d</a>".repeat(1000);
    for command in ["markdown", "links", "meta"] {
        let run = nomhtml(&[command, "--max-work-per-byte", "1"], &html);
        assert!(run.code == 2 && run.stderr.contains("--max-work-per-byte"), "{}", run.stderr);
    }
}

#[test]
fn a_quote_that_runs_into_a_later_tag_is_reported_with_its_line() {
    let page = "<table>\n<tr><td class=\"a>1\n<tr><td class=\"b\">2</table>";
    for page in [page.to_owned(), page.replace('\n', "\r\n").replace('"', "'")] {
        for arguments in [&["text"][..], &["tables"], &["select", "td"]] {
            let run = nomhtml(arguments, &page);
            assert!(
                run.code == 0 && run.stderr.contains("line 2: a quote is not closed"),
                "{run:?}"
            );
        }
    }
    let on_purpose = "<a title='<b>x</b> a=' data-image='<img src=x>QQ==' href='?a<b='>y</a>";
    assert_eq!(nomhtml(&["text"], on_purpose).success(), "y\n");
}

#[test]
fn select_reports_lost_markup_but_not_frames() {
    assert!(nomhtml(&["select", "p"], "<p>a\n<!-- <p>b").stderr.contains("line 2: a comment"));
    let frames = "<frameset><frame src=a.htm></frameset>";
    assert_eq!(nomhtml(&["select", "frame", "-a", "src"], frames).success(), "a.htm\n");
}
