//! Attributes that set a style: `bgcolor`, `align`, `<font size>`, and SVG's.
//!
//! Spec: `#presentational-hints`.

use std::borrow::Cow;

use super::computed::Color;
use crate::dom::{Element, Namespace, Tag};

/// A property's name, and a value for it that may be invalid.
pub(super) type Hint<'a> = (&'static str, Cow<'a, str>);

pub(super) fn of(element: Element<'_>) -> impl Iterator<Item = Hint<'_>> {
    element.attributes().filter_map(move |attribute| match element.namespace() {
        Namespace::Html => html(element, attribute.name, attribute.value),
        Namespace::Svg => svg(element, attribute.name, attribute.value),
        Namespace::MathMl => mathml(attribute.name, attribute.value),
    })
}

fn html<'a>(element: Element<'_>, name: &str, value: &'a str) -> Option<Hint<'a>> {
    use Tag::*;
    let tag = element.tag();
    let is = |keyword: &str| value.eq_ignore_ascii_case(keyword);
    let color = |property| Some((property, Color::from_attribute(value)?.to_string().into()));
    let is_table_part = matches!(tag, Col | Colgroup | Tbody | Td | Tfoot | Th | Thead | Tr);
    let (property, value) = match (name, tag) {
        ("hidden", Embed) => return None,
        ("hidden", _) if is("until-found") => ("content-visibility", "hidden"),
        ("hidden", _) => ("display", "none"),
        ("bgcolor", _) if is_table_part => return color("background-color"),
        ("bgcolor", Body | Marquee | Table) | ("color", Hr) => return color("background-color"),
        ("noshade", Hr) if !element.has_attribute("color") => ("background-color", "gray"),
        ("text", Body) | ("color", Font) => return color("color"),
        ("type", Li | Ol) => {
            let style = super::computed::ListStyle::from_attribute(value)?;
            return Some(("list-style-type", style.to_string().into()));
        }
        ("face", Font) => ("font-family", value),
        ("size", Font) => ("font-size", font_size(value)?),
        ("nowrap", Td | Th) => ("white-space", "nowrap"),
        ("wrap", Pre) => ("white-space", "pre-wrap"),
        ("wrap", Textarea) if is("off") => ("white-space", "pre"),
        ("align", Embed | Iframe | Img | Object | Table) => ("float", value),
        ("align", Input) if element.attribute("type")?.eq_ignore_ascii_case("image") => {
            ("float", value)
        }
        ("align", Button | Caption | Hr | Input | Marquee | Select | Textarea) => return None,
        ("align", _) if is_table_part || matches!(tag, Div | P) => {
            let aligned = match &*value.to_ascii_lowercase() {
                "center" | "middle" => "-webkit-center",
                "left" => "-webkit-left",
                "right" => "-webkit-right",
                "absmiddle" if is_table_part => "center",
                _ => value,
            };
            ("text-align", aligned)
        }
        ("align", _) => ("text-align", if is("middle") { "center" } else { value }),
        _ => return None,
    };
    Some((property, value.into()))
}

/// Spec: `#rules-for-parsing-a-legacy-font-size`.
fn font_size(value: &str) -> Option<&'static str> {
    const SIZES: [&str; 7] =
        ["x-small", "small", "medium", "large", "x-large", "xx-large", "xxx-large"];
    let value = value.trim_ascii_start();
    let unsigned = value.strip_prefix(['+', '-']).unwrap_or(value);
    let digits = unsigned.bytes().take_while(u8::is_ascii_digit);
    let number =
        digits.map(|digit| i32::from(digit - b'0')).reduce(|sum, it| (sum * 10 + it).min(99))?;
    let size = match value.as_bytes()[0] {
        b'+' => 3 + number,
        b'-' => 3 - number,
        _ => number,
    };
    Some(SIZES[size.clamp(1, 7) as usize - 1])
}

fn svg<'a>(element: Element<'_>, name: &str, value: &'a str) -> Option<Hint<'a>> {
    const PROPERTIES: [&str; 7] =
        ["color", "display", "font-family", "font-size", "font-style", "font-weight", "visibility"];
    match name {
        "font-size" if value.trim_ascii().parse::<f32>().is_ok() => {
            Some(("font-size", format!("{}px", value.trim_ascii()).into()))
        }
        "xml:space" if matches!(element.name(), "text" | "textPath" | "tspan") => {
            Some(("white-space", if value == "preserve" { "pre" } else { "nowrap" }.into()))
        }
        _ => Some((PROPERTIES.into_iter().find(|it| *it == name)?, value.into())),
    }
}

fn mathml<'a>(name: &str, value: &'a str) -> Option<Hint<'a>> {
    let property = match name {
        "mathbackground" => "background-color",
        "mathcolor" => "color",
        "mathsize" => "font-size",
        _ => return None,
    };
    Some((property, value.into()))
}
