//! Turns the syntax tree of the `selectors` crate into patterns.

use std::sync::OnceLock;

use cssparser::{BasicParseErrorKind, ParseErrorKind, Parser, serialize_string};
use selectors::SelectorList;
use selectors::attr::{NamespaceConstraint, ParsedAttrSelectorOperation};
use selectors::parser::{Combinator, Component, NthSelectorData, ParseRelative, Selector};

use super::contains::Needle;
use super::error::SelectorErrorKind;
use super::pattern::{
    Among, AttributeTest, Axis, Called, Generated, Nth, Pattern, PatternList, Specificity, Test,
};
use super::pseudo::{DEFINITIONS, PseudoClass};
use super::syntax::{Dialect, Html, Namespaces, PseudoElement, Word};
use crate::dom::{Mark, Namespace, Tag};

/// How many combinators and brackets may lie between a selector's subject and its furthest part.
/// Matching and dropping recurse this deep.
const MAX_DEPTH: usize = 256;

type Compiled<T> = Result<T, SelectorErrorKind>;

/// Compiles a selector list. `parent` is that of the enclosing rule, if the rule is nested.
pub(crate) fn compile(
    input: &mut Parser<'_>,
    dialect: Dialect<'_>,
    parent: Option<&PatternList>,
) -> Compiled<PatternList> {
    let relative = parent.map_or(ParseRelative::No, |_| ParseRelative::ForNesting);
    let list =
        SelectorList::parse(&dialect, input, relative).map_err(|error| match error.kind {
            ParseErrorKind::Custom(kind) => kind,
            ParseErrorKind::Basic(BasicParseErrorKind::TooManyNestedBlocks) => {
                SelectorErrorKind::TooDeep
            }
            ParseErrorKind::Basic(_) => SelectorErrorKind::Unexpected,
        })?;
    Compiler { dialect, parent }.list(list.slice())
}

struct Compiler<'a> {
    dialect: Dialect<'a>,
    parent: Option<&'a PatternList>,
}

impl Compiler<'_> {
    fn list(&self, selectors: &[Selector<Html>]) -> Compiled<PatternList> {
        let patterns = selectors
            .iter()
            .map(|selector| self.chain(selector.iter_raw_parse_order_from(0), leftward));
        patterns.collect()
    }

    /// Folds compounds into a pattern for the last of them; each is related to the one before.
    fn chain<'s>(
        &self,
        mut components: impl Iterator<Item = &'s Component<Html>>,
        axis: fn(Combinator) -> Option<Axis>,
    ) -> Compiled<Pattern> {
        let mut compound = Compound::default();
        while let Some(component) = components.next() {
            if let Component::Combinator(combinator) = component {
                let related = std::mem::take(&mut compound).finish()?;
                let specificity = related.specificity;
                let test = match axis(*combinator) {
                    Some(axis) => Test::Related(axis, Box::new(related)),
                    None => match components.next().and_then(generated) {
                        Some(generated) => Test::Generated(generated, Box::new(related)),
                        None => Test::Never,
                    },
                };
                compound.add(test, specificity);
            } else {
                self.simple(component, &mut compound)?;
            }
        }
        compound.finish()
    }

    fn simple(&self, component: &Component<Html>, compound: &mut Compound) -> Compiled<()> {
        use Specificity as Weight;
        let weighed = |test: fn(PatternList) -> Test, patterns: PatternList| {
            let weight = patterns.specificity();
            (test(patterns), weight)
        };
        let (test, weight) = match component {
            Component::ExplicitUniversalType
            | Component::ExplicitAnyNamespace
            | Component::RelativeSelectorAnchor => return Ok(()),
            Component::LocalName(name) => (name_test(&name.lower_name.0), Weight::NAME),
            Component::DefaultNamespace(url) | Component::Namespace(_, url) => {
                let known = [Namespace::Html, Namespace::Svg, Namespace::MathMl];
                let named = known.into_iter().find(|namespace| namespace.url() == &*url.0);
                (named.map_or(Test::Never, Test::Namespace), Weight::NONE)
            }
            Component::ID(id) => (Test::Id(Called::new(&id.0)), Weight::ID),
            Component::Class(class) => (Test::Class(Called::new(&class.0)), Weight::CLASS),
            Component::AttributeInNoNamespaceExists { local_name_lower, .. } => {
                attribute(local_name_lower, None, &ParsedAttrSelectorOperation::Exists)
            }
            Component::AttributeInNoNamespace { local_name, operator, value, case_sensitivity } => {
                let operation = ParsedAttrSelectorOperation::WithValue {
                    operator: *operator,
                    case_sensitivity: *case_sensitivity,
                    value: value.clone(),
                };
                attribute(local_name, None, &operation)
            }
            Component::AttributeOther(test) => {
                let namespace = test.namespace().map(|namespace| match namespace {
                    NamespaceConstraint::Any => NamespaceConstraint::Any,
                    NamespaceConstraint::Specific(url) => {
                        NamespaceConstraint::Specific(url.0.clone())
                    }
                });
                attribute(&test.local_name_lower, namespace, &test.operation)
            }
            Component::Root => (Test::Root, Weight::CLASS),
            Component::Empty => (Test::Empty, Weight::CLASS),
            Component::Scope | Component::ImplicitScope => (Test::Scope, Weight::CLASS),
            Component::NonTSPseudoClass(class) => (pseudo_class(class), Weight::CLASS),
            Component::ParentSelector => match self.parent {
                Some(parent) => weighed(Test::Any, parent.clone()),
                None => (Test::Scope, Weight::NONE),
            },
            Component::Is(list) => weighed(Test::Any, self.list(list.slice())?),
            Component::Where(list) => (Test::Any(self.list(list.slice())?), Weight::NONE),
            Component::Negation(list) => weighed(Test::Not, self.list(list.slice())?),
            Component::Has(list) => {
                let patterns = list.iter().map(|relative| {
                    self.chain(relative.selector.iter_raw_match_order(), rightward)
                });
                weighed(Test::Any, patterns.collect::<Compiled<_>>()?)
            }
            Component::Nth(data) => {
                let among = || {
                    if data.ty.is_of_type() { Among::SameName } else { Among::All }
                };
                if data.ty.is_only() {
                    compound.add(nth(data, true, among()), Weight::NONE);
                }
                (nth(data, data.ty.is_from_end(), among()), Weight::CLASS)
            }
            Component::NthOf(nth_of) => {
                let (data, patterns) = (nth_of.nth_data(), self.list(nth_of.selectors())?);
                let weight = Weight::CLASS.plus(patterns.specificity());
                compound.add(Test::Any(patterns.clone()), Weight::NONE);
                (nth(data, data.ty.is_from_end(), Among::Matching(patterns)), weight)
            }
            Component::Host(_) if matches!(self.dialect, Dialect::Query) => {
                return Err(SelectorErrorKind::Unsupported);
            }
            Component::ExplicitNoNamespace
            | Component::Host(_)
            | Component::Slotted(_)
            | Component::Part(_)
            | Component::PseudoElement(_)
            | Component::Combinator(_)
            | Component::Invalid(_) => (Test::Never, Weight::NONE),
        };
        compound.add(test, weight);
        Ok(())
    }
}

/// A pattern under construction.
#[derive(Default)]
struct Compound {
    tests: Vec<Test>,
    specificity: Specificity,
}

impl Compound {
    fn add(&mut self, test: Test, weight: Specificity) {
        self.tests.push(test);
        self.specificity = self.specificity.plus(weight);
    }

    fn finish(mut self) -> Compiled<Pattern> {
        let depth = self.tests.iter().map(Test::depth).max().unwrap_or(0);
        if depth > MAX_DEPTH {
            return Err(SelectorErrorKind::TooDeep);
        }
        // The cheapest first.
        self.tests.sort_by_key(|test| match test {
            Test::Never | Test::Generated(..) => (0, 0),
            Test::Tag(_) | Test::Name(_) => (1, 0),
            Test::Id(_) | Test::Class(_) => (2, 0),
            Test::Contains(_) => (4, 0),
            _ => (3, 2 * test.depth() + usize::from(matches!(test, Test::Related(..)))),
        });
        Ok(Pattern { tests: self.tests.into(), specificity: self.specificity, depth })
    }
}

fn generated(component: &Component<Html>) -> Option<Generated> {
    match component {
        Component::PseudoElement(PseudoElement(name)) if name == "before" => {
            Some(Generated::Before)
        }
        Component::PseudoElement(PseudoElement(name)) if name == "after" => Some(Generated::After),
        _ => None,
    }
}

/// Where the element left of a combinator is, seen from the one on its right.
fn leftward(combinator: Combinator) -> Option<Axis> {
    match combinator {
        Combinator::Child => Some(Axis::Parent),
        Combinator::Descendant => Some(Axis::Ancestor),
        Combinator::NextSibling => Some(Axis::PreviousSibling),
        Combinator::LaterSibling => Some(Axis::EarlierSibling),
        Combinator::PseudoElement | Combinator::SlotAssignment | Combinator::Part => None,
    }
}

/// The other way round, for `:has()`.
fn rightward(combinator: Combinator) -> Option<Axis> {
    match combinator {
        Combinator::Child => Some(Axis::Child),
        Combinator::Descendant => Some(Axis::Descendant),
        Combinator::NextSibling => Some(Axis::NextSibling),
        Combinator::LaterSibling => Some(Axis::LaterSibling),
        Combinator::PseudoElement | Combinator::SlotAssignment | Combinator::Part => None,
    }
}

/// Names match in any case, as in Chromium: `foreignobject` finds SVG's `foreignObject`.
fn name_test(lower_name: &str) -> Test {
    match Tag::from_name(lower_name) {
        Tag::Other => Test::Name(lower_name.into()),
        tag => Test::Tag(tag),
    }
}

fn attribute(
    name: &Word,
    namespace: Option<NamespaceConstraint<Box<str>>>,
    operation: &ParsedAttrSelectorOperation<Word>,
) -> (Test, Specificity) {
    let value = match operation {
        ParsedAttrSelectorOperation::Exists => None,
        ParsedAttrSelectorOperation::WithValue { operator, case_sensitivity, value } => {
            Some((*operator, value.0.clone(), *case_sensitivity))
        }
    };
    let common = Mark::of_attribute(&name.0).filter(|_| namespace.is_none());
    let test = AttributeTest { name: name.0.clone(), common, namespace, value };
    (Test::Attribute(Box::new(test)), Specificity::CLASS)
}

fn nth(data: &NthSelectorData, from_end: bool, among: Among) -> Test {
    Test::Nth(Box::new(Nth {
        step: data.an_plus_b.0.into(),
        offset: data.an_plus_b.1.into(),
        from_end,
        among,
    }))
}

fn pseudo_class(class: &PseudoClass) -> Test {
    static COMPILED: [OnceLock<PatternList>; DEFINITIONS.len()] =
        [const { OnceLock::new() }; DEFINITIONS.len()];
    match class {
        PseudoClass::Defined(index) => {
            let patterns = COMPILED[*index].get_or_init(|| built_in(DEFINITIONS[*index].1));
            Test::Any(patterns.clone())
        }
        PseudoClass::Lang(language) => {
            let language = quoted(language);
            nearest("[*|lang]", &format!("[*|lang|={language} i]"))
        }
        PseudoClass::Dir(direction) => {
            let stated = ":root, [dir=ltr], [dir=rtl], [dir=auto]";
            match &*direction.to_ascii_lowercase() {
                "ltr" => nearest(stated, ":not([dir=rtl])"),
                "rtl" => nearest(stated, "[dir=rtl]"),
                _ => Test::Never,
            }
        }
        PseudoClass::Editable => nearest(
            "[contenteditable=''], [contenteditable=true i], [contenteditable=false i],
                 [contenteditable=plaintext-only i]",
            ":not([contenteditable=false i])",
        ),
        PseudoClass::CustomElement => Test::CustomElement,
        PseudoClass::Contains(text) => Test::Contains(Box::new(Needle::new(text))),
        PseudoClass::Never => Test::Never,
    }
}

fn nearest(decider: &str, wanted: &str) -> Test {
    Test::Nearest { decider: built_in(decider), wanted: built_in(wanted) }
}

fn quoted(text: &str) -> String {
    let mut quoted = String::new();
    serialize_string(text, &mut quoted).expect("writing to a string cannot fail");
    quoted
}

fn built_in(selector: &str) -> PatternList {
    let namespaces = Namespaces::from([
        (Some("html".into()), Namespace::Html.url().into()),
        (Some("svg".into()), Namespace::Svg.url().into()),
    ]);
    compile(&mut Parser::new(selector), Dialect::BuiltIn(&namespaces), None)
        .expect("built-in selectors are valid")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::select::pseudo::is_listed;

    /// `:is()` forgives, so a slip inside one would otherwise pass unseen.
    #[test]
    fn definitions_use_only_known_pseudo_classes() {
        let structural = "is not has empty first-of-type";
        for (name, definition) in DEFINITIONS {
            built_in(definition);
            for after_colon in definition.split(':').skip(1) {
                let mut words = after_colon.split(|c: char| !c.is_alphabetic() && c != '-');
                let used = words.next().unwrap();
                let known = is_listed(structural, used) || PseudoClass::named(used).is_some();
                assert!(known, ":{name} uses :{used}");
            }
        }
    }
}
