//! Colours. The `color` crate knows the names and the colour spaces.

use std::fmt;

use color::{AlphaColor, ColorSpaceTag, DynamicColor, Srgb};
use cssparser::color::{parse_hash_color, parse_named_color, serialize_color_alpha};

use super::rounded::Rounded;

/// A computed colour. It prints as `rgb(255, 0, 0)` or `rgba(255, 0, 0, 0.5)` unless it was
/// written in one of the newer forms, such as `oklch()`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Color(pub(in crate::style) Form);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::style) enum Form {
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

    pub(in crate::style) const fn opaque(rgb: u32) -> Self {
        Self(Form::Rgba(((rgb << 8) | 0xff).to_be_bytes()))
    }

    pub(in crate::style) fn to_dynamic(self) -> DynamicColor {
        match self.0 {
            Form::Rgba([r, g, b, a]) => AlphaColor::from_rgba8(r, g, b, a).into(),
            Form::Wide(color) => color,
        }
    }

    /// The result of a calculation, which is never rounded to `rgb()`.
    pub(in crate::style) fn calculated(color: DynamicColor) -> Self {
        Self(Form::Wide(match color.cs {
            ColorSpaceTag::Hsl | ColorSpaceTag::Hwb => color.convert(ColorSpaceTag::Srgb),
            _ => color,
        }))
    }

    pub(in crate::style) fn from_hex(digits: &str) -> Option<Self> {
        let (r, g, b, alpha) = parse_hash_color(digits.as_bytes()).ok()?;
        Some(Self(Form::Rgba([r, g, b, (alpha * 255.0).round() as u8])))
    }

    pub(in crate::style) fn from_name(name: &str) -> Option<Self> {
        let (r, g, b) = parse_named_color(name).ok()?;
        Some(Self(Form::Rgba([r, g, b, 0xff])))
    }
}

/// The colour spaces, by their CSS names.
pub(in crate::style) const SPACES: [(&str, ColorSpaceTag); 15] = [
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
pub(in crate::style) fn has_own_function(space: ColorSpaceTag) -> bool {
    use ColorSpaceTag::{Hsl, Hwb, Lab, Lch, Oklab, Oklch};
    matches!(space, Hsl | Hwb | Lab | Lch | Oklab | Oklch)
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
