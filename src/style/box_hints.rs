//! Attributes that size and place a box: `width`, `cellpadding`, `valign` and the like.
//!
//! Spec: `#presentational-hints`.

use super::hints::Hint;
use crate::dom::{Element, Namespace, Tag};

/// The hints that only layout needs. One attribute may give several.
pub(super) fn of(element: Element<'_>) -> Vec<Hint<'_>> {
    let mut hints = Vec::new();
    for attribute in element.attributes() {
        let mut set = |property, value: &str| hints.push((property, value.to_owned().into()));
        match (element.namespace(), element.tag(), attribute.name) {
            (Namespace::Html, ..) => html(element, attribute.name, attribute.value, &mut set),
            (Namespace::Svg, Tag::Svg, name @ ("width" | "height")) => {
                let unit =
                    if attribute.value.trim_ascii().parse::<f32>().is_ok() { "px" } else { "" };
                let property = if name == "width" { "width" } else { "height" };
                set(property, &format!("{}{unit}", attribute.value.trim_ascii()));
            }
            _ => {}
        }
    }
    hints
}

fn html(element: Element<'_>, name: &str, value: &str, set: &mut impl FnMut(&'static str, &str)) {
    use Tag::*;
    let tag = element.tag();
    let is_embedded = matches!(tag, Embed | Iframe | Img | Marquee | Object | Video)
        || tag == Input
            && matches!(name, "width" | "height" | "border" | "hspace" | "vspace" | "align")
            && element.attribute("type").is_some_and(|it| it.eq_ignore_ascii_case("image"));
    let is_table_part = matches!(tag, Col | Colgroup | Tbody | Td | Tfoot | Th | Thead | Tr);
    let word = || value.trim_ascii().to_ascii_lowercase();
    let pixels = |default| format!("{}px", number(value).map_or(default, |it| it.0.trunc()));
    let mut dimension = |property, least: f32| {
        if let Some((number, unit)) = number(value).filter(|it| it.0 >= least) {
            set(property, &format!("{number}{unit}"));
        }
    };
    match (name, tag) {
        ("width", Td | Th | Table) => dimension("width", f32::MIN_POSITIVE),
        ("height", Td | Th) => dimension("height", f32::MIN_POSITIVE),
        ("width", _) if is_embedded || matches!(tag, Col | Colgroup | Hr) => {
            dimension("width", 0.0)
        }
        ("height", _) if is_embedded || is_table_part || tag == Table => dimension("height", 0.0),
        ("hspace", _) if is_embedded => dimension("margin-inline", 0.0),
        ("vspace", _) if is_embedded => dimension("margin-block", 0.0),
        ("marginwidth" | "leftmargin", Body) => dimension("margin-inline", 0.0),
        ("marginheight" | "topmargin", Body) => dimension("margin-block", 0.0),
        ("cellspacing", Table) => dimension("border-spacing", 0.0),
        ("cellpadding", Table) if !value.is_empty() => set("-internal-cell-padding", &pixels(0.0)),
        ("border", Table) => {
            let width = pixels(1.0);
            set("border-width", &width);
            if width != "0px" {
                set("border-style", "outset");
                if !element.has_attribute("rules") {
                    set("-internal-cell-rules", "all");
                }
            }
        }
        ("rules", Table) if ["none", "groups", "rows", "cols", "all"].contains(&&*word()) => {
            set("border-collapse", "collapse");
            set("-internal-cell-rules", &word());
            if !element.has_attribute("border") {
                set("border-style", "hidden");
            }
        }
        ("border", Img | Input | Object) if is_embedded => set("border", &(pixels(0.0) + " solid")),
        ("frameborder", Iframe) if pixels(0.0) == "0px" => set("border-width", "0"),
        ("valign", _) if is_table_part => set("vertical-align", value),
        ("align", Table) if word() == "center" => set("margin-inline", "auto"),
        ("align", Caption) => set("caption-side", value),
        ("align", Hr) if word() == "left" => set("margin-inline", "0 auto"),
        ("align", Hr) if word() == "right" => set("margin-inline", "auto 0"),
        ("align", _) if is_embedded => match &*word() {
            "absmiddle" | "abscenter" | "center" => set("vertical-align", "middle"),
            "middle" => set("vertical-align", "-webkit-baseline-middle"),
            "absbottom" => set("vertical-align", "bottom"),
            "texttop" => set("vertical-align", "text-top"),
            "top" => set("vertical-align", "top"),
            _ => {}
        },
        ("size", Hr) => match number(value) {
            Some((size @ 2.0.., _)) => set("height", &format!("{}px", size.trunc() - 2.0)),
            _ => set("border-bottom-width", "0"),
        },
        ("clear", Br) => set("clear", if word() == "all" { "both" } else { value }),
        _ => {}
    }
}

/// The number that a value starts with, and its unit. Spec: `#rules-for-parsing-dimension-values`.
fn number(value: &str) -> Option<(f32, &'static str)> {
    let value = value.trim_ascii_start();
    let rest = value.trim_start_matches(|it: char| it.is_ascii_digit() || it == '.');
    let number = value[..value.len() - rest.len()].parse().ok()?;
    (!rest.starts_with('*')).then_some((number, if rest.starts_with('%') { "%" } else { "px" }))
}
