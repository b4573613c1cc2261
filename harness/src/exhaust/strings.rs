//! The strings that follow a way into a state.

/// One character of each class that some state tells apart.
#[rustfmt::skip]
pub const CLASSES: &[char] = &[
    '\t', '\n', '\x0C', '\r', ' ', '\0', '!', '"', '#', '&', '\'', '-', '/', ';', '<', '=', '>', '?',
    ']', '_', '`', '1', 'a', 'F', 'x', 'S', '\x01', 'é', '\u{80}', '\u{ffff}',
];

/// The W-method's characterising set: any two states that differ give other events after at least
/// one of these. The digits 7, 8 and 9, which no way in holds, show where each part ends up.
pub const SUFFIXES: &[&str] = &[
    "",
    "7 8=9\"7'8>9&#55;<i>8",
    "->7'8\"9>7<script></script>8</script><i>9",
    ">7<script></script>8</script><i>9",
    "-<script></script>7-->8]]>9<i>",
    "--<script></script><i>7",
    "!--<script></script><i>7",
    "script>7</script><i>8",
    "/script>7</script><i>8",
    "E 7></script><i>8",
    "s>7",
    "/s>7",
    "]><i>7",
    "=7>",
    "\"7>",
    ">7</script></s><i>8",
    "\n7>",
    "a",
    "#",
    ";",
];

/// Every string of up to `depth` characters of the [`CLASSES`].
pub fn continuations(depth: u32) -> impl Iterator<Item = String> {
    let base = CLASSES.len();
    (0..=depth).flat_map(move |length| {
        (0..base.pow(length)).map(move |number| {
            String::from_iter((0..length).map(|place| CLASSES[number / base.pow(place) % base]))
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn continuations_are_all_there_once() {
        let all = std::collections::HashSet::<_>::from_iter(continuations(2));
        assert_eq!(all.len(), 1 + CLASSES.len() + CLASSES.len().pow(2));
    }
}
