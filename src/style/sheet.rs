//! Reads style sheets into one flat list of rules. Conditions are settled on the way.

use std::borrow::Cow;
use std::sync::OnceLock;

use cssparser::{
    AtRuleParser, CowRcStr, DeclarationParser, Parser, ParserState, QualifiedRuleParser,
    RuleBodyItemParser, RuleBodyParser, StyleSheetParser, Token, parse_one_rule,
};
use foldhash::HashMap;

use super::declaration::Declaration;
use super::keys::Keys;
use super::layers::{Layer, Layers};
use super::values::{Context, Page, Parsed, invalid, required};
use super::variables::Registrations;
use super::{block, conditions, media};
use crate::dom::{Document, Element, Namespace, Node, Tag};
use crate::select::{Dialect, Namespaces, PatternList, compile};
use crate::{Budget, LimitError};

/// Rules nested deeper than this are skipped.
const MAX_NESTING: usize = 32;

/// The most that a byte of a selector costs to compile, and to keep.
const WORK_PER_SELECTOR_BYTE: u64 = 200;
const MEMORY_PER_SELECTOR_BYTE: u64 = 64;

/// A list of selectors, with all that a sheet declares under it.
pub(super) struct Rule<'a> {
    pub(super) patterns: PatternList,
    pub(super) declarations: Vec<Placed<'a>>,
}

pub(super) struct Placed<'a> {
    pub(super) declaration: Declaration<'a>,
    /// `None` for the default styles.
    pub(super) layer: Option<Layer>,
    /// How many declarations come before it.
    pub(super) order: usize,
}

/// All that some sheets say.
#[derive(Default)]
pub(super) struct Sheets<'a> {
    pub(super) rules: Vec<Rule<'a>>,
    pub(super) layers: Layers,
    pub(super) registered: Registrations<'a>,
    declarations: usize,
}

impl<'a> Sheets<'a> {
    /// Reads a page's sheets. Rules that ask for an id or a class which it lacks are passed over.
    pub(super) fn read(
        texts: impl Iterator<Item = &'a str>,
        page: &Page,
        keys: &Keys,
        budget: &Budget,
    ) -> Result<Self, LimitError> {
        let mut sheets = Self::default();
        for css in texts {
            budget.work(Declaration::work(css.len()))?;
            sheets.add(css, Some(keys), page, budget)?;
        }
        Ok(sheets)
    }

    /// The default styles serve every page, and so come without `keys`.
    fn add(
        &mut self,
        css: &'a str,
        keys: Option<&Keys>,
        page: &Page,
        budget: &Budget,
    ) -> Result<(), LimitError> {
        let css = css.strip_prefix('\u{feff}').unwrap_or(css);
        let mut reader = Reader {
            sheets: self,
            context: Context { built_in: keys.is_none(), ..page.context() },
            budget,
            keys,
            namespaces: Namespaces::new(),
            rules_by_selector: HashMap::default(),
            place: Place { rule: None, layer: keys.map(|_| Layer::default()), depth: 0 },
            has_rules: false,
            passed_over: false,
            refusal: None,
        };
        let mut input = Parser::new(css);
        let mut rules = StyleSheetParser::new(&mut input, &mut reader);
        while let Some(rule) = rules.next() {
            rules.parser.finish(rule.err().map(|(_, text, _)| text));
        }
        reader.refusal.map_or(Ok(()), Err)
    }
}

pub(super) fn built_in_texts(page: &Page) -> impl Iterator<Item = &'static str> {
    let all = [
        (include_str!("default.css"), true),
        (include_str!("quirks.css"), page.quirks),
        (include_str!("boxes.css"), page.boxes),
        (include_str!("box_quirks.css"), page.boxes && page.quirks),
    ];
    all.into_iter().filter_map(|(css, applies)| applies.then_some(css))
}

/// The default styles, which are read once.
pub(super) fn built_in(page: &Page) -> &'static [Rule<'static>] {
    static RULES: [[OnceLock<Vec<Rule<'static>>>; 2]; 2] =
        [const { [const { OnceLock::new() }; 2] }; 2];
    RULES[usize::from(page.quirks)][usize::from(page.boxes)].get_or_init(|| {
        let mut sheets = Sheets::default();
        for css in built_in_texts(page) {
            sheets.add(css, None, page, &Budget::unlimited()).expect("it refuses nothing");
        }
        sheets.rules
    })
}

/// The text of each `<style>` element that applies.
pub(super) fn embedded<'d>(document: &'d Document, page: &Page) -> Vec<Cow<'d, str>> {
    // Of the sheets that have a title, only those with the first title are on.
    let mut preferred = None;
    let mut applies = |element: &Element<'_>| {
        let attribute = |name| element.attribute(name).unwrap_or_default();
        let (kind, title) = (attribute("type"), attribute("title"));
        (kind.is_empty() || kind.eq_ignore_ascii_case("text/css"))
            && (title.is_empty() || *preferred.get_or_insert_with(|| title.to_owned()) == title)
            && media::matches(&mut Parser::new(attribute("media")), &page.context())
    };
    let styles = document.elements_tagged([Tag::Style]);
    let styles = styles.filter(|it| it.namespace() != Namespace::MathMl && applies(it));
    let text = |element: Element<'d>| {
        let texts = element.children().filter_map(Node::as_text).map(Cow::from);
        texts.reduce(|all, more| all + more)
    };
    styles.filter_map(text).collect()
}

/// Reads one sheet.
struct Reader<'a, 'r> {
    sheets: &'r mut Sheets<'a>,
    context: Context<'r>,
    budget: &'r Budget,
    keys: Option<&'r Keys>,
    namespaces: Namespaces,
    /// The rules that are not nested in another. A selector that is repeated is matched only once.
    rules_by_selector: HashMap<&'a str, usize>,
    place: Place,
    /// It is too late for `@namespace`.
    has_rules: bool,
    /// The last rule was not read, because its selectors cannot match.
    passed_over: bool,
    refusal: Option<LimitError>,
}

/// What encloses the block that is being read.
#[derive(Clone, Copy)]
struct Place {
    /// An index into `Sheets::rules`.
    rule: Option<usize>,
    layer: Option<Layer>,
    depth: usize,
}

enum AtRule {
    Conditional(bool),
    Layers(Vec<Vec<String>>),
    Namespace(Option<String>, String),
    Property(Box<str>),
}

impl<'a> Reader<'a, '_> {
    fn block(&mut self, input: &mut Parser<'a>, place: Place) -> Parsed<()> {
        self.has_rules = true;
        if place.depth >= MAX_NESTING {
            return invalid();
        }
        let outer = std::mem::replace(&mut self.place, Place { depth: place.depth + 1, ..place });
        let mut items = RuleBodyParser::new(input, self);
        while let Some(item) = items.next() {
            items.parser.finish(item.err().map(|(_, text, _)| text));
        }
        self.place = outer;
        Ok(())
    }

    /// A rule that was passed over is read after all if other rules may be nested in it: they can
    /// match by `:not(&)`, or name a layer.
    fn finish(&mut self, unread: Option<&'a str>) {
        if std::mem::take(&mut self.passed_over)
            && let Some(rule) = unread
            && memchr::memchr2_iter(b'{', b'@', rule.as_bytes()).nth(1).is_some()
        {
            let keys = self.keys.take();
            _ = parse_one_rule(&mut Parser::new(rule), self);
            self.keys = keys;
        }
    }

    /// For the parser, what the budget refuses is invalid. The refusal is reported at the end.
    fn afford(&mut self, work: u64, memory: u64) -> Parsed<()> {
        if let Err(refusal) = self.budget.work(work).and_then(|()| self.budget.memory(memory)) {
            self.refusal = Some(refusal);
            return invalid();
        }
        Ok(())
    }

    fn declare_layer(&mut self, path: Vec<String>) -> Option<Layer> {
        Some(self.sheets.layers.declare(self.place.layer?, path))
    }
}

impl<'a> DeclarationParser<'a> for Reader<'a, '_> {
    type Declaration = ();
    type Error = ();

    fn parse_value(
        &mut self,
        name: CowRcStr<'a>,
        input: &mut Parser<'a>,
        _: &ParserState,
    ) -> Parsed<()> {
        if let Some(declaration) = Declaration::parse(name, input, &self.context)? {
            self.afford(0, 2 * size_of::<Placed<'_>>() as u64)?;
            let (layer, order) = (self.place.layer, self.sheets.declarations);
            let rule = &mut self.sheets.rules[required(self.place.rule)?];
            rule.declarations.push(Placed { declaration, layer, order });
            self.sheets.declarations += 1;
        }
        Ok(())
    }
}

impl<'a> QualifiedRuleParser<'a> for Reader<'a, '_> {
    /// The selectors and their text; `None` if they cannot match.
    type Prelude = Option<(PatternList, &'a str)>;
    type QualifiedRule = ();
    type Error = ();

    fn parse_prelude(&mut self, input: &mut Parser<'a>) -> Parsed<Self::Prelude> {
        let start = input.state();
        // Whether the first rule is valid decides whether `@namespace` may follow.
        let keys = self.keys.filter(|_| self.has_rules && self.place.rule.is_none());
        if read_through(input, keys) {
            return Ok(None);
        }
        let text = input.slice_from(start.position());
        let length = text.len() as u64;
        self.afford(WORK_PER_SELECTOR_BYTE * length, MEMORY_PER_SELECTOR_BYTE * length)?;
        input.reset(&start);
        let dialect = if self.context.built_in { Dialect::BuiltIn } else { Dialect::Sheet };
        let parent = self.place.rule.map(|rule| &self.sheets.rules[rule].patterns);
        Ok(Some((required(compile(input, dialect(&self.namespaces), parent).ok())?, text)))
    }

    fn parse_block(
        &mut self,
        prelude: Self::Prelude,
        _: &ParserState,
        input: &mut Parser<'a>,
    ) -> Parsed<()> {
        self.passed_over = prelude.is_none();
        let (patterns, text) = required(prelude)?;
        let next = self.sheets.rules.len();
        let rule = match self.place.rule {
            None => *self.rules_by_selector.entry(text).or_insert(next),
            Some(_) => next,
        };
        if rule == next {
            self.sheets.rules.push(Rule { patterns, declarations: Vec::new() });
        }
        self.block(input, Place { rule: Some(rule), ..self.place })
    }
}

/// Reads to the end of a list of selectors, and says whether each of them asks for an id or a class
/// that is not among the `keys`. That costs a fraction of compiling them.
fn read_through(input: &mut Parser<'_>, keys: Option<&Keys>) -> bool {
    let is_absent =
        |word: &str| keys.is_some_and(|it| it.count(it.id_or_class(word.as_bytes())) == 0);
    let (mut all_fail, mut this_fails, mut after_dot) = (true, false, false);
    while let Ok(token) = input.next() {
        match token {
            Token::Comma => all_fail &= std::mem::take(&mut this_fails),
            Token::IDHash(id) => this_fails = this_fails || is_absent(id),
            Token::Ident(class) if after_dot => this_fails = this_fails || is_absent(class),
            _ => {}
        }
        after_dot = matches!(token, Token::Delim('.'));
    }
    all_fail && this_fails
}

impl<'a> AtRuleParser<'a> for Reader<'a, '_> {
    type Prelude = AtRule;
    type AtRule = ();
    type Error = ();

    fn parse_prelude(&mut self, name: CowRcStr<'a>, input: &mut Parser<'a>) -> Parsed<AtRule> {
        Ok(match &*name.to_ascii_lowercase() {
            "media" => AtRule::Conditional(media::matches(input, &self.context)),
            "supports" => {
                AtRule::Conditional(conditions::supports(input, &self.context, &self.namespaces)?)
            }
            "layer" if input.is_exhausted() => AtRule::Layers(Vec::new()),
            "layer" => AtRule::Layers(input.parse_comma_separated(layer_path)?),
            "namespace" if !self.has_rules => {
                let prefix = input.try_parse(|it| it.expect_ident().map(|it| it.to_string())).ok();
                AtRule::Namespace(prefix, input.expect_url_or_string()?.to_string())
            }
            "property" => AtRule::Property((**input.expect_ident()?).into()),
            _ => return invalid(),
        })
    }

    fn rule_without_block(&mut self, rule: AtRule, _: &ParserState) -> Result<(), ()> {
        match rule {
            AtRule::Layers(paths) => {
                for path in paths {
                    self.declare_layer(path);
                }
            }
            AtRule::Namespace(prefix, url) => drop(self.namespaces.insert(prefix, url)),
            AtRule::Conditional(_) | AtRule::Property(_) => return Err(()),
        }
        Ok(())
    }

    fn parse_block(&mut self, rule: AtRule, _: &ParserState, input: &mut Parser<'a>) -> Parsed<()> {
        match rule {
            AtRule::Conditional(true) => self.block(input, self.place),
            AtRule::Layers(mut paths) if paths.len() <= 1 => {
                let layer = self.declare_layer(paths.pop().unwrap_or_default());
                self.block(input, Place { layer, ..self.place })
            }
            AtRule::Property(name) => {
                self.sheets.registered.insert(name, required(block::registration(input))?);
                Ok(())
            }
            _ => invalid(),
        }
    }
}

impl<'a> RuleBodyItemParser<'a, (), ()> for Reader<'a, '_> {
    fn parse_declarations(&self) -> bool {
        self.place.rule.is_some()
    }

    fn parse_qualified(&self) -> bool {
        true
    }
}

fn layer_path(input: &mut Parser<'_>) -> Parsed<Vec<String>> {
    let mut path = vec![input.expect_ident()?.to_string()];
    while input.try_parse(|input| input.expect_delim('.')).is_ok() {
        path.push(input.expect_ident()?.to_string());
    }
    Ok(path)
}
