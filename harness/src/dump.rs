//! Reads a tree in the form of the html5lib tests.

/// Each node and attribute of a tree: its depth, and its line without the margin.
pub fn lines(tree: &str) -> impl Iterator<Item = (usize, &str)> {
    let tree = tree.strip_suffix('\n').unwrap_or(tree);
    let lines = tree.strip_prefix("| ").unwrap_or(tree).split("\n| ");
    lines.filter(|line| !line.is_empty()).map(|line| {
        let content = line.trim_start_matches(' ');
        ((line.len() - content.len()) / 2, content)
    })
}

/// What a line stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Element,
    Attribute,
    Text,
    /// A comment or a processing instruction.
    Comment,
    Doctype,
    /// A template's contents.
    Contents,
}

impl Kind {
    pub fn of(line: &str) -> Self {
        match line.as_bytes() {
            [b'<', b'!', b'D', .., b'>'] => Self::Doctype,
            [b'<', b'!' | b'?', .., b'>'] => Self::Comment,
            [b'<', .., b'>'] => Self::Element,
            [b'"', ..] => Self::Text,
            b"content" => Self::Contents,
            _ => Self::Attribute,
        }
    }
}
