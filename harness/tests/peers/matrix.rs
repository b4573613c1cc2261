use nomhtml::dom::{Document, Tag};
use nomhtml_harness::matrix::{Html, Matrix};
use nomhtml_harness::peers::Html5gum;
use nomhtml_harness::reference::Html5ever;
use nomhtml_harness::{Case, Failure, Implementation, Token};

/// Right, except that it loses the tag `<script>`. Its name is markup too.
struct NoScripts;

impl Implementation for NoScripts {
    fn name(&self) -> &str {
        "<script>name</script>"
    }

    fn tokenize(&self, case: &Case) -> Result<Vec<Token>, Failure> {
        let mut tokens = Html5ever::default().tokenize(case)?;
        tokens.retain(|token| !matches!(token, Token::StartTag { name, .. } if name == "script"));
        Ok(tokens)
    }
}

#[test]
fn the_matrix_shows_who_is_alone_and_keeps_markup_as_text() {
    let matrix = Matrix::measure(&[&Html5ever::default(), &Html5gum, &NoScripts], 1, 500).unwrap();
    assert_eq!(matrix.differences[0][1], 0);
    assert!(matrix.differences[0][3] > 0);
    assert_eq!(matrix.differences[0][3], matrix.differences[3][1]);
    assert!(matrix.to_string().contains(r#" = = = A  "<script>""#), "{matrix}");

    let page = Document::parse(&Html(&matrix).to_string()).unwrap();
    assert!(!page.root().elements().any(|element| element.is(Tag::Script)));
    let text = page.root().text();
    assert!(text.contains(NoScripts.name()) && text.contains(r#""<script>""#));
}
