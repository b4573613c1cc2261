//! Blocks that hold declarations and no rules: `style` attributes and `@property`.

use cssparser::{
    AtRuleParser, CowRcStr, DeclarationParser, Parser, ParserState, QualifiedRuleParser,
    RuleBodyItemParser, RuleBodyParser,
};

use super::declaration::Declaration;
use super::values::{Page, Parsed, word};
use super::variables::Registration;

/// The declarations of a `style` attribute.
pub(super) fn inline<'a>(css: &'a str, page: &Page) -> Vec<Declaration<'a>> {
    let context = page.context();
    let parsed = declaration_list(css, |name, input| Declaration::parse(name, input, &context));
    parsed.into_iter().flatten().collect()
}

/// The body of an `@property` rule.
pub(super) fn registration<'a>(body: &mut Parser<'a>) -> Option<Registration<'a>> {
    let (mut has_syntax, mut inherits, mut initial) = (false, None, None);
    declaration_list(rest(body), |name, input| {
        match &*name.to_ascii_lowercase() {
            "syntax" => has_syntax = input.expect_string().is_ok(),
            "inherits" => inherits = word(input, "true false"),
            "initial-value" => initial = Some(rest(input)),
            _ => {}
        }
        Ok(())
    });
    has_syntax.then_some(Registration { inherits: inherits? == "true", initial })
}

fn rest<'a>(input: &mut Parser<'a>) -> &'a str {
    let start = input.position();
    while input.next().is_ok() {}
    input.slice_from(start)
}

/// Calls `parse` for each declaration in a block that holds no rules, and keeps what is valid.
pub(super) fn declaration_list<'a, T>(
    css: &'a str,
    parse: impl FnMut(CowRcStr<'a>, &mut Parser<'a>) -> Parsed<T>,
) -> Vec<T> {
    RuleBodyParser::new(&mut Parser::new(css), &mut ListReader(parse)).flatten().collect()
}

struct ListReader<F>(F);

impl<'a, T, F: FnMut(CowRcStr<'a>, &mut Parser<'a>) -> Parsed<T>> DeclarationParser<'a>
    for ListReader<F>
{
    type Declaration = T;
    type Error = ();

    fn parse_value(
        &mut self,
        name: CowRcStr<'a>,
        input: &mut Parser<'a>,
        _: &ParserState,
    ) -> Parsed<T> {
        self.0(name, input)
    }
}

impl<'a, T, F: FnMut(CowRcStr<'a>, &mut Parser<'a>) -> Parsed<T>> AtRuleParser<'a>
    for ListReader<F>
{
    type Prelude = ();
    type AtRule = T;
    type Error = ();
}

impl<'a, T, F: FnMut(CowRcStr<'a>, &mut Parser<'a>) -> Parsed<T>> QualifiedRuleParser<'a>
    for ListReader<F>
{
    type Prelude = ();
    type QualifiedRule = T;
    type Error = ();
}

impl<'a, T, F: FnMut(CowRcStr<'a>, &mut Parser<'a>) -> Parsed<T>> RuleBodyItemParser<'a, T, ()>
    for ListReader<F>
{
    fn parse_declarations(&self) -> bool {
        true
    }

    fn parse_qualified(&self) -> bool {
        false
    }
}
