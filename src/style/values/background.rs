//! The `background` shorthand. Only its colour is kept, but the rest decides whether it is valid:
//! pages list one gradient for each old browser, and rely on the others being skipped.

use cssparser::{Parser, Token};

use super::context::Context;
use super::numeric::Units;
use super::parsed::{Parsed, invalid, required, word};
use crate::select::is_listed;
use crate::style::computed::Color;
use crate::style::properties::Style;

const KEYWORDS: &str = "left right top bottom center auto cover contain repeat repeat-x repeat-y \
    no-repeat space round scroll fixed local border-box padding-box content-box text";

const IMAGE_FUNCTIONS: &str = "url image-set paint -webkit-image-set -webkit-cross-fade \
    -webkit-gradient -webkit-linear-gradient -webkit-radial-gradient \
    -webkit-repeating-linear-gradient -webkit-repeating-radial-gradient";

const GRADIENTS: &str = "linear-gradient radial-gradient conic-gradient \
    repeating-linear-gradient repeating-radial-gradient repeating-conic-gradient";

pub(in crate::style) fn background(
    input: &mut Parser<'_>,
    context: &Context<'_>,
    style: &mut Style,
) -> Parsed<()> {
    let mut colors = input.parse_comma_separated(|input| layer(input, context))?;
    style.background_color = colors.pop().flatten().unwrap_or(Color::TRANSPARENT);
    // Only the last layer may have a colour.
    required(colors.iter().all(Option::is_none).then_some(()))
}

/// One layer's colour. The order of positions, sizes and keywords is not checked.
fn layer(input: &mut Parser<'_>, context: &Context<'_>) -> Parsed<Option<Color>> {
    let (mut color, mut has_image) = (None, false);
    loop {
        if word(input, KEYWORDS).is_some()
            || Units::of(context).skip_length(input)
            || input.try_parse(|input| input.expect_delim('/')).is_ok()
        {
        } else if !has_image && input.try_parse(image).is_ok() {
            has_image = true;
        } else if color.is_none() {
            color = Some(Color::parse_standard(input, context)?);
        } else {
            return invalid();
        }
        if input.is_exhausted() {
            return Ok(color);
        }
    }
}

fn image(input: &mut Parser<'_>) -> Parsed<()> {
    let name = match input.next()? {
        Token::UnquotedUrl(_) => return Ok(()),
        Token::Ident(name) if name.eq_ignore_ascii_case("none") => return Ok(()),
        Token::Function(name) => name.to_ascii_lowercase(),
        _ => return invalid(),
    };
    input.parse_nested_block(|input| {
        // Only the prefixed gradients may start with a bare side.
        let known = is_listed(IMAGE_FUNCTIONS, &name)
            || is_listed(GRADIENTS, &name) && word(input, "left right top bottom center").is_none();
        input.expect_no_error_token()?;
        required(known.then_some(()))
    })
}
