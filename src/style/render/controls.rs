//! What the controls of a form show on a page that has just loaded.

use std::borrow::Cow;

use super::markers::integer;
use crate::dom::{Element, Tag};

/// The options that a `select` shows as chosen.
///
/// Spec: `#selectedness-setting-algorithm`.
fn chosen_options(select: Element<'_>) -> Vec<Element<'_>> {
    let (mut chosen, mut first) = (Vec::new(), None);
    let mut nodes = select.descendants();
    // The parent's `disabled` is read once for all its options.
    let mut disabled_group = None;
    while let Some(node) = nodes.next() {
        let Some(element) = node.as_element() else { continue };
        match element.html_tag() {
            Tag::Option if element.has_attribute("selected") => chosen.push(element),
            Tag::Option if first.is_none() && !element.has_attribute("disabled") => {
                first = Some(element).filter(|it| it.parent() != disabled_group);
            }
            Tag::Optgroup if element.has_attribute("disabled") => disabled_group = Some(node),
            _ => {}
        }
        if matches!(element.tag(), Tag::Option | Tag::Select | Tag::Datalist | Tag::Selectedcontent)
        {
            nodes.skip_children();
        }
    }
    if select.has_attribute("multiple") {
        return chosen;
    }
    let is_drop_down = integer(select, "size").is_none_or(|rows| rows <= 1);
    Vec::from_iter(chosen.pop().or(first.filter(|_| is_drop_down)))
}

/// The text in a control. A hidden field and a password have none.
pub(crate) fn shown_value(control: Element<'_>) -> Cow<'_, str> {
    match control.tag() {
        Tag::Select => {
            let labels: Vec<_> = chosen_options(control).into_iter().map(option_label).collect();
            labels.join(", ").into()
        }
        Tag::Textarea => control.text().into(),
        _ => input_value(control).into(),
    }
}

pub(crate) fn option_label(option: Element<'_>) -> String {
    if let Some(label) = option.attribute("label").filter(|label| !label.is_empty()) {
        return label.to_owned();
    }
    let (mut text, mut nodes) = (String::new(), option.descendants());
    while let Some(node) = nodes.next() {
        text.extend(node.as_text());
        if node.as_element().is_some_and(|it| matches!(it.tag(), Tag::Script | Tag::Style)) {
            nodes.skip_children();
        }
    }
    text.trim_ascii().to_owned()
}

fn input_value(input: Element<'_>) -> &str {
    let kind = input.attribute("type").unwrap_or_default();
    let value = input.attribute("value");
    cssparser::match_ignore_ascii_case! { kind.trim_ascii(),
        "hidden" | "password" | "file" | "image" => "",
        "checkbox" | "radio" => if input.has_attribute("checked") { "[x]" } else { "[ ]" },
        "submit" => value.unwrap_or("Submit"),
        "reset" => value.unwrap_or("Reset"),
        _ => value.unwrap_or_default(),
    }
}
