//! Custom properties and `var()`.
//!
//! A value refers to the values put into it and does not copy them, so definitions that double at
//! each step cost nothing until they are used, and are refused when they outgrow `MAX_EXPANSION`.

use std::sync::Arc;

use cssparser::{Parser, SourcePosition, Token};
use foldhash::HashMap;

use super::values::{Parsed, invalid, required};
use super::wide::Wide;

/// A value that grows past this many bytes by substitution is invalid.
const MAX_EXPANSION: usize = 64 << 10;

/// How deeply brackets may nest in a value. With the limit on rules, it stays under cssparser's.
const MAX_BRACKETS: usize = 32;

/// Written between pieces so that `var(--n)px` stays two tokens.
const SEPARATOR: &str = "/**/";

/// A custom property's name.
pub(super) type Name = Arc<str>;

/// A value cut at its references.
#[derive(Default)]
pub(super) struct Template<'a>(Vec<Part<'a>>);

enum Part<'a> {
    Text(&'a str),
    /// `fallback` counts the parts after this one that stand in if `name` has no value.
    Reference {
        name: Name,
        fallback: Option<usize>,
    },
}

impl<'a> Template<'a> {
    pub(super) fn parse(input: &mut Parser<'a>) -> Parsed<Self> {
        let mut template = Self::default();
        input.skip_whitespace();
        template.append(input, 0)?;
        Ok(template)
    }

    pub(super) fn has_references(&self) -> bool {
        self.0.iter().any(|part| matches!(part, Part::Reference { .. }))
    }

    /// Appends the rest of the input.
    fn append(&mut self, input: &mut Parser<'a>, depth: usize) -> Parsed<()> {
        let mut text_start = input.position();
        self.scan(input, &mut text_start, depth)?;
        self.0.push(Part::Text(input.slice_from(text_start)));
        Ok(())
    }

    fn scan(
        &mut self,
        input: &mut Parser<'a>,
        text_start: &mut SourcePosition,
        depth: usize,
    ) -> Parsed<()> {
        loop {
            let token_start = input.position();
            let Ok(token) = input.next_including_whitespace_and_comments() else {
                return Ok(());
            };
            let is =
                |name: &str| matches!(token, Token::Function(it) if it.eq_ignore_ascii_case(name));
            match token {
                _ if token.is_parse_error() || depth > MAX_BRACKETS => return invalid(),
                _ if is("var") || is("env") => {
                    let is_var = is("var");
                    self.0.push(Part::Text(input.slice(*text_start..token_start)));
                    input.parse_nested_block(|input| self.reference(input, is_var, depth + 1))?;
                    *text_start = input.position();
                }
                Token::Function(_)
                | Token::ParenthesisBlock
                | Token::SquareBracketBlock
                | Token::CurlyBracketBlock => {
                    input.parse_nested_block(|input| self.scan(input, text_start, depth + 1))?;
                }
                _ => {}
            }
        }
    }

    /// An `env()` is a reference to a name that nothing can define.
    fn reference(&mut self, input: &mut Parser<'a>, is_var: bool, depth: usize) -> Parsed<()> {
        let name = input.expect_ident()?;
        let name = required((name.starts_with("--") == is_var).then(|| Name::from(&**name)))?;
        let at = self.0.len();
        self.0.push(Part::Text(""));
        let mut fallback = None;
        if !input.is_exhausted() {
            input.expect_comma()?;
            self.append(input, depth)?;
            fallback = Some(self.0.len() - at - 1);
        }
        self.0[at] = Part::Reference { name, fallback };
        Ok(())
    }
}

/// An `@property` rule. Its `syntax` is not checked.
pub(super) struct Registration<'a> {
    pub(super) inherits: bool,
    pub(super) initial: Option<&'a str>,
}

pub(super) type Registrations<'a> = HashMap<Box<str>, Registration<'a>>;

/// Text, or a run of other values in `Variables::joined`.
#[derive(Clone, Copy)]
pub(super) enum Value<'a> {
    Text(&'a str),
    Joined { start: usize, end: usize, length: usize },
}

/// By address, which takes constant time.
impl PartialEq for Value<'_> {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Value::Text(own), Value::Text(other)) => std::ptr::eq(*own, *other),
            (Value::Joined { start, end, .. }, Value::Joined { start: from, end: to, .. }) => {
                (start, end) == (from, to)
            }
            _ => false,
        }
    }
}

impl Value<'_> {
    fn length(self) -> usize {
        match self {
            Value::Text(text) => text.len() + SEPARATOR.len(),
            Value::Joined { length, .. } => length,
        }
    }
}

/// The custom properties to which one element gives a new value. `None` is "no value".
pub(super) type Own<'a> = HashMap<Name, Option<Value<'a>>>;

/// An element's winning declarations of custom properties.
pub(super) type Declared<'a, 'd> = HashMap<Name, &'d Result<Template<'a>, Wide>>;

/// The custom properties in force at the current place of a walk over the document.
pub(super) struct Variables<'a, 's> {
    registered: &'s Registrations<'a>,
    /// For each name, the values that open elements gave it, with the depths of those elements.
    open: HashMap<Name, Vec<(usize, Option<Value<'a>>)>>,
    depth: usize,
    joined: Vec<Value<'a>>,
}

/// A template that is being filled in.
struct Frame<'a, 't> {
    /// `None` for the value of an ordinary property.
    name: Option<&'t Name>,
    rest: &'t [Part<'a>],
    /// `None` once a reference has failed.
    pieces: Option<Vec<Value<'a>>>,
    /// The lowest frame that this one, or one above it, refers back to.
    cycle_start: usize,
}

impl<'a, 's> Variables<'a, 's> {
    pub(super) fn new(registered: &'s Registrations<'a>) -> Self {
        Self { registered, open: HashMap::default(), depth: 0, joined: Vec::new() }
    }

    /// The bytes that joined values take.
    pub(super) fn size(&self) -> usize {
        size_of_val(&self.joined[..])
    }

    #[inline]
    pub(super) fn enter(&mut self, own: &Own<'a>) {
        self.depth += 1;
        for (name, value) in own {
            self.open.entry(name.clone()).or_default().push((self.depth, *value));
        }
    }

    #[inline]
    pub(super) fn leave(&mut self, own: &Own<'a>) {
        self.depth -= 1;
        for name in own.keys() {
            self.open.get_mut(name).and_then(Vec::pop);
        }
    }

    fn initial(&self, name: &str) -> Option<Value<'a>> {
        self.registered.get(name)?.initial.map(Value::Text)
    }

    /// The value for an element that declares none, or declares this keyword.
    fn undeclared(&self, name: &str, keyword: Wide) -> Option<Value<'a>> {
        let inherits = self.registered.get(name).is_none_or(|it| it.inherits);
        if keyword == Wide::Initial || !inherits && keyword != Wide::Inherit {
            return self.initial(name);
        }
        match self.open.get(name).and_then(|values| values.last()) {
            Some(&(depth, value)) if inherits || depth == self.depth => value,
            _ => self.initial(name),
        }
    }

    /// Computes the custom properties of a child of the innermost open element.
    pub(super) fn define(&mut self, declared: &Declared<'a, '_>) -> Own<'a> {
        let mut own = Own::default();
        let mut templates = Vec::new();
        for (name, declaration) in declared {
            match declaration {
                Ok(template) => templates.push((name, template)),
                Err(keyword) => drop(own.insert(name.clone(), self.undeclared(name, *keyword))),
            }
        }
        // Where cycles overlap the order matters, and that of a hash map changes from run to run.
        templates.sort_unstable_by_key(|(name, _)| *name);
        for (name, template) in templates {
            if !own.contains_key(name) {
                self.fill(Some(name), template, declared, &mut own);
            }
        }
        // Otherwise `* { --a: 1 }` would give each level of the tree a scope of its own.
        own.retain(|name, value| !self.is_same(*value, self.undeclared(name, Wide::Unset)));
        own
    }

    /// Whether two values were put together from the very same pieces.
    fn is_same(&self, first: Option<Value<'a>>, second: Option<Value<'a>>) -> bool {
        let pieces = |value| match value {
            Some(Value::Joined { start, end, .. }) => Some(&self.joined[start..end]),
            _ => None,
        };
        first == second || pieces(first).is_some_and(|it| Some(it) == pieces(second))
    }

    /// The text of an ordinary property's value, if all its references have values.
    pub(super) fn substitute(
        &mut self,
        template: &Template<'a>,
        own: &mut Own<'a>,
    ) -> Option<String> {
        let kept = self.joined.len();
        let mut pending = vec![self.fill(None, template, &Declared::default(), own)?];
        let mut text = String::new();
        while let Some(value) = pending.pop() {
            match value {
                Value::Text(piece) => text.extend([piece, SEPARATOR]),
                Value::Joined { start, end, .. } => {
                    pending.extend(self.joined[start..end].iter().rev())
                }
            }
        }
        self.joined.truncate(kept);
        Some(text)
    }

    /// Fills in a template, and first each declared property that it needs. Such a chain may be as
    /// long as the style sheet, hence the explicit stack.
    fn fill<'t>(
        &mut self,
        name: Option<&'t Name>,
        template: &'t Template<'a>,
        declared: &'t Declared<'a, '_>,
        own: &mut Own<'a>,
    ) -> Option<Value<'a>> {
        let mut frames = vec![Frame::new(name, template)];
        let mut frame_of: HashMap<_, usize> = name.map(|name| (name, 0)).into_iter().collect();
        loop {
            let top = frames.len() - 1;
            let frame = &mut frames[top];
            match frame.rest.first() {
                Some(Part::Text(text)) => frame.advance(Some(Value::Text(text)), 0),
                Some(Part::Reference { name, fallback }) => {
                    let value = if let Some(value) = own.get(name) {
                        *value
                    } else if let Some(&earlier) = frame_of.get(name) {
                        frame.cycle_start = frame.cycle_start.min(earlier);
                        None
                    } else if let Some((name, Ok(template))) = declared.get_key_value(name) {
                        frame_of.insert(name, top + 1);
                        frames.push(Frame::new(Some(name), template));
                        continue;
                    } else {
                        self.undeclared(name, Wide::Unset)
                    };
                    match (value, fallback) {
                        (None, Some(_)) => frame.rest = &frame.rest[1..],
                        _ => frame.advance(value, fallback.unwrap_or(0)),
                    }
                }
                None => {
                    let Frame { name, pieces, cycle_start, .. } = frames.pop()?;
                    let value = pieces.filter(|_| cycle_start > top).and_then(|it| self.join(it));
                    if let Some(name) = name {
                        // Keeping the old value lets those that refer to it stay the same too.
                        let (new, old) = (
                            value.or_else(|| self.initial(name)),
                            self.undeclared(name, Wide::Unset),
                        );
                        own.insert(name.clone(), if self.is_same(new, old) { old } else { new });
                    }
                    match frames.last_mut() {
                        Some(below) => below.cycle_start = below.cycle_start.min(cycle_start),
                        None => return value,
                    }
                }
            }
        }
    }

    fn join(&mut self, pieces: Vec<Value<'a>>) -> Option<Value<'a>> {
        if let [only] = pieces[..] {
            return Some(only);
        }
        // Even an empty value takes time to write out, so it counts as one byte.
        let length = pieces.iter().map(|piece| piece.length()).sum::<usize>().max(1);
        let (start, end) = (self.joined.len(), self.joined.len() + pieces.len());
        (length <= MAX_EXPANSION).then(|| {
            self.joined.extend(pieces);
            Value::Joined { start, end, length }
        })
    }
}

impl<'a, 't> Frame<'a, 't> {
    fn new(name: Option<&'t Name>, template: &'t Template<'a>) -> Self {
        Self { name, rest: &template.0, pieces: Some(Vec::new()), cycle_start: usize::MAX }
    }

    /// Puts `value` in place of the next part and of the `skipped` parts after it.
    fn advance(&mut self, value: Option<Value<'a>>, skipped: usize) {
        self.rest = &self.rest[1 + skipped..];
        match (value, &mut self.pieces) {
            (Some(Value::Text("")), _) => {}
            (Some(value), Some(pieces)) => pieces.push(value),
            _ => self.pieces = None,
        }
    }
}
