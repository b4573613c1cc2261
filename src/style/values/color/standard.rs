//! Keywords, hex digits, and `rgb()`, `oklch()`, `color-mix()` and the other colour functions.
//!
//! The `color` crate's own parser takes neither `calc()` nor relative colours, and accepts what
//! browsers refuse, so the arguments are read here.

use color::{ColorSpaceTag, DynamicColor, Flags, HueDirection, Missing, Srgb};
use cssparser::{Parser, Token};

use super::legacy;
use crate::style::computed::color::{Color, Form, SPACES, has_own_function};
use crate::style::values::context::{Context, Value};
use crate::style::values::numeric::{Quantity, Units};
use crate::style::values::parsed::{Parsed, invalid, required, word};

impl Color {
    /// A colour, without the quirk that lets `#` be left out.
    pub(in crate::style::values) fn parse_standard(
        input: &mut Parser<'_>,
        context: &Context<'_>,
    ) -> Parsed<Self> {
        match input.next()?.clone() {
            Token::Hash(digits) | Token::IDHash(digits) => required(Self::from_hex(&digits)),
            Token::Ident(name) => required(keyword(&name.to_ascii_lowercase(), context)),
            Token::Function(name) => input
                .parse_nested_block(|input| function(&name.to_ascii_lowercase(), input, context)),
            _ => invalid(),
        }
    }
}

impl Value for Color {
    fn parse(input: &mut Parser<'_>, context: &Context<'_>) -> Parsed<Self> {
        match input.try_parse(|input| Self::parse_standard(input, context)) {
            Err(_) if context.page.quirks => required(legacy::hashless(input.next()?)),
            parsed => parsed,
        }
    }
}

/// The system colours are those of Chromium's light theme.
fn keyword(name: &str, context: &Context<'_>) -> Option<Color> {
    let rgb = match name {
        "currentcolor" => return Some(context.style.color),
        "transparent" => return Some(Color::TRANSPARENT),
        "-webkit-link" => return Some(context.page.link_color),
        "-internal-body-color" if context.built_in => return Some(context.page.body_color),
        "highlight" => return Some(Color(Form::Rgba([0, 65, 198, 204]))),
        "linktext" => return Some(Color::LINK),
        "accentcolor" => 0x0075ff,
        "activetext" | "-webkit-activelink" => 0xff0000,
        "graytext" | "inactivecaptiontext" => 0x808080,
        "mark" => 0xffff00,
        "selecteditem" => 0x1967d2,
        "visitedtext" => 0x551a8b,
        "buttonface" | "buttonhighlight" | "buttonshadow" | "threedface" => 0xefefef,
        "accentcolortext" | "activecaption" | "appworkspace" | "background" | "canvas"
        | "field" | "highlighttext" | "inactivecaption" | "infobackground" | "menu"
        | "scrollbar" | "selecteditemtext" | "window" => 0xffffff,
        "activeborder" | "buttonborder" | "buttontext" | "canvastext" | "captiontext"
        | "fieldtext" | "inactiveborder" | "infotext" | "marktext" | "menutext"
        | "threeddarkshadow" | "threedhighlight" | "threedlightshadow" | "threedshadow"
        | "windowframe" | "windowtext" => 0x000000,
        _ => return Color::from_name(name),
    };
    Some(Color::opaque(rgb))
}

fn function(name: &str, input: &mut Parser<'_>, context: &Context<'_>) -> Parsed<Color> {
    match name {
        "color-mix" => mix(input, context),
        "light-dark" => {
            let light = Color::parse_standard(input, context)?;
            input.expect_comma()?;
            Color::parse_standard(input, context).map(|_dark| light)
        }
        _ => components(name, input, context),
    }
}

/// One component of a colour function.
#[derive(Clone, Copy)]
struct Channel {
    name: &'static str,
    /// The number that 100% stands for; `None` for a hue.
    whole: Option<f64>,
    range: (f64, f64),
}

impl Channel {
    const ALPHA: Self = Self::bounded("alpha", 1.0);
    const HUE: Self = Self { name: "h", whole: None, range: (0.0, 360.0) };

    const fn bounded(name: &'static str, whole: f64) -> Self {
        Self { name, whole: Some(whole), range: (0.0, whole) }
    }

    const fn open(name: &'static str, whole: f64) -> Self {
        Self { name, whole: Some(whole), range: (f32::MIN as f64, f32::MAX as f64) }
    }

    const fn positive(name: &'static str, whole: f64) -> Self {
        Self { name, whole: Some(whole), range: (0.0, f32::MAX as f64) }
    }

    fn all(space: ColorSpaceTag, is_rgb: bool) -> [Self; 4] {
        use ColorSpaceTag::{Hsl, Hwb, Lab, Lch, Oklab, Oklch, XyzD50, XyzD65};
        let (bounded, open) = (Self::bounded, Self::open);
        let [a, b, c] = match space {
            _ if is_rgb => ["r", "g", "b"].map(|name| bounded(name, 255.0)),
            Hsl => [Self::HUE, Self::positive("s", 100.0), bounded("l", 100.0)],
            Hwb => [Self::HUE, bounded("w", 100.0), bounded("b", 100.0)],
            Lab => [bounded("l", 100.0), open("a", 125.0), open("b", 125.0)],
            Lch => [bounded("l", 100.0), Self::positive("c", 150.0), Self::HUE],
            Oklab => [bounded("l", 1.0), open("a", 0.4), open("b", 0.4)],
            Oklch => [bounded("l", 1.0), Self::positive("c", 0.4), Self::HUE],
            XyzD50 | XyzD65 => ["x", "y", "z"].map(|name| open(name, 1.0)),
            _ => ["r", "g", "b"].map(|name| open(name, 1.0)),
        };
        [a, b, c, Self::ALPHA]
    }

    fn resolve(self, quantity: Quantity) -> Parsed<f64> {
        let value = match (quantity, self.whole) {
            (Quantity::Number(hue) | Quantity::Degrees(hue), None) if !hue.is_finite() => 0.0,
            (Quantity::Number(hue) | Quantity::Degrees(hue), None) => hue.rem_euclid(360.0),
            (Quantity::Number(value), _) => value,
            (Quantity::Percent(percent), Some(whole)) => percent * whole / 100.0,
            _ => return invalid(),
        };
        Ok(value.clamp(self.range.0, self.range.1))
    }
}

fn components(name: &str, input: &mut Parser<'_>, context: &Context<'_>) -> Parsed<Color> {
    let origin = word(input, "from").map(|_| Color::parse_standard(input, context)).transpose()?;
    let is_rgb = matches!(name, "rgb" | "rgba");
    let space = required(match name {
        "rgb" | "rgba" => Some(ColorSpaceTag::Srgb),
        "hsla" => Some(ColorSpaceTag::Hsl),
        "color" => space_named(input.expect_ident()?).filter(|space| !has_own_function(*space)),
        _ => space_named(name).filter(|space| has_own_function(*space)),
    })?;
    let channels = Channel::all(space, is_rgb);
    let scales = if is_rgb { [255.0, 255.0, 255.0, 1.0] } else { [1.0; 4] };
    let named = origin.map(|origin| {
        let values = origin.to_dynamic().convert(space).components;
        [0, 1, 2, 3].map(|at| (channels[at].name, f64::from(values[at]) * scales[at]))
    });
    let units = Units { channels: named.as_ref().map_or(&[], |named| named), ..Units::of(context) };

    let may_have_commas = origin.is_none() && (is_rgb || space == ColorSpaceTag::Hsl);
    let mut written = match input.try_parse(|input| with_commas(input, units, is_rgb)) {
        Ok(written) if may_have_commas => written,
        Ok(_) => return invalid(),
        Err(_) => with_spaces(input, units)?,
    };
    if written.len() == 3 {
        written.push(Some(Quantity::Number(named.map_or(1.0, |named| named[3].1))));
    }
    let mut values = [None; 4];
    for (at, quantity) in written.into_iter().enumerate() {
        let value = quantity.map(|quantity| channels[at].resolve(quantity)).transpose()?;
        values[at] = value.map(|value| (value / scales[at]) as f32);
    }

    let color = from_components(space, values);
    if origin.is_none() && (is_rgb || matches!(space, ColorSpaceTag::Hsl | ColorSpaceTag::Hwb)) {
        // The nudge keeps exact halves, which conversion may leave a hair short, rounding up.
        let srgb = color.to_alpha_color::<Srgb>().components;
        return Ok(Color(Form::Rgba(srgb.map(|value| (value * 255.0 + 1e-4).round() as u8))));
    }
    Ok(Color::calculated(color))
}

/// `rgb(1, 2, 3)` or `hsl(1, 2%, 3%, 0.5)`, which are strict about percentages.
fn with_commas(
    input: &mut Parser<'_>,
    units: Units<'_>,
    is_rgb: bool,
) -> Parsed<Vec<Option<Quantity>>> {
    let written = input.parse_comma_separated(|input| {
        units.parse(input).map(|quantity| match quantity {
            Quantity::Percent(percent) => Quantity::Percent(percent.min(100.0)),
            other => other,
        })
    })?;
    let valid = match written[..] {
        [r, g, b] | [r, g, b, _] if is_rgb => r.is_like(g) && r.is_like(b),
        [_, s, l] | [_, s, l, _] => matches!((s, l), (Quantity::Percent(_), Quantity::Percent(_))),
        _ => false,
    };
    required(valid.then(|| written.into_iter().map(Some).collect()))
}

/// `rgb(1 2 none / 0.5)`
fn with_spaces(input: &mut Parser<'_>, units: Units<'_>) -> Parsed<Vec<Option<Quantity>>> {
    let component = |input: &mut Parser<'_>| match word(input, "none") {
        Some(_) => Ok(None),
        None => units.parse(input).map(Some),
    };
    let mut written = vec![component(input)?, component(input)?, component(input)?];
    if !input.is_exhausted() {
        input.expect_delim('/')?;
        written.push(component(input)?);
    }
    Ok(written)
}

fn space_named(name: &str) -> Option<ColorSpaceTag> {
    SPACES.iter().find(|space| space.0.eq_ignore_ascii_case(name)).map(|space| space.1)
}

/// `color-mix(in oklch longer hue, red 30%, blue)`
fn mix(input: &mut Parser<'_>, context: &Context<'_>) -> Parsed<Color> {
    let (mut space, mut direction) = (ColorSpaceTag::Oklab, HueDirection::Shorter);
    if word(input, "in").is_some() {
        space = required(space_named(input.expect_ident()?))?;
        if let Some(way) = word(input, "shorter longer increasing decreasing") {
            input.expect_ident_matching("hue")?;
            direction = match way {
                "longer" => HueDirection::Longer,
                "increasing" => HueDirection::Increasing,
                "decreasing" => HueDirection::Decreasing,
                _ => HueDirection::Shorter,
            };
        }
        input.expect_comma()?;
    }
    let (first, first_share) = ingredient(input, context)?;
    input.expect_comma()?;
    let (second, second_share) = ingredient(input, context)?;
    let first_share = first_share.unwrap_or(1.0 - second_share.unwrap_or(0.5));
    let second_share = second_share.unwrap_or(1.0 - first_share);
    let total = first_share + second_share;
    let progress = if total > 0.0 { second_share / total } else { 0.5 };
    let mixed =
        first.to_dynamic().interpolate(second.to_dynamic(), space, direction).eval(progress);
    let mut mixed = mixed.multiply_alpha(total.min(1.0));
    if let Some(hue) = Channel::all(space, false).iter().position(|it| it.whole.is_none()) {
        mixed.components[hue] = mixed.components[hue].rem_euclid(360.0);
    }
    Ok(Color::calculated(mixed))
}

/// A colour, with its share before or after it.
fn ingredient(input: &mut Parser<'_>, context: &Context<'_>) -> Parsed<(Color, Option<f32>)> {
    let share = |input: &mut Parser<'_>| match Units::of(context).parse(input)? {
        Quantity::Percent(percent @ 0.0..=100.0) => Ok(percent as f32 / 100.0),
        _ => invalid(),
    };
    let before = input.try_parse(share).ok();
    let color = Color::parse_standard(input, context)?;
    Ok((color, before.or_else(|| input.try_parse(share).ok())))
}

/// A colour from its components, of which `None` is the keyword `none`.
fn from_components(space: ColorSpaceTag, components: [Option<f32>; 4]) -> DynamicColor {
    let mut missing = Missing::default();
    (0..4).filter(|&index| components[index].is_none()).for_each(|index| missing.insert(index));
    DynamicColor {
        cs: space,
        flags: Flags::from_missing(missing),
        components: components.map(Option::unwrap_or_default),
    }
}
