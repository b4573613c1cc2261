//! One line of Markdown: its text, and the emphasis, code, links and images in it.

use std::rc::Rc;

use crate::extract::escape::{Place, escape};

/// How a run of text is marked up.
#[derive(Clone, Debug, Default)]
pub(super) struct Markup {
    /// The destination, as Markdown spells it.
    pub link: Option<Rc<str>>,
    pub is_struck: bool,
    pub is_bold: bool,
    pub is_italic: bool,
    pub is_code: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Link,
    Struck,
    Bold,
    Italic,
    Code,
    Image,
}

/// The start or the end of some markup.
#[derive(Clone, Debug)]
struct Mark {
    /// The offset in the text.
    at: usize,
    kind: Kind,
    /// For a start, the index of its end.
    end: Option<usize>,
    is_start: bool,
    /// False for emphasis that Markdown cannot spell in this place.
    is_written: bool,
    /// The destination of a link, or the whole of an image.
    spelling: Option<Rc<str>>,
}

/// What stands beside a delimiter, which decides whether it counts as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Side {
    Space,
    Letter,
    Punctuation,
    /// Punctuation to some renderers and a letter to others.
    Doubtful,
}

/// Collects a line, because whether a delimiter works depends on what follows it.
#[derive(Debug, Default)]
pub(super) struct Line {
    text: String,
    marks: Vec<Mark>,
    /// The indices of the marks that have not ended, outermost first.
    open: Vec<usize>,
}

impl Markup {
    fn has(&self, kind: Kind) -> bool {
        match kind {
            Kind::Link => self.link.is_some(),
            Kind::Struck => self.is_struck,
            Kind::Bold => self.is_bold,
            Kind::Italic => self.is_italic,
            Kind::Code => self.is_code,
            Kind::Image => false,
        }
    }

    #[inline]
    fn is_plain(&self) -> bool {
        self.link.is_none() && !(self.is_struck | self.is_bold | self.is_italic | self.is_code)
    }
}

impl Kind {
    fn delimiter(self) -> Option<&'static str> {
        match self {
            Self::Struck => Some("~~"),
            Self::Bold => Some("**"),
            Self::Italic => Some("*"),
            Self::Link | Self::Code | Self::Image => None,
        }
    }
}

impl Line {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.text.is_empty() && self.marks.is_empty()
    }

    pub fn last_char(&self) -> Option<char> {
        let ends_in_image = |it: &Mark| it.kind == Kind::Image && it.at == self.text.len();
        self.text.chars().next_back().filter(|_| !self.marks.last().is_some_and(ends_in_image))
    }

    /// The destination of the link that the line ends in.
    pub fn link(&self) -> Option<&Rc<str>> {
        self.open.iter().find_map(|&index| self.marks[index].spelling.as_ref())
    }

    /// Adds words, perhaps after a space. Returns whether there were any besides no-break spaces.
    #[inline]
    pub fn push(&mut self, space: bool, words: &str, markup: &Markup) -> bool {
        // Markup neither starts nor ends with white space.
        let rest = if words.as_bytes().first().is_some_and(u8::is_ascii_graphic) {
            words
        } else {
            words.trim_start()
        };
        let is_marked = !(rest.is_empty() || markup.is_plain() && self.open.is_empty());
        if is_marked {
            self.end_marks(markup);
        }
        if !self.is_empty() {
            self.text.extend(space.then_some(' '));
            self.text.push_str(&words[..words.len() - rest.len()]);
        }
        if is_marked {
            self.start_marks(markup);
        }
        self.text.push_str(rest);
        !rest.is_empty()
    }

    /// Adds an image, which is already spelled in Markdown.
    pub fn push_image(&mut self, space: bool, image: Rc<str>, markup: &Markup) {
        // Emphasis may pass over an image, but does not start for one.
        let is_open = |kind| markup.has(kind) && self.is_open(kind);
        let markup = Markup {
            link: markup.link.clone(),
            is_struck: is_open(Kind::Struck),
            is_bold: is_open(Kind::Bold),
            is_italic: is_open(Kind::Italic),
            is_code: false,
        };
        self.end_marks(&markup);
        self.text.extend((space && !self.is_empty()).then_some(' '));
        self.start_marks(&markup);
        self.mark(self.text.len(), Kind::Image, false, Some(image));
    }

    fn is_open(&self, kind: Kind) -> bool {
        self.open.iter().any(|&index| self.marks[index].kind == kind)
    }

    fn mark(&mut self, at: usize, kind: Kind, is_start: bool, spelling: Option<Rc<str>>) {
        self.marks.push(Mark { at, kind, end: None, is_start, is_written: true, spelling });
    }

    /// The end of the text without white space, but not before the last mark.
    fn trimmed_len(&self) -> usize {
        let from = self.marks.last().map_or(0, |mark| mark.at);
        from + self.text[from..].trim_end().len()
    }

    /// Ends the marks that `markup` lacks, and those inside them.
    fn end_marks(&mut self, markup: &Markup) {
        let is_same_link = self.link().map(Rc::as_ptr) == markup.link.as_ref().map(Rc::as_ptr);
        // Emphasis cannot change inside code.
        if is_same_link && markup.is_code && self.is_open(Kind::Code) {
            return;
        }
        let stays = |&index: &usize| match self.marks[index].kind {
            Kind::Link => is_same_link,
            Kind::Code => false,
            kind => markup.has(kind),
        };
        let kept = self.open.iter().take_while(|index| stays(index)).count();
        while self.open.len() > kept
            && let Some(start) = self.open.pop()
        {
            self.marks[start].end = Some(self.marks.len());
            let Mark { kind, spelling, .. } = self.marks[start].clone();
            self.mark(self.trimmed_len(), kind, false, spelling);
        }
    }

    fn start_marks(&mut self, markup: &Markup) {
        if self.is_open(Kind::Code) {
            return;
        }
        for kind in [Kind::Link, Kind::Struck, Kind::Bold, Kind::Italic, Kind::Code] {
            if markup.has(kind) && !self.is_open(kind) {
                self.open.push(self.marks.len());
                let destination = markup.link.as_ref().filter(|_| kind == Kind::Link).cloned();
                self.mark(self.text.len(), kind, true, destination);
            }
        }
    }

    /// Appends the line to `out`, and empties it. `place` is that of the whole line.
    pub fn write(&mut self, mut place: Place, out: &mut String) {
        if self.marks.is_empty() {
            escape(self.text.trim_end(), place, out);
            return self.text.clear();
        }
        self.end_marks(&Markup::default());
        self.text.truncate(self.trimmed_len());
        self.settle_emphasis(place);

        let (mut marks, mut copied) = (self.marks.iter().filter(|it| it.is_written).peekable(), 0);
        while let Some(mark) = marks.next() {
            if mark.kind == Kind::Code && !mark.is_start {
                // Two pieces of code that touch would run their fences together.
                if marks.next_if(|next| next.kind == Kind::Code && next.at == mark.at).is_some() {
                    continue;
                }
                push_code(&self.text[copied..mark.at], place, out);
            } else if copied < mark.at {
                escape(&self.text[copied..mark.at], Place { is_followed: true, ..place }, out);
            }
            (copied, place.starts_line) = (mark.at, false);
            let spelling = mark.spelling.as_deref().unwrap_or_default();
            match mark.kind {
                Kind::Link if mark.is_start => {
                    // `[^` would start a footnote.
                    let is_last = marks.peek().is_none_or(|next| next.at > mark.at);
                    out.push_str(if is_last && self.text[copied..].starts_with('^') {
                        "[\\"
                    } else {
                        "["
                    });
                    place.in_link = true;
                }
                Kind::Link => {
                    out.extend(["](", spelling, ")"]);
                    place.in_link = false;
                }
                kind => out.push_str(kind.delimiter().unwrap_or(spelling)),
            }
        }
        if copied < self.text.len() {
            escape(&self.text[copied..], place, out);
        }
        self.text.clear();
        self.marks.clear();
    }

    /// Drops the emphasis whose delimiters would show as text.
    ///
    /// Spec: `commonmark#left-flanking-delimiter-run`.
    fn settle_emphasis(&mut self, place: Place) {
        use Side::{Letter, Punctuation, Space};
        // Where the last emphasis that is written ends, and the outermost that is open.
        let (mut last_end, mut outer_end, mut has_address) = (None, 0, None);
        let is_joined = place.in_table && !self.text.contains(char::is_alphabetic);
        for start in 0..self.marks.len() {
            let Mark { kind, end, is_written, at, .. } = self.marks[start];
            let Some(end) = end.filter(|_| kind.delimiter().is_some()) else {
                if kind.delimiter().is_some() && is_written {
                    last_end = Some(start);
                }
                continue;
            };
            let (before, first) = (self.side(start, false, false), self.side(start, true, true));
            let is_apart = before == Space || before == Punctuation && first == Letter;
            // An address may gain angle brackets.
            let mut is_plain = || !*has_address.get_or_insert_with(|| self.text.contains("://"));
            let starts = before == Space
                || is_apart && is_plain()
                || start >= outer_end && (before == Punctuation || first == Letter && is_plain());
            let touches =
                last_end.is_some_and(|it| self.marks[it].at == at && self.is_bare(it..start));
            let last = self.side(end, false, true);
            let ends = matches!(self.side(end, true, false), Space | Punctuation)
                || last == Letter && is_plain()
                || self.leave_punctuation_out(start, end);
            // A sign in a cell of its own is joined to its number.
            let is_safe = !is_joined || first == Letter && last == Letter;
            if starts && ends && !touches && is_safe && first != Space && last != Space {
                outer_end = outer_end.max(end);
            } else {
                (self.marks[start].is_written, self.marks[end].is_written) = (false, false);
            }
        }
    }

    /// Whether these marks are all delimiters.
    fn is_bare(&self, marks: std::ops::Range<usize>) -> bool {
        self.marks[marks].iter().all(|it| it.kind.delimiter().is_some())
    }

    /// Turns `**Note:**text`, which is no emphasis, into `**Note**:text`.
    fn leave_punctuation_out(&mut self, start: usize, end: usize) -> bool {
        let inside = &self.text[self.marks[start].at..self.marks[end].at];
        let kept = inside.trim_end_matches([':', '：', '，', '。', '、', '；', '！', '？']);
        let can = end == start + 1 && kept.len() < inside.len() && !kept.contains("://");
        let can = can && kept.ends_with(char::is_alphanumeric);
        if can {
            self.marks[end].at -= inside.len() - kept.len();
        }
        can
    }

    /// What comes after a mark, or before it, other delimiters aside.
    fn side(&self, index: usize, is_after: bool, is_inside: bool) -> Side {
        let Mark { at, kind, .. } = self.marks[index];
        let (mut before, mut after) =
            (self.marks[..index].iter().rev(), self.marks[index + 1..].iter());
        let next = || if is_after { after.next() } else { before.next() };
        for beside in std::iter::from_fn(next).take_while(|it| it.at == at) {
            match beside.kind {
                Kind::Link | Kind::Image | Kind::Code => return Side::Punctuation,
                other if is_inside && (other == Kind::Struck || kind == Kind::Struck) => {
                    return Side::Doubtful;
                }
                _ => {}
            }
        }
        let (before, after) = self.text.split_at(at);
        match if is_after { after.chars().next() } else { before.chars().next_back() } {
            None | Some(' ' | '\u{A0}' | '\u{2000}'..='\u{200A}' | '\u{3000}') => Side::Space,
            Some('~') => Side::Doubtful,
            Some(character) if character.is_alphanumeric() => Side::Letter,
            Some('!'..='~' | '«' | '»' | '‐'..='‧' | '、' | '。' | '〈'..='】') => {
                Side::Punctuation
            }
            Some('！' | '（' | '）' | '，' | '：' | '；' | '？') => Side::Punctuation,
            Some(_) => Side::Doubtful,
        }
    }
}

fn push_code(code: &str, place: Place, out: &mut String) {
    let fence = fence(code, 1);
    let padding = if fence.len() > 1 { " " } else { "" };
    out.extend([&*fence, padding]);
    match place.in_table {
        true => out.push_str(&code.replace('|', "\\|")),
        false => out.push_str(code),
    }
    out.extend([padding, &*fence]);
}

/// More backticks than `code` has in a row, and at least `least`.
pub(super) fn fence(code: &str, least: usize) -> String {
    let runs = code.contains('`').then(|| code.split(|it| it != '`').map(str::len).max());
    "`".repeat(least.max(runs.flatten().unwrap_or(0) + 1))
}
