//! The inside of `<script>`, where `<!--` and then `<script>` can hide the end tag.

use nom::branch::alt;
use nom::combinator::value;

use super::class::{LESS_THAN, LESS_THAN_OR_DASH, TAG_NAME_END};
use super::combinator::{ahead, content_so_far};
use super::leaf::{any, keyword, literal, one_of};
use super::text::{Stop, Text, element_end, end_of_file};
use super::{Input, Rule};

/// - `<script><!--></script>` ⇒ `<script> "<!-->" </script>`
///
/// Spec: `#script-data-state` to `#script-data-escape-start-dash-state`.
#[inline(always)]
pub fn unescaped<I: Input>(element: &str) -> impl Rule<I, Text> {
    // The dashes are left, because they also count towards `-->`.
    let escape = (literal("<!"), ahead(literal("--")));
    let end = alt((element_end(element), value(Stop::Escaped, escape)));
    content_so_far(LESS_THAN, any(), end)
}

/// - `<script><!--</script>` ⇒ `<script> "<!--" </script>`
///
/// Spec: `#script-data-escaped-state` to `#script-data-double-escape-start-state`.
#[inline(always)]
pub fn escaped<I: Input>(element: &str) -> impl Rule<I, Text> {
    let end = alt((
        element_end(element),
        value(Stop::Unescaped, literal("-->")),
        value(Stop::DoubleEscaped, (keyword("<script"), one_of(TAG_NAME_END))),
    ));
    content_so_far(LESS_THAN_OR_DASH, any(), end)
}

/// - `<script><!--<script></script></script>` ⇒ `<script> "<!--<script></script>" </script>`
///
/// Spec: `#script-data-double-escaped-state` to `#script-data-double-escape-end-state`.
#[inline(always)]
pub fn double_escaped<I: Input>() -> impl Rule<I, Text> {
    let end = alt((
        value(Stop::Unescaped, literal("-->")),
        value(Stop::Escaped, (keyword("</script"), one_of(TAG_NAME_END))),
        end_of_file(),
    ));
    content_so_far(LESS_THAN_OR_DASH, any(), end)
}
