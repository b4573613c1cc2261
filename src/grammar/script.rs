//! The inside of `<script>`, where `<!--` and then `<script>` can hide the end tag.

use nom::branch::alt;
use nom::combinator::value;

use super::class::{LESS_THAN, LESS_THAN_OR_DASH, TAG_NAME_END};
use super::combinator::{ahead, content_so_far};
use super::input::Input;
use super::leaf::{byte, eof, keyword, literal, one_of};
use super::rule::Rule;
use super::state::SpecState::*;
use super::text::Content::{DoubleEscapedScript, EscapedScript, Script};
use super::text::Stop::Switch;
use super::text::{Stretch, element_end, end_at};

/// A script, up to the end tag of `element` or a `<!--`.
///
/// - `<script>a<b<!--></script>` ⇒ `<script> "a<b<!-->" </script>`
#[inline(always)]
pub fn unescaped<I: Input>(element: &str) -> impl Rule<I, Stretch> {
    let less_than = || byte(b'<').states(&[ScriptDataLessThanSignState]);
    // The dashes are left, because they also count towards `-->`.
    let escape = (less_than(), byte(b'!'), ahead(literal("--")))
        .states(&[ScriptDataEscapeStartState, ScriptDataEscapeStartDashState]);
    let end = alt((element_end(element), value(Switch(EscapedScript), escape)));
    content_so_far(LESS_THAN, less_than(), end).rule("unescaped", &[ScriptDataState])
}

/// A script after `<!--`, up to the end tag of `element`, a `-->` or a `<script>`.
///
/// - `<script><!--</script>` ⇒ `<script> "<!--" </script>`
#[inline(always)]
pub fn escaped<I: Input>(element: &str) -> impl Rule<I, Stretch> {
    let dash = || byte(b'-').states(&[ScriptDataEscapedDashState]);
    let less_than = || byte(b'<').states(&[ScriptDataEscapedLessThanSignState]);
    let close = (dash(), literal("->")).states(&[ScriptDataEscapedDashDashState]);
    let inner_script = (less_than(), keyword("script"), one_of(TAG_NAME_END))
        .states(&[ScriptDataDoubleEscapeStartState]);
    let end = alt((
        element_end(element),
        value(Switch(Script), close),
        value(Switch(DoubleEscapedScript), inner_script),
    ));
    content_so_far(LESS_THAN_OR_DASH, alt((dash(), less_than())), end)
        .rule("escaped", &[ScriptDataEscapedState])
}

/// A script after `<!--` and `<script>`, up to a `-->` or a `</script>`, neither of which ends it.
///
/// - `<script><!--<script></script></script>` ⇒ `<script> "<!--<script></script>" </script>`
/// - `<script><!--<script>--></script>` ⇒ `<script> "<!--<script>-->" </script>`
#[inline(always)]
pub fn double_escaped<I: Input>() -> impl Rule<I, Stretch> {
    let dash = || byte(b'-').states(&[ScriptDataDoubleEscapedDashState]);
    let less_than = || byte(b'<').states(&[ScriptDataDoubleEscapedLessThanSignState]);
    let close = (dash(), literal("->")).states(&[ScriptDataDoubleEscapedDashDashState]);
    let inner_end = (less_than(), keyword("/script"), one_of(TAG_NAME_END))
        .states(&[ScriptDataDoubleEscapeEndState]);
    let end =
        alt((value(Switch(Script), close), value(Switch(EscapedScript), inner_end), end_at(eof())));
    content_so_far(LESS_THAN_OR_DASH, alt((dash(), less_than())), end)
        .rule("double_escaped", &[ScriptDataDoubleEscapedState])
}
