//! The one pass over the document that styles it.

use foldhash::HashMap;

use super::adjust::adjust;
use super::cascade::{Cascade, Source};
use super::declaration::{Declaration, Effect};
use super::hints::{self, Hint};
use super::index::RuleIndex;
use super::sheet::{self, Sheets};
use super::target::Target;
use super::values::Page;
use super::variables::{Own, Variables};
use super::{Color, Display, Options, Style, block, box_hints};
use crate::dom::{Document, Edge, Element, NameId, Namespace, NodeKind, Tag};
use crate::select::{Matcher, Specificity};
use crate::{Budget, LimitError};

/// The distinct styles, and an index into them for each node.
pub(super) fn compute(
    document: &Document,
    options: &Options,
    page: Page,
    budget: &Budget,
) -> Result<(Vec<Style>, Vec<u32>), LimitError> {
    budget.memory((document.id_bound() * size_of::<u32>()) as u64)?;
    let embedded = sheet::embedded(document, &page);
    let sheets = Sheets::read(&embedded, options, &page);
    let mut walk = Walk {
        layer_ranks: sheets.layers.ranks(),
        index: RuleIndex::new(document, &sheets.rules),
        matcher: Matcher::new(document.root()),
        variables: Variables::new(&sheets.registered),
        sheets: &sheets,
        page,
        inputs: Inputs::default(),
        known: HashMap::default(),
        styles: vec![Style::INITIAL],
        heritages: vec![Heritage {
            // A fragment's top elements are not the root of a page.
            container: (document.root().kind() == NodeKind::Fragment).then_some(Display::Block),
            variables: Own::default(),
        }],
    };
    let mut by_node = vec![0; document.id_bound()];
    for edge in document.root().traverse() {
        match edge {
            Edge::Open(node) => {
                let parent = node.parent().map_or(0, |parent| by_node[parent.id().index()]);
                let own = node.as_element().map(|element| walk.enter(element, parent));
                by_node[node.id().index()] = own.unwrap_or(parent);
            }
            Edge::Close(node) => {
                if let Some(element) = node.as_element() {
                    walk.leave(element, by_node[node.id().index()]);
                }
            }
        }
    }
    Ok((walk.styles, by_node))
}

/// All that an element's style depends on. Elements with equal inputs share one style.
#[derive(Clone, Default, Eq, Hash, PartialEq)]
struct Inputs<'a> {
    parent: u32,
    name: Option<(NameId, Namespace)>,
    /// The matching rules, weakest first.
    rules: Vec<(Specificity, usize)>,
    hints: Vec<Hint<'a>>,
    inline: &'a str,
}

/// What an element hands down besides its style.
struct Heritage<'a> {
    container: Option<Display>,
    variables: Own<'a>,
}

struct Walk<'a, 's> {
    sheets: &'s Sheets<'a>,
    layer_ranks: Vec<usize>,
    index: RuleIndex<'s>,
    matcher: Matcher<'s>,
    variables: Variables<'a, 's>,
    page: Page,
    /// Those of the current element; kept for their buffers.
    inputs: Inputs<'a>,
    /// Indices into `styles` and `heritages`.
    known: HashMap<Inputs<'a>, u32>,
    styles: Vec<Style>,
    heritages: Vec<Heritage<'a>>,
}

impl<'a> Walk<'a, '_> {
    fn enter(&mut self, element: Element<'a>, parent: u32) -> u32 {
        self.gather(element, parent);
        let shared = match self.known.get(&self.inputs) {
            Some(&shared) => shared,
            None => self.cascade(element),
        };
        self.note_page_values(element, shared);
        self.index.enter(element);
        self.variables.enter(&self.heritages[shared as usize].variables);
        shared
    }

    fn leave(&mut self, element: Element<'a>, shared: u32) {
        self.index.leave(element);
        self.variables.leave(&self.heritages[shared as usize].variables);
    }

    fn gather(&mut self, element: Element<'a>, parent: u32) {
        let inputs = &mut self.inputs;
        inputs.parent = parent;
        inputs.name = Some((element.name_id(), element.namespace()));
        inputs.inline = element.attribute("style").unwrap_or_default();
        inputs.hints.clear();
        inputs.hints.extend(hints::of(element));
        if self.page.boxes {
            inputs.hints.extend(box_hints::of(element));
        }
        inputs.rules.clear();
        for candidate in self.index.candidates(element) {
            if self.matcher.matches(candidate.pattern, element) {
                inputs.rules.push((candidate.pattern.specificity, candidate.rule));
            }
        }
        inputs.rules.sort_unstable();
        inputs.rules.dedup();
    }

    /// Computes a new style from `self.inputs`, and gives its index.
    fn cascade(&mut self, element: Element<'a>) -> u32 {
        let Self { inputs, page, variables, .. } = self;
        let hints: Vec<_> = inputs.hints.iter().filter_map(|hint| declare(hint, page)).collect();
        let inline = block::inline(inputs.inline, page);
        let from_rules = inputs.rules.iter().flat_map(|&(_, rule)| {
            let rule = &self.sheets.rules[rule];
            let source =
                rule.layer.map_or(Source::BuiltIn, |it| Source::Layer(self.layer_ranks[it.0]));
            rule.declarations.iter().map(move |declaration| (source, declaration))
        });
        let cascade = Cascade::new(
            from_rules
                .chain(hints.iter().map(|declaration| (Source::Hint, declaration)))
                .chain(inline.iter().map(|declaration| (Source::Inline, declaration))),
        );

        let parent = &self.styles[inputs.parent as usize];
        let container = self.heritages[inputs.parent as usize].container;
        let mut own = variables.define(&cascade.custom_properties());
        let mut style = cascade.compute(parent, page, variables, &mut own);
        adjust(&mut style, element, parent, container, page.quirks);

        let shared = self.styles.len() as u32;
        let container = match style.display {
            Display::Contents => container,
            display => Some(display),
        };
        self.heritages.push(Heritage { container, variables: own });
        self.styles.push(style);
        self.known.insert(inputs.clone(), shared);
        shared
    }

    fn note_page_values(&mut self, element: Element<'_>, shared: u32) {
        let style = &self.styles[shared as usize];
        if self.heritages[self.inputs.parent as usize].container.is_none() {
            self.page.root_font_size = style.font_size;
        } else if element.is(Tag::Body) {
            self.page.body_color = style.color;
            let link = element.attribute("link").and_then(Color::from_attribute);
            self.page.link_color = link.unwrap_or(Color::LINK);
        }
    }
}

fn declare<'a>((name, value): &Hint<'a>, page: &Page) -> Option<Declaration<'a>> {
    let effect = Effect::set(Target::named(name, page)?, value.clone(), &page.context())?;
    Some(Declaration { effect, important: false })
}
