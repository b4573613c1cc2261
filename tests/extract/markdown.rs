use nomhtml::Limit;
use nomhtml::extract::{self, Resolver, View};

use super::parse;

fn converted(html: &str) -> Result<String, nomhtml::LimitError> {
    let document = parse(html);
    let resolver = Resolver::new(&document, Some(&"https://a.example/d/".parse().unwrap()));
    extract::markdown(document.root(), View::default(), &resolver)
}

fn check(cases: &[(&str, &str)]) {
    for &(html, expected) in cases {
        assert_eq!(converted(html).unwrap(), format!("{expected}\n"), "{html}");
    }
}

#[test]
fn blocks() {
    assert_eq!(converted("<p> <b></b><ul><li></ul><hr>").unwrap(), "");
    check(&[
        (
            "<h1><b>a</b><br>b</h1>c<br>d<br><br>e<div>f</div><p>&nbsp;<hr><hr>g",
            "# a b\n\nc  \nd\n\ne\n\nf\n\n---\n\ng",
        ),
        (
            "<blockquote><p>a<blockquote>b</blockquote>c</blockquote><blockquote>d",
            "> a\n>\n> > b\n>\n> c\n\n> d",
        ),
        ("<pre class='x language-c++'>a\n\n  ```<b>b</b>\n</pre>", "````c++\na\n\n  ```b\n````"),
        ("<ul><li><pre><code class='lang-a`b'>a&#13;# b</code></pre>", "- ```\n  a\n  # b\n  ```"),
        ("a<script>x</script><i hidden>x</i> 7<sup>3</sup>", "a 7^3"),
    ]);
}

#[test]
fn lists() {
    check(&[
        (
            "<ul><li>a<ol><li>b<li><p>c<p>d</ol><li><li><h3>e</ul>f",
            "- a\n  1. b\n  2. c\n\n     d\n- ### e\n\nf",
        ),
        ("<ol start=9><li>a<li>b<ul><li>c</ul><li value=3>d", "9. a\n10. b\n    - c\n3) d"),
        ("<ul><li>a</ul><ul><li>b<ol start=2><li>c", "- a\n\n* b\n\n  2. c"),
        ("<ol type=a><li>a<li><li>b</ol>c", "- a. a\n- c. b\n\nc"),
        ("<ul><li>a</li><ul><li>b</ul><li>c", "- a\n  - b\n- c"),
    ]);
}

#[test]
fn emphasis_is_written_only_where_it_works() {
    check(&[
        ("<b>a <i>b</i> </b>c <s>d</s> <b>e</b><b>f</b>", "**a *b*** c ~~d~~ **ef**"),
        (
            "a<b>b</b>c a<b>(b)</b>c <b>Note:</b>d <b>&nbsp;e&nbsp;</b>f",
            "a**b**c a(b)c **Note**:d \u{a0}**e**\u{a0}f",
        ),
        ("<b>a<p>b</b> <span style=font-style:italic>c", "**a**\n\n**b** *c*"),
        (
            "<code>a*<b>b</b></code><kbd>`</kbd> <code><a href=c>c</a>d</code>",
            "`` a*b` `` [`c`](https://a.example/d/c)`d`",
        ),
    ]);
}

#[test]
fn links_and_images() {
    check(&[
        ("!<a href='b (1)?c&amp;lt;'>^a</a>", r"\![\^a](https://a.example/d/b%20\(1\)?c&amp;lt;)"),
        ("<a href=/><h2>a</h2>b</a>", "## [a](https://a.example/)\n\n[b](https://a.example/)"),
        (
            "<a href=/><img src=/i alt='[a]\nb'></a>",
            r"[![\[a\] b](https://a.example/i)](https://a.example/)",
        ),
        (
            "<img src=data:, data-src=/i><img src=/x width=1><a href=/x></a>",
            "![](https://a.example/i)",
        ),
        ("<a href=/ aria-label=Home><svg></svg></a>", "[Home](https://a.example/)"),
    ]);
}

#[test]
fn text_stays_text_and_no_script_gets_through() {
    check(&[
        (
            "# a<p>1. b<p>- c<br>===<p>&lt;b> *d* [e](f)",
            "\\# a\n\n1\\. b\n\n\\- c  \n\\===\n\n&lt;b&gt; \\*d\\* \\[e\\](f)",
        ),
        (
            "<a href=' Java\tScript:x'>a</a> <a href=data:text/html,x>b</a> <a href=file:///x>c",
            "a b c",
        ),
        ("<img src=javascript:x alt=a>", "![a]()"),
    ]);
}

#[test]
fn depth_costs_no_more_than_length() {
    let markdown = converted(&"<blockquote><ul><li>a".repeat(20_000)).unwrap();
    assert_eq!(markdown.matches('a').count(), 20_000);
    assert!(markdown.lines().all(|line| line.len() < 100));
}

#[test]
fn a_repeated_address_is_charged() {
    let html = format!("<p><a href={}>{}", "x".repeat(100_000), "<p>a".repeat(10_000));
    assert!(matches!(converted(&html).unwrap_err().limit, Limit::Memory | Limit::Work));
}

#[test]
fn tables_of_data_are_kept_and_frames_are_not() {
    check(&[
        (
            "<table><caption>1. a<tr><th>b<th>c<tr><td><a href=/>d|</a><p><code>e|</code><td><b>5",
            "1\\. a\n\n| b | c |\n| --- | --- |\n| [d\\|](https://a.example/) `e\\|` | **5** |",
        ),
        (
            "<ul><li><table><tr><th>a<th><th colspan=2>2031<tr><td>b<td><td><b>$</b><td><b>5</b></table>c",
            "- | a | 2031 |\n  | --- | --- |\n  | b | $**5** |\n\n  c",
        ),
        (
            "<table><tr><th>a<th>b<tr><td>c<td>d<table><tr><th>e<th>f<tr><td>1<td>2</table>g</table>",
            "| a | b |\n| --- | --- |\n| c | d (table 1) g |\n\nTable 1\n\n| e | f |\n| --- | --- |\n| 1 | 2 |",
        ),
        (
            "<table><tfoot><td>e<td>3<tbody><td>c<td><tr><td>d<td>2<thead><th>a<th>b</table>",
            "| a | b |\n| --- | --- |\n| c |  |\n| d | 2 |\n| e | 3 |",
        ),
        (
            "<table><tr><th>a<th colspan=2>b<tr><td>c<td><code>(5</code><td><code>)</table>",
            "| a | b |\n| --- | --- |\n| c | `(5` `)` |",
        ),
        (
            "<table><td><h1>a</h1><td><table><tr><th>b<th>c<tr><td>1<td>2</table><tr><td>d<td>e",
            "# a\n\n| b | c |\n| --- | --- |\n| 1 | 2 |\n\nd e",
        ),
    ]);
}
