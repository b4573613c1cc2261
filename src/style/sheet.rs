//! Reads style sheets into one flat list of rules. Conditions are settled on the way.

use cssparser::{
    AtRuleParser, CowRcStr, DeclarationParser, Parser, ParserState, QualifiedRuleParser,
    RuleBodyItemParser, RuleBodyParser, StyleSheetParser,
};
use foldhash::HashMap;

use super::declaration::Declaration;
use super::layers::{Layer, Layers};
use super::values::{Context, Page, Parsed, invalid, required};
use super::variables::Registration;
use super::{Options, block, conditions, media};
use crate::dom::{Document, Element, Namespace, Tag};
use crate::select::{Dialect, Namespaces, PatternList, compile};

/// Rules nested deeper than this are skipped.
const MAX_NESTING: usize = 32;

pub(super) struct Rule<'a> {
    pub(super) patterns: PatternList,
    pub(super) declarations: Vec<Declaration<'a>>,
    /// `None` for the default styles.
    pub(super) layer: Option<Layer>,
}

/// All that a document's sheets say, in order.
pub(super) struct Sheets<'a> {
    pub(super) rules: Vec<Rule<'a>>,
    pub(super) layers: Layers,
    pub(super) registered: HashMap<Box<str>, Registration<'a>>,
}

impl<'a> Sheets<'a> {
    pub(super) fn read(embedded: &'a [String], options: &'a Options, page: &Page) -> Self {
        let mut sheets =
            Self { rules: Vec::new(), layers: Layers::new(), registered: HashMap::default() };
        sheets.add(include_str!("default.css"), None, page);
        if page.quirks {
            sheets.add(include_str!("quirks.css"), None, page);
        }
        if page.boxes {
            sheets.add(include_str!("boxes.css"), None, page);
        }
        if page.boxes && page.quirks {
            sheets.add(include_str!("box_quirks.css"), None, page);
        }
        for css in embedded.iter().chain(&options.sheets) {
            sheets.add(css, Some(Layer::default()), page);
        }
        sheets
    }

    fn add(&mut self, css: &'a str, layer: Option<Layer>, page: &Page) {
        let css = css.strip_prefix('\u{feff}').unwrap_or(css);
        let mut reader = Reader {
            sheets: self,
            namespaces: &mut Namespaces::new(),
            context: &Context { built_in: layer.is_none(), ..page.context() },
            place: Place { patterns: None, layer, depth: 0 },
            pending: Vec::new(),
            has_rules: false,
        };
        StyleSheetParser::new(&mut Parser::new(css), &mut reader).for_each(drop);
    }
}

/// The text of each `<style>` element that applies.
pub(super) fn embedded(document: &Document, page: &Page) -> Vec<String> {
    // Of the sheets that have a title, only those with the first title are on.
    let mut preferred = None;
    let mut applies = |element: &Element<'_>| {
        let attribute = |name| element.attribute(name).unwrap_or_default();
        let (kind, title) = (attribute("type"), attribute("title"));
        (kind.is_empty() || kind.eq_ignore_ascii_case("text/css"))
            && (title.is_empty() || *preferred.get_or_insert_with(|| title.to_owned()) == title)
            && media::matches(&mut Parser::new(attribute("media")), &page.context())
    };
    let is_style = |it: &Element<'_>| it.tag() == Tag::Style && it.namespace() != Namespace::MathMl;
    let styles = document.root().elements().filter(is_style).filter(|element| applies(element));
    styles.map(|element| element.children().filter_map(|it| it.as_text()).collect()).collect()
}

/// Reads a sheet, or one block of it.
struct Reader<'a, 'r> {
    sheets: &'r mut Sheets<'a>,
    namespaces: &'r mut Namespaces,
    context: &'r Context<'r>,
    place: Place,
    /// The declarations since the last nested rule.
    pending: Vec<Declaration<'a>>,
    /// It is too late for `@namespace`.
    has_rules: bool,
}

/// What encloses a block.
#[derive(Clone)]
struct Place {
    patterns: Option<PatternList>,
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
    fn flush(&mut self) {
        if let Some(patterns) = &self.place.patterns
            && !self.pending.is_empty()
        {
            self.sheets.rules.push(Rule {
                patterns: patterns.clone(),
                declarations: std::mem::take(&mut self.pending),
                layer: self.place.layer,
            });
        }
    }

    fn block(&mut self, input: &mut Parser<'a>, place: Place) -> Parsed<()> {
        self.flush();
        self.has_rules = true;
        if place.depth >= MAX_NESTING {
            return invalid();
        }
        let mut inner = Reader {
            sheets: self.sheets,
            namespaces: self.namespaces,
            context: self.context,
            place: Place { depth: place.depth + 1, ..place },
            pending: Vec::new(),
            has_rules: true,
        };
        RuleBodyParser::new(input, &mut inner).for_each(drop);
        inner.flush();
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
        self.pending.extend(Declaration::parse(name, input, self.context)?);
        Ok(())
    }
}

impl<'a> QualifiedRuleParser<'a> for Reader<'a, '_> {
    type Prelude = PatternList;
    type QualifiedRule = ();
    type Error = ();

    fn parse_prelude(&mut self, input: &mut Parser<'a>) -> Parsed<PatternList> {
        let dialect = if self.context.built_in { Dialect::BuiltIn } else { Dialect::Sheet };
        required(compile(input, dialect(self.namespaces), self.place.patterns.as_ref()).ok())
    }

    fn parse_block(
        &mut self,
        patterns: PatternList,
        _: &ParserState,
        input: &mut Parser<'a>,
    ) -> Parsed<()> {
        self.block(input, Place { patterns: Some(patterns), ..self.place })
    }
}

impl<'a> AtRuleParser<'a> for Reader<'a, '_> {
    type Prelude = AtRule;
    type AtRule = ();
    type Error = ();

    fn parse_prelude(&mut self, name: CowRcStr<'a>, input: &mut Parser<'a>) -> Parsed<AtRule> {
        Ok(match &*name.to_ascii_lowercase() {
            "media" => AtRule::Conditional(media::matches(input, self.context)),
            "supports" => {
                AtRule::Conditional(conditions::supports(input, self.context, self.namespaces)?)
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
            AtRule::Conditional(true) => self.block(input, self.place.clone()),
            AtRule::Layers(mut paths) if paths.len() <= 1 => {
                let layer = self.declare_layer(paths.pop().unwrap_or_default());
                self.block(input, Place { layer, ..self.place.clone() })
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
        self.place.patterns.is_some()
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
