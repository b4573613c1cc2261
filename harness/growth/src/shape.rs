//! Pages that can be made at any size.

use std::fmt::{self, Write};

/// A page with parts that repeat, written as a pattern.
///
/// ```
/// let shape = nomhtml_growth::Shape::from("<p[[ a§]]>[[<br>]]");
/// assert_eq!(shape.page(2), "<p a0 a1><br><br>");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shape(String);

const OPEN: &str = "[[";
const CLOSE: &str = "]]";
/// In a part that repeats, this stands for the number of the repetition.
const NUMBER: char = '§';

impl Shape {
    /// The page in which each part between `[[` and `]]` stands `n` times.
    pub fn page(&self, n: usize) -> String {
        let (mut page, mut rest) = (String::new(), self.0.as_str());
        while let Some((fixed, after)) = rest.split_once(OPEN) {
            // The part may itself end in a bracket, as a selector does.
            let brackets = |at: usize| after[at..].bytes().take_while(|&byte| byte == b']').count();
            let end = after.find(CLOSE).map_or(after.len(), |at| at + brackets(at) - CLOSE.len());
            page.push_str(fixed);
            for index in 0..n {
                let mut pieces = after[..end].split(NUMBER);
                page.push_str(pieces.next().unwrap_or_default());
                pieces.for_each(|piece| _ = write!(page, "{index}{piece}"));
            }
            rest = after.get(end + CLOSE.len()..).unwrap_or_default();
        }
        page + rest
    }

    /// The longest page of this shape that has no more than about `len` bytes.
    pub fn page_of_len(&self, len: usize) -> String {
        // Numbers grow longer as they go, so the second estimate is the close one.
        let n = (0..2).fold(100, |n, _| n * len / self.page(n).len().max(n));
        let mut page = self.page(n);
        page.truncate(page.floor_char_boundary(len));
        page
    }
}

impl<T: Into<String>> From<T> for Shape {
    fn from(pattern: T) -> Self {
        Self(pattern.into())
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
