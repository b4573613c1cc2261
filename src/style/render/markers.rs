//! The numbers of a list's items.
//!
//! Spec: `#ordinal-value`.

use std::fmt::{self, Write};

use super::look::Look;
use crate::dom::{Element, Tag};
use crate::style::computed::ListStyle;

/// Counts the items of the lists that a walk is in.
#[derive(Clone, Debug, Default)]
pub(crate) struct Counters(Vec<Counter>);

#[derive(Clone, Copy, Debug)]
struct Counter {
    next: i32,
    step: i32,
}

/// An item's number. It prints as a browser shows it: `4.`, `b.` or `IX.`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Marker {
    pub number: i32,
    pub style: ListStyle,
}

impl Counters {
    pub fn open(&mut self, list: Element<'_>) {
        let is_ordered = list.is(Tag::Ol);
        let start = integer(list, "start").filter(|_| is_ordered);
        self.0.push(if is_ordered && list.has_attribute("reversed") {
            let counts = |item: &Element<'_>| item.is(Tag::Li) && !item.has_attribute("hidden");
            let count = || list.child_elements().filter(counts).count() as i32;
            Counter { next: start.unwrap_or_else(count), step: -1 }
        } else {
            Counter { next: start.unwrap_or(1), step: 1 }
        });
    }

    pub fn close(&mut self) {
        self.0.pop();
    }

    /// Counts an item, and gives its marker if it has a number.
    pub fn count(&mut self, item: Element<'_>, look: Look) -> Option<Marker> {
        let counter = self.0.last_mut()?;
        let style = look.list_style;
        let is_numbered = style.is_numbered();
        let number = is_numbered.then(|| integer(item, "value")).flatten().unwrap_or(counter.next);
        counter.next = number.saturating_add(counter.step);
        is_numbered.then_some(Marker { number, style })
    }
}

/// Spec: `#rules-for-parsing-integers`.
pub(crate) fn integer(element: Element<'_>, attribute: &str) -> Option<i32> {
    let value = element.attribute(attribute)?.trim_ascii_start();
    let sign = usize::from(value.starts_with(['+', '-']));
    let digits = value.bytes().skip(sign).take_while(u8::is_ascii_digit).count();
    value[..sign + digits].parse().ok()
}

impl fmt::Display for Marker {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        use ListStyle::*;
        let mut text = match (self.style, self.number) {
            (LowerAlpha | UpperAlpha, number @ 1..) => letters(number),
            (LowerRoman | UpperRoman, number @ 1..4000) => roman(number),
            (TwoDigits, number) => return write!(out, "{number:02}."),
            (_, number) => return write!(out, "{number}."),
        };
        if matches!(self.style, UpperAlpha | UpperRoman) {
            text.make_ascii_uppercase();
        }
        out.write_str(&text)?;
        out.write_char('.')
    }
}

fn letters(mut number: i32) -> String {
    let mut text = String::new();
    while number > 0 {
        text.insert(0, char::from(b'a' + ((number - 1) % 26) as u8));
        number = (number - 1) / 26;
    }
    text
}

fn roman(mut number: i32) -> String {
    const VALUES: [i32; 13] = [1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1];
    let mut text = String::new();
    for (value, digits) in VALUES.into_iter().zip("m cm d cd c xc l xl x ix v iv i".split(' ')) {
        text.extend(std::iter::repeat_n(digits, (number / value) as usize));
        number %= value;
    }
    text
}
