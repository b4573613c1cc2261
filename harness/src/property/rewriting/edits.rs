//! Makes random edits, and notes the events that the output should then have.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use fastrand::Rng;
use nomhtml::encoding::Encoding;
use nomhtml::rewrite::Edit;
use nomhtml::{Event, State};

use crate::Token;
use crate::token::normalize;

/// Each finishes something that a page may have left open, or opens something.
#[rustfmt::skip]
const TEXTS: &[&str] = &[
    "x", "", "amp;", "#38;", "\n", "\r", "<b>", "&amp", "\"'", "script>", "/script>", "</script>", "</style ",
    "</title>", "<!--", "-->", "<!--<script>", "]]>", "]", ">", "é", "\u{FEFF}", "日本", "¥", "🌊", "\\", "0", " ",
];
#[rustfmt::skip]
const ATTRIBUTES: &[&str] = &["a", "b", "ID", "href", "encoding", "color", "type", "x"];
#[rustfmt::skip]
const NAMES: &[&str] = &[
    "div", "span", "b", "SVG", "p", "td", "style", "textarea", "math", "template", "frameset", "desc", "br",
];

const HEADINGS: [&str; 6] = ["h1", "h2", "h3", "h4", "h5", "h6"];

pub struct RandomEdits {
    random: Rng,
    /// One event in this many is edited.
    rarity: u32,
    /// Whether to make only edits that no rewriter has cause to refuse.
    is_gentle: bool,
    encoding: &'static Encoding,
    pub expected: Vec<Token>,
    pub may_be_refused: bool,
    renamed: HashSet<String>,
}

impl RandomEdits {
    /// The edits depend on the page alone, so that a case replays.
    pub fn new(page: &[u8], encoding: &'static Encoding) -> Self {
        let mut random = Rng::with_seed(hash(page));
        Self {
            rarity: random.u32(1..8) + if random.bool() { page.len() as u32 / 500 } else { 0 },
            is_gentle: random.u8(..3) == 0,
            random,
            encoding,
            expected: Vec::new(),
            may_be_refused: false,
            renamed: HashSet::new(),
        }
    }

    pub fn make(&mut self, event: &Event<'_>, edit: &mut Edit<'_>) {
        let (mut token, mut after) = (Some(Token::from(event)), Vec::new());
        while self.random.u32(..=self.rarity) == 0 {
            let text = self.pick(TEXTS);
            match (self.random.u8(..9), &mut token) {
                (0..3, Some(Token::StartTag { name, attrs, .. }))
                    if !self.is_gentle || name == "a" =>
                {
                    self.may_be_refused |= name != "a";
                    self.change_attribute(attrs, text, edit);
                }
                (_, Some(Token::Text { data })) if self.is_gentle && is_ordinary(event, edit) => {
                    *data = format!("a{text}");
                    edit.replace_text(data);
                }
                _ if self.is_gentle => {}
                (choice, _) => {
                    self.may_be_refused = true;
                    self.change_structure(choice, text, (event, edit), &mut token, &mut after);
                }
            }
        }
        self.expected.extend(token.into_iter().chain(after));
    }

    fn change_attribute(
        &mut self,
        attrs: &mut Vec<(String, String)>,
        value: &str,
        edit: &mut Edit<'_>,
    ) {
        let name = match self.random.choice(&*attrs).filter(|_| self.random.bool()) {
            Some((name, _)) => name.clone(),
            None => self.pick(ATTRIBUTES).into(),
        };
        attrs.retain(|(known, _)| !known.eq_ignore_ascii_case(&name));
        if self.random.bool() {
            edit.set_attribute(&name, value);
            attrs.push((name.to_ascii_lowercase(), value.into()));
        } else {
            edit.remove_attribute(&name);
        }
    }

    fn change_structure(
        &mut self,
        choice: u8,
        text: &str,
        (event, edit): (&Event<'_>, &mut Edit<'_>),
        token: &mut Option<Token>,
        after: &mut Vec<Token>,
    ) {
        match (choice, event, &mut *token) {
            (0..4, _, Some(Token::Text { data })) => {
                edit.replace_text(text);
                *data = text.into();
            }
            (3, Event::StartTag(tag), Some(Token::StartTag { name, .. })) => {
                edit.rename(new_name(&tag.name));
                *name = new_name(&tag.name).to_ascii_lowercase();
                self.renamed.insert(tag.name.to_string());
                // The end tag of any heading closes any other.
                if HEADINGS.contains(&&*tag.name) {
                    self.renamed.extend(HEADINGS.map(String::from));
                }
            }
            (..=5, ..) => {
                edit.remove();
                *token = None;
            }
            (6, ..) => {
                edit.insert_before(text);
                self.expected.push(Token::text(text));
            }
            (7, ..) => {
                edit.insert_after(text);
                after.push(Token::text(text));
            }
            _ => {
                let name = self.pick(&NAMES[..6]).to_ascii_lowercase();
                let word = if self.encoding.is_single_byte() { "mp;" } else { "日" };
                let html = format!("{word}</{name}>&amp");
                let tokens = [Token::text(word), Token::EndTag { name }, Token::text("&")];
                if self.random.bool() {
                    edit.insert_html_before(&html);
                    self.expected.extend(tokens);
                } else {
                    edit.insert_html_after(&html);
                    after.extend(tokens);
                }
            }
        }
    }

    /// `tokens` with text merged and attributes sorted. The rewriter chooses which end tags follow a
    /// renamed start tag, so those that may are all given one name.
    pub fn comparable(&self, tokens: Vec<Token>) -> Vec<Token> {
        let mut tokens = normalize(tokens);
        for token in &mut tokens {
            match token {
                Token::StartTag { attrs, .. } => attrs.sort(),
                Token::EndTag { name }
                    if self
                        .renamed
                        .iter()
                        .any(|old| old == name || new_name(old).eq_ignore_ascii_case(name)) =>
                {
                    *name = "(renamed)".into();
                }
                _ => {}
            }
        }
        tokens
    }

    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.random.usize(..choices.len())]
    }
}

/// Whether `event` is text for which other text can stand without a change to the tree.
fn is_ordinary(event: &Event<'_>, edit: &Edit<'_>) -> bool {
    let is_word = |text: &str| text.starts_with(|first: char| first.is_ascii_alphanumeric());
    matches!(event, Event::Text(text) if text.state == State::Data && is_word(&text.data))
        && edit.context().contains("body")
}

fn new_name(old: &str) -> &'static str {
    NAMES[hash(old) as usize % NAMES.len()]
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
