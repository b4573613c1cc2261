//! Colours. The `color` crate knows the names and the colour spaces.

mod functions;
mod legacy;

use std::fmt;

use color::{AlphaColor, ColorSpaceTag, DynamicColor, Flags, Missing, Srgb};
use cssparser::color::{parse_hash_color, parse_named_color, serialize_color_alpha};
use cssparser::{Parser, Token};

use super::{Context, Parsed, Rounded, Value, invalid, required};

/// A computed colour. It prints as `rgb(255, 0, 0)` or `rgba(255, 0, 0, 0.5)` unless it was
/// written in one of the newer forms, such as `oklch()`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Color(Form);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Rgba([u8; 4]),
    Wide(DynamicColor),
}

impl Color {
    /// `black`
    pub const BLACK: Self = Self::opaque(0x000000);
    /// `transparent`
    pub const TRANSPARENT: Self = Self(Form::Rgba([0; 4]));
    pub(in crate::style) const LINK: Self = Self::opaque(0x0000ee);

    /// Red, green, blue and alpha in sRGB. A colour outside its gamut is clipped.
    pub fn to_rgba8(self) -> [u8; 4] {
        match self.0 {
            Form::Rgba(rgba) => rgba,
            Form::Wide(color) => color.to_alpha_color::<Srgb>().to_rgba8().to_u8_array(),
        }
    }

    const fn opaque(rgb: u32) -> Self {
        Self(Form::Rgba(((rgb << 8) | 0xff).to_be_bytes()))
    }

    fn to_dynamic(self) -> DynamicColor {
        match self.0 {
            Form::Rgba([r, g, b, a]) => AlphaColor::from_rgba8(r, g, b, a).into(),
            Form::Wide(color) => color,
        }
    }

    /// The result of a calculation, which is never rounded to `rgb()`.
    fn calculated(color: DynamicColor) -> Self {
        Self(Form::Wide(match color.cs {
            ColorSpaceTag::Hsl | ColorSpaceTag::Hwb => color.convert(ColorSpaceTag::Srgb),
            _ => color,
        }))
    }

    /// A colour, without the quirk that lets `#` be left out.
    pub(super) fn parse_standard(input: &mut Parser<'_>, context: &Context<'_>) -> Parsed<Self> {
        match input.next()?.clone() {
            Token::Hash(digits) | Token::IDHash(digits) => required(Self::from_hex(&digits)),
            Token::Ident(name) => required(keyword(&name.to_ascii_lowercase(), context)),
            Token::Function(name) => input.parse_nested_block(|input| {
                functions::parse(&name.to_ascii_lowercase(), input, context)
            }),
            _ => invalid(),
        }
    }

    fn from_hex(digits: &str) -> Option<Self> {
        let (r, g, b, alpha) = parse_hash_color(digits.as_bytes()).ok()?;
        Some(Self(Form::Rgba([r, g, b, (alpha * 255.0).round() as u8])))
    }

    fn from_name(name: &str) -> Option<Self> {
        let (r, g, b) = parse_named_color(name).ok()?;
        Some(Self(Form::Rgba([r, g, b, 0xff])))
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

/// The colour spaces, by their CSS names.
const SPACES: [(&str, ColorSpaceTag); 15] = [
    ("srgb", ColorSpaceTag::Srgb),
    ("srgb-linear", ColorSpaceTag::LinearSrgb),
    ("display-p3", ColorSpaceTag::DisplayP3),
    ("a98-rgb", ColorSpaceTag::A98Rgb),
    ("prophoto-rgb", ColorSpaceTag::ProphotoRgb),
    ("rec2020", ColorSpaceTag::Rec2020),
    ("xyz-d50", ColorSpaceTag::XyzD50),
    ("xyz-d65", ColorSpaceTag::XyzD65),
    ("xyz", ColorSpaceTag::XyzD65),
    ("hsl", ColorSpaceTag::Hsl),
    ("hwb", ColorSpaceTag::Hwb),
    ("lab", ColorSpaceTag::Lab),
    ("lch", ColorSpaceTag::Lch),
    ("oklab", ColorSpaceTag::Oklab),
    ("oklch", ColorSpaceTag::Oklch),
];

/// Whether the space is written `name(…)` rather than `color(name …)`.
fn has_own_function(space: ColorSpaceTag) -> bool {
    use ColorSpaceTag::{Hsl, Hwb, Lab, Lch, Oklab, Oklch};
    matches!(space, Hsl | Hwb | Lab | Lch | Oklab | Oklch)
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

impl fmt::Display for Color {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Form::Rgba([r, g, b, 0xff]) => write!(out, "rgb({r}, {g}, {b}")?,
            Form::Rgba([r, g, b, alpha]) => {
                write!(out, "rgba({r}, {g}, {b}")?;
                serialize_color_alpha(out, Some(f32::from(alpha) / 255.0), true)?;
            }
            Form::Wide(color) => {
                let (name, _) = SPACES.iter().find(|it| it.1 == color.cs).ok_or(fmt::Error)?;
                let [a, b, c, alpha] = [0, 1, 2, 3].map(|index| {
                    if color.flags.missing().contains(index) {
                        "none".to_owned()
                    } else {
                        Rounded(color.components[index]).to_string()
                    }
                });
                if has_own_function(color.cs) {
                    write!(out, "{name}({a} {b} {c}")?;
                } else {
                    write!(out, "color({name} {a} {b} {c}")?;
                }
                if alpha != "1" {
                    write!(out, " / {alpha}")?;
                }
            }
        }
        out.write_str(")")
    }
}
