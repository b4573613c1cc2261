//! Picks the declaration that wins each property, and computes its value.

use std::borrow::Cow;
use std::cmp::Reverse;

use super::declaration::{Declaration, Effect};
use super::properties::{PROPERTIES, Style, WITHOUT_BOXES};
use super::values::{Context, Page};
use super::variables::{Declared, Template};
use super::wide::Wide;
use crate::{Budget, LimitError};

/// The work of computing a value, besides that of reading it.
const WORK_PER_VALUE: u64 = 300;

/// Where a declaration comes from, weakest first.
#[derive(Clone, Copy, Eq, Ord, PartialEq, PartialOrd)]
pub(super) enum Source {
    BuiltIn,
    Hint,
    /// A sheet's layer, by its rank.
    Layer(u32),
    Inline,
}

/// Weakest first. `!important` reverses the order of the layers, and lifts the default styles
/// above all else.
#[derive(Clone, Copy, Eq, Ord, PartialEq, PartialOrd)]
enum Strength {
    Normal(Source),
    ImportantLayer(Reverse<Source>),
    ImportantInline,
    ImportantBuiltIn,
}

pub(super) type Sourced<'a, 'd> = (Source, &'d Declaration<'a>);

fn strength(&(source, declaration): &Sourced<'_, '_>) -> Strength {
    match (declaration.important, source) {
        (false, _) => Strength::Normal(source),
        (true, Source::BuiltIn) => Strength::ImportantBuiltIn,
        (true, Source::Inline) => Strength::ImportantInline,
        (true, _) => Strength::ImportantLayer(Reverse(source)),
    }
}

/// The declarations that apply to one element, strongest first.
#[derive(Default)]
pub(super) struct Cascade<'a, 'd> {
    ordinary: Vec<Sourced<'a, 'd>>,
    /// Those of custom properties.
    pub(super) custom: Vec<Sourced<'a, 'd>>,
    /// A bit for each property that is declared.
    pub(super) properties: u128,
}

impl<'a, 'd> Cascade<'a, 'd> {
    /// Those from one source must come in order of specificity, and then of appearance.
    pub(super) fn new(mut declarations: Vec<Sourced<'a, 'd>>) -> Self {
        declarations.sort_by_key(strength);
        let mut cascade = Self::default();
        // `revert` can uncover a weaker source, but never an earlier declaration of the same one.
        for equals in declarations.chunk_by(|a, b| strength(a) == strength(b)).rev() {
            let mut covered = 0;
            for &sourced in equals.iter().rev() {
                match sourced.1.effect.target() {
                    Some(target) if target.properties() & !covered == 0 => {}
                    Some(target) => {
                        covered |= target.properties();
                        cascade.ordinary.push(sourced);
                    }
                    None => cascade.custom.push(sourced),
                }
            }
            cascade.properties |= covered;
        }
        cascade
    }

    /// The same, with declarations from other sources, in their order of appearance.
    pub(super) fn with(&self, more: impl Iterator<Item = Sourced<'a, 'd>>) -> Self {
        Self::new(self.ordinary.iter().chain(&self.custom).rev().copied().chain(more).collect())
    }

    pub(super) fn len(&self) -> usize {
        self.ordinary.len() + self.custom.len()
    }

    pub(super) fn custom_properties(&self) -> Declared<'a, 'd> {
        let mut declared = Declared::default();
        let mut reverted = foldhash::HashMap::default();
        for &(source, declaration) in &self.custom {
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

    /// `substitute` gives the text of a value that has `var()` in it.
    pub(super) fn compute(
        &self,
        parent: &Style,
        page: &Page,
        budget: &Budget,
        mut substitute: impl FnMut(&Template<'a>) -> Option<String>,
    ) -> Result<Style, LimitError> {
        let mut evaluate = |(source, declaration): Sourced<'a, 'd>, style: &Style| {
            let (target, text) = match &declaration.effect {
                Effect::Set(target, text) => (target, Cow::from(&**text)),
                Effect::Substitute(target, template) => {
                    budget.work(WORK_PER_VALUE + Declaration::work(declaration.length))?;
                    (target, substitute(template).unwrap_or_default().into())
                }
                Effect::Define(..) => unreachable!("custom properties are kept apart"),
            };
            budget.work(WORK_PER_VALUE + Declaration::work(text.len()))?;
            let context = Context { style, page, built_in: source == Source::BuiltIn };
            // A value that substitution made invalid acts as `unset`.
            let computed = target.evaluate(&text, &context);
            Ok(computed.ok_or_else(|| Wide::parse(&text).unwrap_or(Wide::Unset)))
        };
        budget.work(2 * u64::from(self.properties.count_ones()) * self.ordinary.len() as u64)?;
        let mut style = parent.inherited();
        let without_boxes = (1 << WITHOUT_BOXES) - 1;
        self.apply(without_boxes, parent, &mut style, &mut evaluate)?;
        // Lengths in `em` need the final size.
        style.font_size =
            style.font_size.in_family(parent.font_family, style.font_family, page.quirks);
        self.apply(!without_boxes, parent, &mut style, &mut evaluate)?;
        Ok(style)
    }

    /// Sets those of the `wanted` properties that are declared, in the order of their table.
    fn apply(
        &self,
        wanted: u128,
        parent: &Style,
        style: &mut Style,
        evaluate: &mut impl FnMut(Sourced<'a, 'd>, &Style) -> Result<Result<Style, Wide>, LimitError>,
    ) -> Result<(), LimitError> {
        // A shorthand is read once for all that it sets.
        let mut shorthands: Vec<(usize, Result<Style, Wide>)> = Vec::new();
        let mut left = self.properties & wanted;
        while left != 0 {
            let index = left.trailing_zeros() as usize;
            left &= left - 1;
            let copy = PROPERTIES[index].copy;
            let mut reverted = None;
            for (at, &(source, declaration)) in self.ordinary.iter().enumerate() {
                let sets = declaration.effect.target().map_or(0, |target| target.properties());
                if sets >> index & 1 == 0 || !survives(reverted, source, declaration) {
                    continue;
                }
                let fresh;
                let value = match shorthands.iter().position(|(read, _)| *read == at) {
                    Some(known) => &shorthands[known].1,
                    None if sets & left != 0 => {
                        &shorthands.push_mut((at, evaluate((source, declaration), style)?)).1
                    }
                    None => {
                        fresh = evaluate((source, declaration), style)?;
                        &fresh
                    }
                };
                match value {
                    Err(keyword @ (Wide::Revert | Wide::RevertLayer)) => {
                        let whole_page = *keyword == Wide::Revert;
                        reverted = Some(if whole_page { source.min(Source::Hint) } else { source });
                        // Each layer can revert in turn.
                        shorthands.retain(|(_, value)| value.is_ok());
                        continue;
                    }
                    Err(Wide::Inherit) => copy(parent, style),
                    Err(Wide::Initial) => copy(&Style::INITIAL, style),
                    Err(Wide::Unset) => {}
                    Ok(computed) => copy(computed, style),
                }
                break;
            }
        }
        Ok(())
    }
}

/// Whether a declaration still counts once the source `reverted` has been rolled back.
fn survives(reverted: Option<Source>, source: Source, declaration: &Declaration<'_>) -> bool {
    reverted.is_none_or(|reverted| source < reverted && !declaration.important)
}
