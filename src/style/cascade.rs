//! Picks the declaration that wins each property, and computes its value.

use std::borrow::Cow;
use std::cmp::Reverse;

use super::Style;
use super::declaration::{Declaration, Effect};
use super::properties::{PROPERTIES, WITHOUT_BOXES};
use super::values::{Context, Page};
use super::variables::{Declared, Own, Variables};
use super::wide::Wide;

/// Where a declaration comes from, weakest first.
#[derive(Clone, Copy, Eq, Ord, PartialEq, PartialOrd)]
pub(super) enum Source {
    BuiltIn,
    Hint,
    /// A sheet's layer, by its rank.
    Layer(usize),
    Inline,
}

/// Weakest first. `!important` reverses the order of the layers, and lifts the default styles
/// above all else.
#[derive(Eq, Ord, PartialEq, PartialOrd)]
enum Strength {
    Normal(Source),
    ImportantLayer(Reverse<Source>),
    ImportantInline,
    ImportantBuiltIn,
}

/// The declarations that apply to one element, strongest first.
pub(super) struct Cascade<'a, 'd>(Vec<(Source, &'d Declaration<'a>)>);

impl<'a, 'd> Cascade<'a, 'd> {
    /// Those from one source must come in order of specificity, and then of appearance.
    pub(super) fn new(declarations: impl Iterator<Item = (Source, &'d Declaration<'a>)>) -> Self {
        let mut declarations: Vec<_> = declarations.collect();
        declarations.sort_by_key(|&(source, declaration)| match (declaration.important, source) {
            (false, _) => Strength::Normal(source),
            (true, Source::BuiltIn) => Strength::ImportantBuiltIn,
            (true, Source::Inline) => Strength::ImportantInline,
            (true, _) => Strength::ImportantLayer(Reverse(source)),
        });
        declarations.reverse();
        Self(declarations)
    }

    pub(super) fn custom_properties(&self) -> Declared<'a, 'd> {
        let mut declared = Declared::default();
        let mut reverted = foldhash::HashMap::default();
        for &(source, declaration) in &self.0 {
            let Effect::Define(name, value) = &declaration.effect else {
                continue;
            };
            if !survives(reverted.get(name).copied(), source, declaration) {
                continue;
            }
            if matches!(value, Err(Wide::RevertLayer)) {
                reverted.insert(name, source);
            } else {
                declared.entry(name.clone()).or_insert(value);
            }
        }
        declared
    }

    pub(super) fn compute(
        &self,
        parent: &Style,
        page: &Page,
        variables: &mut Variables<'a, '_>,
        own: &mut Own<'a>,
    ) -> Style {
        let mut style = parent.inherited();
        let count = if page.boxes { PROPERTIES.len() } else { WITHOUT_BOXES };
        for (index, property) in PROPERTIES[..count].iter().enumerate() {
            let mut reverted = None;
            for &(source, declaration) in &self.0 {
                let (target, text) = match &declaration.effect {
                    _ if !survives(reverted, source, declaration) => continue,
                    Effect::Set(target, text) if target.properties() >> index & 1 == 1 => {
                        (target, Cow::from(&**text))
                    }
                    Effect::Substitute(target, template)
                        if target.properties() >> index & 1 == 1 =>
                    {
                        (target, variables.substitute(template, own).unwrap_or_default().into())
                    }
                    _ => continue,
                };
                match Wide::parse(&text) {
                    Some(keyword @ (Wide::Revert | Wide::RevertLayer)) => {
                        let whole_page = keyword == Wide::Revert;
                        reverted = Some(if whole_page { source.min(Source::Hint) } else { source });
                        continue;
                    }
                    Some(Wide::Inherit) => (property.copy)(parent, &mut style),
                    Some(Wide::Initial) => (property.copy)(&Style::INITIAL, &mut style),
                    Some(Wide::Unset) => {}
                    None => {
                        let built_in = source == Source::BuiltIn;
                        let context = Context { style: &style, page, built_in };
                        // A value that substitution made invalid acts as `unset`.
                        if let Some(computed) = target.evaluate(&text, &context) {
                            (property.copy)(&computed, &mut style);
                        }
                    }
                }
                break;
            }
        }
        style
    }
}

/// Whether a declaration still counts once the source `reverted` has been rolled back.
fn survives(reverted: Option<Source>, source: Source, declaration: &Declaration<'_>) -> bool {
    reverted.is_none_or(|reverted| source < reverted && !declaration.important)
}
