//! The one pass over the document that styles it.
//!
//! An element's style follows from its parent's, its name and what is declared for it. Each of
//! these has a number, so most elements find their style with one look in a table.

use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::fast::FixedState;

use super::adjust::{adjust, adjust_generated};
use super::blocks::Blocks;
use super::cascade::Cascade;
use super::computed::{Color, Display};
use super::index::RuleIndex;
use super::inputs::{AttributeSets, RuleSets, WORK_TO_SORT};
use super::keys::{Asked, Keys};
use super::options::Options;
use super::properties::{BoxStyle, Style};
use super::scopes::{Scope, Scopes};
use super::sheet::{self, Sheets};
use super::target::Target;
use super::values::Page;
use crate::dom::{Document, Element, NameId, Namespace, Node, NodeId, NodeKind, Tag};
use crate::select::Matcher;
use crate::{Budget, LimitError};

/// The work of an element whose style is known, and the further work of one whose style is not.
const WORK_PER_ELEMENT: u64 = 64;
const WORK_PER_STYLE: u64 = 400;

/// The tables of known styles are emptied at this size, so that they stay small on a large page.
const MAX_KNOWN: usize = 1 << 16;

/// What a walk leaves behind.
#[derive(Clone, Debug)]
pub(super) struct Computed {
    /// Elements that are styled alike share one. The first is `Style::INITIAL`, and is no element's.
    pub(super) styles: Blocks<Style>,
    /// For each style, the indices of those of `::before` and `::after`, or 0.
    pub(super) generated: Blocks<[u32; 2]>,
    /// For each element, the index of its style.
    pub(super) by_node: Vec<u32>,
}

pub(super) fn compute(
    document: &Document,
    options: &Options,
    page: Page,
    budget: &Budget,
) -> Result<Computed, LimitError> {
    let elements = document.listed_elements();
    budget.work(WORK_PER_ELEMENT * elements.len() as u64)?;
    budget.memory((document.id_bound() * size_of::<u32>()) as u64)?;
    let embedded = sheet::embedded(document, &page);
    let texts = || embedded.iter().map(|it| &**it).chain(options.sheets.iter().map(|it| &**it));
    let keys = Keys::of(document, Asked::by(sheet::built_in_texts(&page), texts()), budget)?;
    let sheets = Sheets::read(texts(), &page, &keys, budget)?;
    let rules = sheet::built_in(&page).iter().chain(&sheets.rules);
    let mut walk = Walk {
        index: RuleIndex::new(keys, rules, page.boxes, budget)?,
        matcher: Matcher::new(document.root()),
        matched: Vec::new(),
        rule_sets: RuleSets::new(sheets.layers.ranks()),
        attribute_sets: AttributeSets::new(),
        scopes: Scopes::new(&sheets.registered),
        page,
        budget,
        known: HashMap::default(),
        states: States::new(Heritage {
            // A fragment's top elements are not the root of a page.
            container: (document.root().kind() == NodeKind::Fragment).then_some(Display::Block),
            ..Heritage::default()
        }),
    };
    walk.matcher.limit_to(budget);
    let mut by_node = vec![0; document.id_bound()];
    let mut open: Vec<Open> = Vec::new();
    for element in elements {
        let parent = element.parent().map(Node::id);
        while let Some(closed) = open.pop_if(|it| Some(it.id) != parent) {
            walk.index.leave(closed.mark);
            walk.scopes.leave(closed.scope);
        }
        let opened = walk.enter(element, open.last().map_or(0, |it| it.state))?;
        by_node[element.id().index()] = opened.state;
        open.push(opened);
    }
    Ok(Computed { styles: walk.states.styles, generated: walk.states.generated, by_node })
}

/// An element that the walk is inside.
struct Open {
    id: NodeId,
    state: u32,
    scope: Scope,
    mark: usize,
}

/// All that an element's style depends on.
#[derive(Clone, Copy, Eq, Hash, PartialEq)]
struct Inputs {
    parent: u32,
    name: (NameId, Namespace),
    rules: u32,
    attributes: u32,
}

/// What an element hands down besides its style.
#[derive(Clone, Copy, Default, Eq, Hash, PartialEq)]
struct Heritage {
    container: Option<Display>,
    scope: Scope,
    /// All that `adjust` asks about a parent's name.
    is_details: bool,
}

/// Styles, each with what goes with it. Equal ones mostly get the same index, so that what is known
/// of the children of one element serves for those of another.
#[derive(Default)]
struct States {
    styles: Blocks<Style>,
    heritages: Blocks<Heritage>,
    generated: Blocks<[u32; 2]>,
    /// The latest index for each hash of the values that differ most often.
    latest: HashMap<u64, u32>,
}

impl States {
    fn new(of_root: Heritage) -> Self {
        let mut states = Self::default();
        states.push(Style::INITIAL, of_root, [0; 2]);
        states
    }

    fn push(&mut self, style: Style, heritage: Heritage, generated: [u32; 2]) {
        self.styles.push(style);
        self.heritages.push(heritage);
        self.generated.push(generated);
    }

    fn add(
        &mut self,
        style: Style,
        heritage: Heritage,
        generated: [u32; 2],
        budget: &Budget,
    ) -> Result<u32, LimitError> {
        let numbers = [style.font_size.px(), style.font_weight.0].map(f32::to_bits);
        let colors = [style.color, style.background_color].map(Color::to_rgba8);
        let keywords = (style.display, style.text_align, style.float, style.position);
        let text = (style.text_wrap_mode, style.font_family);
        let hash = FixedState::default().hash_one((numbers, colors, keywords, text, heritage));
        let latest = self.latest.entry(hash).or_insert(0);
        let at = *latest as usize;
        let is_known = at != 0
            && (self.heritages[at], self.generated[at]) == (heritage, generated)
            && self.styles[at] == style;
        if is_known {
            return Ok(*latest);
        }
        let boxes = if style.boxes.is_some() { size_of::<BoxStyle>() } else { 0 };
        budget.memory((2 * size_of::<Style>() + boxes) as u64)?;
        *latest = self.styles.len() as u32;
        self.push(style, heritage, generated);
        Ok(self.styles.len() as u32 - 1)
    }
}

struct Walk<'a> {
    index: RuleIndex<'a>,
    matcher: Matcher<'a>,
    /// The candidates that match the current element; kept for its buffer.
    matched: Vec<u32>,
    rule_sets: RuleSets<'a>,
    attribute_sets: AttributeSets<'a>,
    scopes: Scopes<'a>,
    page: Page,
    budget: &'a Budget,
    /// Indices into `states`.
    known: HashMap<Inputs, u32>,
    states: States,
}

impl<'a> Walk<'a> {
    #[inline]
    fn enter(&mut self, element: Element<'a>, parent: u32) -> Result<Open, LimitError> {
        let budget = self.budget;
        if self.known.len().max(self.attribute_sets.len()) >= MAX_KNOWN {
            self.forget();
        }
        let mark = self.index.enter(element, &mut self.matcher, &mut self.matched, budget)?;
        let inputs = Inputs {
            parent,
            name: (element.name_id(), element.namespace()),
            rules: self.rule_sets.number(&self.matched, &self.index.candidates, budget)?,
            attributes: self.attribute_sets.number(element, &self.page, budget)?,
        };
        let state = match self.known.get(&inputs) {
            Some(&state) => state,
            None => self.cascade(element, inputs)?,
        };
        if parent == 0 || element.is(Tag::Body) {
            self.note_page_values(element, parent, state);
        }
        let scope = self.states.heritages[state as usize].scope;
        self.scopes.enter(scope, budget)?;
        Ok(Open { id: element.id(), state, scope, mark })
    }

    #[cold]
    fn forget(&mut self) {
        self.known.clear();
        self.states.latest.clear();
        if self.attribute_sets.len() >= MAX_KNOWN {
            self.attribute_sets = AttributeSets::new();
            self.scopes.forget_declarations();
        }
    }

    /// Computes a style, and gives its index.
    #[inline(never)]
    fn cascade(&mut self, element: Element<'a>, inputs: Inputs) -> Result<u32, LimitError> {
        let Self { scopes, page, budget, states, .. } = self;
        let rules = self.rule_sets.get(inputs.rules);
        let own = self.attribute_sets.get(inputs.attributes);
        let merged;
        let mut cascade = &rules.own;
        if !own.is_empty() {
            budget.work(WORK_TO_SORT * (cascade.len() + own.len()) as u64)?;
            merged = cascade.with(own.iter().map(|(source, it)| (*source, it)));
            cascade = &merged;
        }
        let (parent, above) =
            (&states.styles[inputs.parent as usize], states.heritages[inputs.parent as usize]);
        let (mut style, scope) = child_style(cascade, parent, above.scope, scopes, page, budget)?;
        adjust(&mut style, element, above.container);
        let container = match style.display {
            Display::Contents => above.container,
            display => Some(display),
        };

        let mut generated = [0; 2];
        if let Some(cascades) = &rules.generated {
            let content = Target::named("content", page).map_or(0, Target::properties);
            scopes.enter(scope, budget)?;
            for (index, cascade) in generated.iter_mut().zip(cascades.iter()) {
                if cascade.properties & content != 0 {
                    let (mut child, _) = child_style(cascade, &style, scope, scopes, page, budget)?;
                    adjust_generated(&mut child, container);
                    if child.boxes().content.0.is_some() {
                        *index = states.add(child, Heritage::default(), [0; 2], budget)?;
                    }
                }
            }
            scopes.leave(scope);
        }
        let heritage = Heritage { container, scope, is_details: element.is(Tag::Details) };
        let state = states.add(style, heritage, generated, budget)?;
        self.known.insert(inputs, state);
        Ok(state)
    }

    fn note_page_values(&mut self, element: Element<'_>, parent: u32, state: u32) {
        let style = &self.states.styles[state as usize];
        if self.states.heritages[parent as usize].container.is_none() {
            self.page.root_font_size = style.font_size;
        } else if element.is(Tag::Body) {
            self.page.body_color = style.color;
            let link = element.attribute("link").and_then(Color::from_attribute);
            self.page.link_color = link.unwrap_or(Color::LINK);
        } else {
            return;
        }
        self.known = HashMap::default();
    }
}

/// The values of a child of the innermost open element, before they are adjusted.
fn child_style<'a>(
    cascade: &Cascade<'a, '_>,
    parent: &Style,
    above: Scope,
    scopes: &mut Scopes<'a>,
    page: &Page,
    budget: &Budget,
) -> Result<(Style, Scope), LimitError> {
    budget.work(if page.boxes { 4 * WORK_PER_STYLE } else { WORK_PER_STYLE })?;
    let scope = scopes.define(above, cascade, budget)?;
    let style = cascade.compute(parent, page, budget, |it| scopes.substitute(it, scope))?;
    Ok((style, scope))
}
